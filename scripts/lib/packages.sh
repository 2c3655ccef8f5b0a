# shellcheck shell=bash
# Sourced: the Debian packages that each job needs, and the functions that install packages.
# shellcheck disable=SC2034 # The lists are used by the scripts that source this file.

library_packages=(g++ cmake ninja-build libxsimd-dev)
model_packages=(libassimp-dev libcgal-dev libtinygltf-dev libtinyobjloader-dev zlib1g-dev
    glmark2-data)
demo_packages=("${library_packages[@]}" "${model_packages[@]}" libcli11-dev libstb-dev)
test_packages=("${library_packages[@]}" "${model_packages[@]}" doctest-dev libtbb-dev libglm-dev
    libeigen3-dev libosmesa6-dev libmeshoptimizer-dev libopencv-calib3d-dev assimp-testmodels)
bench_packages=("${library_packages[@]}" "${model_packages[@]}" libbenchmark-dev libcli11-dev
    libtbb-dev libglm-dev libcglm-dev libeigen3-dev libopencv-calib3d-dev libosmesa6-dev jq)
bochs_packages=(bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage cpio)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_get() {
    local as_root=()
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o Dpkg::Use-Pty=0 -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120 "$@"
}

# need_packages NAME...: installs those that are missing. Without apt it only lists them, and
# leaves it to CMake to find or download what it can.
need_packages() {
    local wanted package missing=()
    wanted=$(printf '%s\n' "$@" | sort -u)
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: ${wanted//$'\n'/ }" >&2
        return 0
    fi
    for package in $wanted; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return 0
    fi
    echo "Installing Debian packages: ${missing[*]}" >&2
    # One unreachable source fails the update, yet the others may well have all that is needed.
    apt_get update >&2 || true
    if ! apt_get install -y --no-install-recommends "${missing[@]}" >/dev/null; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# conda_packages NAME ARGUMENT...: installs from conda-forge into $build_root/NAME, once.
conda_packages() {
    local prefix=${build_root:?source build.sh first}/$1
    mkdir -p "$build_root"
    {
        flock 9 # Two stages may ask at once, and micromamba's downloads are shared.
        if [[ ! -e $prefix/installed || $(<"$prefix/installed") != "${*:2}" ]]; then
            if ! command -v micromamba >/dev/null; then
                cat >&2 <<EOF
This needs micromamba, a package manager that is one file and needs no root. Install it as
https://mamba.readthedocs.io says, put it on the PATH, and run this again. It will then install
these from conda-forge, in $prefix: ${*:2}
EOF
                return 1
            fi
            rm -rf "$prefix"
            micromamba create --quiet -y -p "$prefix" --override-channels -c conda-forge \
                "${@:2}" >&2
            echo "${*:2}" >"$prefix/installed"
        fi
    } 9<"${BASH_SOURCE[0]}"
}
