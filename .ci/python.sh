# shellcheck shell=bash
# Sourced after lib.sh: installs the Python package with pip, and uses it outside the checkout.
: "${build_root:?source lib.sh first}" "${root:?}" "${jobs:?}" "${stage:?}" "${scratch:?}" "${outside:?}"

# Outside the checkout, so that every build sees nanobind's headers at one path.
environment=${XDG_CACHE_HOME:-$HOME/.cache}/frusta/python-env
build_root=${environment%/*} conda_packages python-env python=3.10 pip numpy nanobind=2.12 \
    scikit-build-core=1 pytest matplotlib-base ruff=0.16 mypy=1 'py-opencv=4.*=headless*'

# Only this one program is taken from the environment. The compiler and CMake are the system's.
python() {
    "$environment/bin/python" "$@"
}

export PYTHONDONTWRITEBYTECODE=1 MPLBACKEND=agg MYPY_CACHE_DIR=$scratch/mypy RUFF_NO_CACHE=true
expect_the_best_backend
share_objects
cp -r python/{bench,examples,tests} "$outside"

# The library is compiled with the flags of `native`, and as deep in its source tree, so every
# build finds its objects in the compiler cache.
tree=$(realpath --relative-to="$root" "$build_root")/$stage-pip
[[ $tree != ../* ]] || tree=build/ci/$stage-pip

# pip_build COMMAND ARGUMENT...
pip_build() {
    CXX=c++ CMAKE_BUILD_PARALLEL_LEVEL=$jobs python -m pip "$@" --quiet --no-index --no-deps \
        --no-build-isolation --no-cache-dir -C build-dir="$tree" \
        -C cmake.define.FRUSTA_WARNINGS_AS_ERRORS=ON
}

# in_site NAME ARGUMENT...: Python, in an empty folder, with the package that was installed as NAME.
in_site() (
    cd "$(mktemp -d --tmpdir="$outside")" || exit
    PYTHONPATH=$outside/$1 python "${@:2}"
)

# installs NAME SOURCE: pip installs it, and the README's lines work.
installs() {
    pip_build install --target "$outside/$1" "$2"
    in_site "$1" "$outside/examples/readme.py"
}

# passes_pytest [FILE]
passes_pytest() {
    in_site checkout -m pytest --quiet -W error -p no:cacheprovider "$outside/tests/${1-}"
}
