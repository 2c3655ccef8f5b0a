# macOS, with Debian's Clang 19 and LLVM's tools. Set CMAKE_OSX_SYSROOT to an SDK, such as the one
# that .ci/tools/macos-sdk makes, and put its `lipo` and `ld64.lld` on the PATH.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm64-apple-macos) # CMAKE_OSX_ARCHITECTURES replaces the processor.
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.0 CACHE STRING "")
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-14)
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -fuse-ld=lld)
