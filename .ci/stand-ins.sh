# shellcheck shell=bash
# Sourced after lib.sh: local git repositories that stand in for frusta's dependencies. Each has the
# address and the revision that cmake/ asks for, and as much of the real one's layout, targets and
# side effects as frusta's CMake deals with.
: "${scratch:?source lib.sh first}"

stand_ins=$scratch/github
export GIT_ALLOW_PROTOCOL=file GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global "url.file://$stand_ins/.insteadOf" https://github.com/
git config --global user.name ci
git config --global user.email ci@invalid
git config --global advice.detachedHead false
git config --global remote.origin.fetch '+refs/replace/*:refs/replace/*'

# put FILE: from standard input.
put() {
    install -D -m 644 /dev/stdin "$1"
}

# stand_in OWNER/NAME: a repository of the files that the function fill_NAME writes.
stand_in() (
    revision=$(grep -h -A 1 "github.com/$1.git" cmake/*.cmake | grep -oP 'GIT_TAG \K[^\s)]+')
    git init --quiet --initial-branch=main "$stand_ins/$1.git"
    cd "$stand_ins/$1.git" || exit
    "fill_${1#*/}"
    git add --all
    git commit --quiet --message=stand-in
    if [[ $revision =~ ^[0-9a-f]{40}$ ]]; then
        git update-ref "refs/replace/$revision" HEAD # No commit can be given a chosen hash.
    else
        git tag "$revision"
    fi
)

# header_target NAME: the start of a CMakeLists.txt that defines NAME::NAME.
header_target() {
    cat <<END
add_library($1 INTERFACE)
add_library($1::$1 ALIAS $1)
target_include_directories($1 INTERFACE \${CMAKE_CURRENT_SOURCE_DIR})
END
}

# installs_unless CONDITION
installs_unless() {
    printf '%s\n' "if(NOT ($1))" 'install(FILES CMakeLists.txt DESTINATION stand-in)' 'endif()'
}

# stand_in_for_xsimd SOURCE: an archive, whose address and hash are written into that copy of frusta.
stand_in_for_xsimd() {
    local archive=$stand_ins/xsimd.tar.gz hash
    echo 'message(FATAL_ERROR "Only the headers are to be used")' | put "$stand_ins/xsimd/CMakeLists.txt"
    mkdir "$stand_ins/xsimd/include"
    cp -r /usr/include/xsimd "$stand_ins/xsimd/include"
    tar -czf "$archive" -C "$stand_ins" xsimd
    read -r hash _ < <(sha256sum "$archive")
    sed -i "s|URL https:.*|URL file://$archive|; s|SHA256=.*|SHA256=$hash|" "$1/cmake/Xsimd.cmake"
}

fill_doctest() {
    put doctest/doctest.h </usr/include/doctest/doctest.h
    {
        header_target doctest
        echo 'option(DOCTEST_NO_INSTALL "" OFF)'
        installs_unless DOCTEST_NO_INSTALL
    } | put CMakeLists.txt
}

fill_benchmark() {
    {
        header_target benchmark
        echo 'option(BENCHMARK_ENABLE_INSTALL "" ON)'
        installs_unless 'NOT BENCHMARK_ENABLE_INSTALL'
    } | put CMakeLists.txt
}

fill_CLI11() {
    header_target CLI11 | put CMakeLists.txt
}

fill_assimp() {
    {
        header_target assimp
        printf 'option(%s "" ON)\n' BUILD_SHARED_LIBS ASSIMP_INSTALL ASSIMP_INJECT_DEBUG_POSTFIX
        installs_unless 'NOT ASSIMP_INSTALL'
        printf '%s\n' 'if(ASSIMP_INJECT_DEBUG_POSTFIX)' \
            'set(CMAKE_DEBUG_POSTFIX d CACHE STRING "")' 'endif()'
    } | put CMakeLists.txt
}

# Git refuses to fetch a submodule whose folder it does not know.
fill_boost() {
    local part
    sed -n '/set(boost_parts/,/)/p' "${ci:?}/../cmake/Dependencies.cmake" | grep -oP ' \K[a-z_/]+' |
        while read -r part; do
            put "libs/$part/include/boost/$part.hpp" </dev/null
        done
}

fill_cgal() {
    put Stream_support/include/CGAL/IO/PLY/PLY_reader.h </dev/null
}

fill_tinygltf() {
    put tiny_gltf.h </dev/null
}

fill_tinyobjloader() {
    put tiny_obj_loader.cc </dev/null
}

fill_stb() {
    put stb_image_write.h </usr/include/stb/stb_image_write.h
}
