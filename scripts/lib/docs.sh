# shellcheck shell=bash
# Sourced after build.sh: the steps of scripts/docs. Each reads the checkout that it is run in, and
# works in FOLDER.
# shellcheck source=scripts/lib/packages.sh
source "${root:?source build.sh first}/scripts/lib/packages.sh"

# Debian's Sphinx and Node are too old, and it has no lychee. Breathe misreads the pointers to
# functions that later Doxygens write.
need_docs_tools() {
    local tools=${build_root:?}/docs-tools
    conda_packages docs-tools doxygen=1.9.7 sphinx=8.2 breathe=4.36 myst-parser=5 furo \
        python=3.14 numpy nodejs=22 lychee=0.23 ruff=0.16
    export PATH=$tools/bin:$PATH PYTHONDONTWRITEBYTECODE=1
    if [[ ! -e $tools/bin/typedoc ]]; then
        npm install --global --prefix "$tools" --silent --no-audit --no-fund \
            typedoc@0.28 typedoc-plugin-markdown@4 typescript@5
    fi
}

# read_headers FOLDER
read_headers() {
    FRUSTA_XML=$1/xml doxygen docs/site/Doxyfile
}

# read_typescript FOLDER
read_typescript() {
    typedoc --options docs/site/typedoc.json --out "$1/pages/reference/javascript"
}

# run_sphinx FOLDER [OPTION...]: reads the Python package too.
run_sphinx() {
    sphinx-build --quiet --fail-on-warning --conf-dir docs/site --doctree-dir "$1/doctrees" \
        "${@:2}" "$1/pages" "$1/site"
}

# build_site FOLDER: the result is in FOLDER/site.
build_site() {
    rm -rf "$1"
    mkdir -p "$1"
    read_headers "$1"
    read_typescript "$1"
    python docs/site/pages.py "$1/pages"
    run_sphinx "$1" --jobs "${jobs:?}"
}
