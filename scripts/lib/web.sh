# shellcheck shell=bash
# Sourced after build.sh and packages.sh: the tools for WebAssembly and for the npm package.
: "${root:?source build.sh first}" "${build_root:?}"

# Debian's Emscripten, xsimd and Node are all too old.
need_emscripten() {
    need_packages cmake ninja-build
    conda_packages emscripten emscripten=4.0.9 xsimd=14.2 nodejs=22
    PATH=$build_root/emscripten/bin:$PATH
}

# configure_wasm [CMAKE_OPTION...]: the tree `wasm`.
configure_wasm() {
    local headers=$build_root/wasm-headers # xsimd alone: the other headers there are for the host.
    mkdir -p "$headers"
    ln -sfn "$build_root/emscripten/include/xsimd" "$headers/xsimd"
    # This Emscripten has too old a Binaryen to drive, so it must not optimise as it links.
    # js/CMakeLists.txt runs the optimiser itself.
    configure wasm "$@" -DFRUSTA_XSIMD_INCLUDE_DIR="$headers" -DCMAKE_EXE_LINKER_FLAGS=-O0 \
        --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
}

# need_npm_tools: those of js/package.json, in $build_root/npm/node_modules, and on the PATH.
need_npm_tools() {
    local folder=$build_root/npm
    mkdir -p "$folder"
    {
        flock 9 # Two stages may ask at once.
        if ! cmp -s "$root/js/package-lock.json" "$folder/installed"; then
            cp "$root"/js/package{,-lock}.json "$folder"
            npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --prefer-offline >&2
            cp "$root/js/package-lock.json" "$folder/installed"
        fi
    } 9<"${BASH_SOURCE[0]}"
    PATH=$folder/node_modules/.bin:$PATH
}

# install_archive ARCHIVE FOLDER: makes FOLDER a project that has the package, and nothing else.
install_archive() {
    echo '{ "private": true, "type": "module" }' >"$2/package.json"
    npm install --prefix "$2" --offline --no-audit --no-fund "$1" >&2
}

# copy_javascript_tests FOLDER: adds the tests, the benchmark and their tools to such a project.
copy_javascript_tests() {
    cp -r "$root"/js/{test,bench} "$root/examples/manual/javascript.js" "$1"
    ln -s "$build_root"/npm/node_modules/{gl-matrix,playwright-core,three,vite} "$1/node_modules"
}
