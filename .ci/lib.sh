# shellcheck shell=bash
# Sourced by every stage. A stage stops at a failed build, and goes on after a failed `check`.
set -euo pipefail

ci=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export FRUSTA_BUILD_ROOT=${FRUSTA_BUILD_ROOT:-${ci%/*}/build/ci}
# shellcheck source=scripts/lib/build.sh
source "$ci/../scripts/lib/build.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/web.sh
source "$root/scripts/lib/web.sh"
cd "$root"

# Long ones come first, so that no core idles at the end. Those that take native's objects from the
# compiler cache come well after it.
# shellcheck disable=SC2034 # For .ci/run.
usual_stages=(native lint sanitizers wasm neon python package release docs headers structure)
rarer_stages=(windows clang19 i686 bench threads debug macos backends versions avx512 downloads
    toolchains)

# need_packages_of STAGE...: .ci/run asks for all at once, so that apt never runs while another
# stage compiles.
need_packages_of() {
    local name packages=("${test_packages[@]}" "${demo_packages[@]}" "${bench_packages[@]}"
        ccache git pkgconf shellcheck clang-format-14 clang-14 libclang-rt-14-dev libomp-14-dev chromium
        llvm-14 g++-aarch64-linux-gnu qemu-user libdraco-dev) # Draco is for the released demo.
    for name in "$@"; do
        if [[ " ${rarer_stages[*]} " == *" $name "* ]]; then
            packages+=("${bochs_packages[@]}" lld-14 clang-19 libclang-rt-19-dev
                g++-i686-linux-gnu g++-mingw-w64-x86-64-posix wine wine64)
        fi
    done
    need_packages "${packages[@]}"
}

export CMAKE_GENERATOR=Ninja
unset FRUSTA_BACKEND

stage=$(basename "$0")
[[ $stage == run ]] || need_packages_of "$stage"
scratch=$build_root/scratch/$stage
rm -rf "$scratch"
mkdir -p "$scratch"

outside=$(mktemp -d) # For what a user would do away from the checkout.

# A stage that has more to clean up redefines this.
at_exit() {
    :
}

failures=0
finish() {
    local status=$?
    at_exit
    rm -rf "$outside"
    if ((status != 0)); then
        echo "FAIL $stage: stopped early"
    fi
    exit $((status != 0 || failures != 0))
}
trap finish EXIT

# check DESCRIPTION COMMAND...: runs the command, or the function, and reports it. Not in a
# condition, where a function would go on after a step that failed.
check() {
    local description=$1 start=$SECONDS status
    shift
    set +e
    (
        set -e
        "$@"
    )
    status=$?
    set -e
    if ((status == 0)); then
        echo "PASS $stage: $description ($((SECONDS - start)) s)"
    else
        echo "FAIL $stage: $description"
        failures=$((failures + 1))
    fi
}

# check_fails DESCRIPTION PATTERN COMMAND...: a check that is given a planted fault must fail, with
# output that matches PATTERN.
check_fails() {
    check "$1 can fail" fails_with "${@:2}"
}

fails_with() {
    if "${@:2}" &>"$scratch/planted.txt"; then
        return 1
    fi
    grep -m 1 "$1" "$scratch/planted.txt"
}

# configure_strictly NAME [CMAKE_OPTION...]: with the tests, and warnings as errors.
configure_strictly() {
    configure "$1" -DFRUSTA_BUILD_TESTS=ON -DFRUSTA_WARNINGS_AS_ERRORS=ON "${@:2}"
}

# configure_unoptimised NAME [CMAKE_OPTION...]: the same, as cheaply as it can be built.
configure_unoptimised() {
    configure_strictly "$@" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0
}

# configure_sanitized NAME SANITIZERS [CMAKE_OPTION...]
configure_sanitized() {
    local flags="-O1 -gline-tables-only -fsanitize=$2 -fno-sanitize-recover=all"
    flags+=" -U__OPTIMIZE__" # Turns off the kernels' forced inlining, which is slow to instrument.
    configure_strictly "$1" -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="$flags" "${@:3}"
}

# share_objects: trees with the same flags then share their objects, so a second one costs only its
# links. Any other tree would only pay for the cache.
share_objects() {
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
    export CCACHE_BASEDIR=$root # Also with trees in a copy of the checkout, which pip makes.
}

# need_library: builds the library as `native` does, in the tree that has the stage's name.
need_library() {
    share_objects
    configure "$stage" -DFRUSTA_WARNINGS_AS_ERRORS=ON
    build "$stage" frusta
}

# Debian's clang-tidy checks the system's headers again for every file, and takes four times as long.
# Its Node is too old for ESLint.
linters=$build_root/linters/bin
need_linters() {
    conda_packages linters clang-tools=22.1.0 clang-22=22.1.0 actionlint=1.7 nodejs=22
    export CLANG_TIDY=$linters/clang-tidy
}

# run_tests FOLDER [CTEST_OPTION...]: FOLDER is relative to $build_root.
run_tests() {
    ctest --test-dir "$build_root/$1" --parallel "$jobs" --output-on-failure --no-tests=error \
        --timeout 900 "${@:2}"
}

# The folders of tests/ that need no other library and no special compiler.
# shellcheck disable=SC2034 # For the stages.
mapfile -t suites < <(basename -a tests/*/ | grep -vxE 'calls|fuzz|oracles|package|support')

# Those that depend most on the platform. The others test what the results mean, and `kernels` shows
# that every platform gets the same ones.
# shellcheck disable=SC2034 # For the stages.
platform_suites=(kernels guarantees base exec store c_api)

# check_suites NAME FOLDER...: in the tree NAME, builds and runs what is in each tests/FOLDER.
check_suites() {
    local tree=$1 folder targets=()
    shift
    for folder in "$@"; do
        targets+=("tests/$folder/all")
    done
    build "$tree" "${targets[@]}"
    for folder in "$@"; do
        check "tests/$folder" run_tests "$tree/tests/$folder"
    done
}

# cpu_has FEATURE...
cpu_has() {
    local feature
    for feature in "$@"; do
        grep -qw "^flags.* $feature" /proc/cpuinfo || return 1
    done
}

# Makes the tests fail if the library overlooks this CPU's best backend, rather than pass without it.
expect_the_best_backend() {
    export FRUSTA_EXPECT_BACKEND=sse2
    if cpu_has avx512{f,cd,dq,bw,vl}; then
        FRUSTA_EXPECT_BACKEND=avx512
    elif cpu_has avx2 fma f16c; then
        FRUSTA_EXPECT_BACKEND=avx2
    fi
}

# kernel_tests NAME: the path of the harness in the tree NAME.
kernel_tests() {
    echo "$build_root/$1/tests/kernels/frusta_kernels_tests"
}

# files PATTERN...: the project's files, committed or not.
files() {
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -e $file ]] || echo "$file"
    done
}

# How a careful user compiles the public headers.
# shellcheck disable=SC2034 # For the stages.
strict=(-fsyntax-only -Iinclude -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Werror)

# includes_of PATTERN...: a source file that includes those public headers.
includes_of() {
    files "$@" | sed 's|^include/\(.*\)|#include <\1>|'
}

# snapshot_repository FOLDER: a git repository of the files as they stand, so that changes not yet
# committed are tested too.
snapshot_repository() {
    local repository=$1
    git init --quiet --initial-branch=main "$repository"
    files . | xargs -d '\n' cp --parents --target-directory="$repository"
    git -C "$repository" add --all
    git -C "$repository" -c user.name=ci -c user.email=ci@invalid -c commit.gpgsign=false \
        commit --quiet --message=snapshot
}

# A cross compiler must not be pointed at /usr/include, where the host's C
# library is too. This prints the CMake options that offer it the two header-only packages alone.
cross_options() {
    local headers=$build_root/cross-headers/$stage
    mkdir -p "$headers/doctest"
    ln -sfn /usr/include/xsimd "$headers/xsimd"
    ln -sfn /usr/include/doctest/doctest.h "$headers/doctest/doctest.h"
    cat >"$headers/doctest-config.cmake" <<'END'
add_library(doctest::doctest INTERFACE IMPORTED)
target_include_directories(doctest::doctest INTERFACE ${CMAKE_CURRENT_LIST_DIR})
END
    printf '%s\n' "-DFRUSTA_XSIMD_INCLUDE_DIR=$headers" "-Ddoctest_DIR=$headers" \
        "-DCMAKE_FIND_ROOT_PATH=$headers" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,PACKAGE}=ONLY
}

# Clang 14's sanitizers crash now and then where the kernel randomises many address bits. This
# starts the stage again without randomisation, where that is allowed.
restart_with_fixed_addresses() {
    if [[ -z ${FRUSTA_FIXED_ADDRESSES:-} ]] && setarch --addr-no-randomize true 2>/dev/null; then
        rmdir "$outside"
        FRUSTA_FIXED_ADDRESSES=1 exec setarch --addr-no-randomize "$ci/stages/$stage"
    fi
}
