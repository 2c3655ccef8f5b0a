# shellcheck shell=bash
# Sourced: configures and builds the checkout. Progress goes to standard error, so that a script's
# own output can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_root=${FRUSTA_BUILD_ROOT:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# configure NAME [CMAKE_OPTION...]: configures $build_root/NAME. Tests, benchmarks and examples are
# off unless an option turns them on.
configure() {
    local folder=$build_root/$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" ${generator[@]+"${generator[@]}"} --log-level=NOTICE \
        -DFRUSTA_BUILD_TESTS=OFF -DFRUSTA_BUILD_BENCH=OFF -DFRUSTA_BUILD_EXAMPLES=OFF "$@" >&2
}

# build NAME [TARGET...]: builds those targets, or all, in $build_root/NAME.
build() {
    local folder=$build_root/$1
    shift
    cmake --build "$folder" --parallel "$jobs" --target "${@:-all}" >&2
}
