# shellcheck shell=bash
# Sourced after lib.sh: builds the programs of tests/package as a user would, outside the checkout.
: "${build_root:?source lib.sh first}" "${jobs:?}" "${outside:?}"

cp -r tests/package tests/support "$outside"

# build_consumer PROJECT [CMAKE_OPTION...]: into $outside/build.
build_consumer() {
    rm -rf "$outside/build"
    cmake -S "$outside/package/$1" -B "$outside/build" --log-level=NOTICE "${@:2}"
    cmake --build "$outside/build" --parallel "$jobs"
}

with_find_package() {
    build_consumer installed -DLANGUAGE="$1" -DCMAKE_PREFIX_PATH="$outside/unpacked"
    "$outside/build/consumer"
}

with_pkg_config() {
    local flags
    read -ra flags < <(PKG_CONFIG_LIBDIR=$outside/unpacked/lib/pkgconfig \
        pkgconf --cflags --libs frusta)
    gcc -std=c99 "$outside/package/main.c" -o "$outside/from_pkg_config" "${flags[@]}"
    LD_LIBRARY_PATH=$outside/unpacked/lib "$outside/from_pkg_config"
}

# vcpkg moves the file, and then corrects its `prefix` alone.
pkg_config_follows_prefix() {
    PKG_CONFIG_LIBDIR=$outside/unpacked/lib/pkgconfig \
        pkgconf --define-variable=prefix=/moved --cflags --libs frusta |
        grep -e '-I/moved/include .*-L/moved/lib '
}

# check_consumers NAME: packs the tree NAME, unpacks it somewhere else, and uses it.
check_consumers() {
    rm -rf "$outside"/{archives,unpacked}
    cpack --config "$build_root/$1/CPackConfig.cmake" -B "$outside/archives"
    mkdir "$outside/unpacked"
    tar -xf "$outside"/archives/*.tar.gz --strip-components=1 -C "$outside/unpacked"
    check "$1: find_package from C++" with_find_package CXX
    check "$1: find_package from C" with_find_package C
    check "$1: pkg-config from C" with_pkg_config
    check "$1: pkg-config follows its prefix" pkg_config_follows_prefix
    check "$1: xsimd's notice" \
        grep -m 1 Copyright "$outside/unpacked/share/doc/frusta/licenses/xsimd.txt"
}
