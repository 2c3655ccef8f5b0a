# Installed packages first; otherwise a pinned download.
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
    FIND_PACKAGE_ARGS)
  FetchContent_MakeAvailable(doctest)
endmacro()
