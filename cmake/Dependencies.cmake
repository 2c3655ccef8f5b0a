# Installed packages first; otherwise a pinned download.
# Packages are found GLOBAL because only the first folder to ask for one searches for it.
include(FetchContent)

# Defines frusta_xsimd_include. Only the headers are taken: Debian's xsimd target names a library
# that does not exist, and users of the installed package must not need xsimd.
macro(frusta_need_xsimd)
  find_path(FRUSTA_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp DOC "The folder that holds xsimd/xsimd.hpp")
  if(FRUSTA_XSIMD_INCLUDE_DIR)
    set(frusta_xsimd_include ${FRUSTA_XSIMD_INCLUDE_DIR})
  else()
    FetchContent_Declare(xsimd
      GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git
      GIT_TAG 80c23624ce008d937da7e845e528e82ce0cbf4e0 # 14.2.0
      SOURCE_SUBDIR include) # Holds no CMakeLists.txt, so no target is added.
    FetchContent_MakeAvailable(xsimd)
    set(frusta_xsimd_include ${xsimd_SOURCE_DIR}/include)
  endif()
endmacro()

# Defines doctest::doctest.
macro(frusta_need_doctest)
  FetchContent_Declare(doctest
    GIT_REPOSITORY https://github.com/doctest/doctest.git
    GIT_TAG v2.4.12
    SYSTEM
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(doctest)
endmacro()

# Defines benchmark::benchmark.
macro(frusta_need_benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark
    GIT_REPOSITORY https://github.com/google/benchmark.git
    GIT_TAG v1.8.3
    SYSTEM
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(benchmark)
endmacro()

# Defines CLI11::CLI11.
macro(frusta_need_cli11)
  FetchContent_Declare(CLI11
    GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git
    GIT_TAG v2.4.2
    SYSTEM
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(CLI11)
endmacro()

# Defines assimp::assimp.
macro(frusta_need_assimp)
  set(ASSIMP_BUILD_TESTS OFF CACHE BOOL "")
  set(ASSIMP_INSTALL OFF CACHE BOOL "")
  set(ASSIMP_WARNINGS_AS_ERRORS OFF CACHE BOOL "")
  # Assimp would otherwise turn this on for the whole project.
  option(BUILD_SHARED_LIBS "Build shared libraries" OFF)
  FetchContent_Declare(assimp
    GIT_REPOSITORY https://github.com/assimp/assimp.git
    GIT_TAG v5.4.3
    GIT_SHALLOW ON
    SYSTEM
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(assimp)
endmacro()

# Defines frusta_stb, which provides <stb_image_write.h>.
macro(frusta_need_stb)
  if(NOT TARGET frusta_stb)
    add_library(frusta_stb INTERFACE)
    find_path(FRUSTA_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb
      DOC "The folder that holds stb_image_write.h")
    if(FRUSTA_STB_INCLUDE_DIR)
      target_include_directories(frusta_stb SYSTEM INTERFACE ${FRUSTA_STB_INCLUDE_DIR})
    else()
      FetchContent_Declare(stb
        GIT_REPOSITORY https://github.com/nothings/stb.git
        GIT_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55) # As in Debian 12; stb has no tags.
      FetchContent_MakeAvailable(stb)
      target_include_directories(frusta_stb SYSTEM INTERFACE ${stb_SOURCE_DIR})
    endif()
  endif()
endmacro()
