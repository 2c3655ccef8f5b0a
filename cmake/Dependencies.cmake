# Installed packages first; otherwise a pinned download.
# Packages are found GLOBAL because only the first folder to ask for one searches for it.
# SYSTEM comes first in a declaration, because CMake 3.25.1 takes it as part of the value before it.
include(FetchContent)

# Defines doctest::doctest.
macro(frusta_need_doctest)
  set(DOCTEST_NO_INSTALL ON CACHE BOOL "")
  FetchContent_Declare(doctest
    SYSTEM
    GIT_REPOSITORY https://github.com/doctest/doctest.git
    GIT_TAG v2.4.12
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(doctest)
endmacro()

# Defines benchmark::benchmark.
macro(frusta_need_benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark
    SYSTEM
    GIT_REPOSITORY https://github.com/google/benchmark.git
    GIT_TAG v1.8.3
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(benchmark)
endmacro()

# Defines CLI11::CLI11.
macro(frusta_need_cli11)
  FetchContent_Declare(CLI11
    SYSTEM
    GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git
    GIT_TAG v2.4.2
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(CLI11)
endmacro()

# Defines assimp::assimp.
macro(frusta_need_assimp)
  set(ASSIMP_BUILD_TESTS OFF CACHE BOOL "")
  set(ASSIMP_INSTALL OFF CACHE BOOL "")
  set(ASSIMP_WARNINGS_AS_ERRORS OFF CACHE BOOL "")
  set(ASSIMP_INJECT_DEBUG_POSTFIX OFF CACHE BOOL "") # It would rename our Debug library too.
  # Assimp would otherwise turn this on for the whole project.
  option(BUILD_SHARED_LIBS "Build shared libraries" OFF)
  FetchContent_Declare(assimp
    SYSTEM
    GIT_REPOSITORY https://github.com/assimp/assimp.git
    GIT_TAG v5.4.3
    GIT_SHALLOW ON
    FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(assimp)
endmacro()

# Defines frusta_cgal, for CGAL's PLY reader. That takes only headers: CGAL's own and some of Boost's.
function(frusta_need_cgal)
  if(TARGET frusta_cgal)
    return()
  endif()
  find_path(FRUSTA_CGAL_INCLUDE_DIR CGAL/IO/PLY/PLY_reader.h DOC "The folder that holds CGAL/")
  find_path(FRUSTA_BOOST_INCLUDE_DIR boost/version.hpp DOC "The folder that holds boost/")
  set(folders ${FRUSTA_CGAL_INCLUDE_DIR} ${FRUSTA_BOOST_INCLUDE_DIR})
  if(NOT FRUSTA_CGAL_INCLUDE_DIR OR NOT FRUSTA_BOOST_INCLUDE_DIR)
    set(boost_parts array assert concept_check config container container_hash core detail foreach
      integer iterator lexical_cast math move mpl numeric/conversion predef preprocessor
      property_map range smart_ptr static_assert throw_exception tuple type_traits utility)
    list(TRANSFORM boost_parts PREPEND libs/)
    FetchContent_Declare(boost
      GIT_REPOSITORY https://github.com/boostorg/boost.git
      GIT_TAG boost-1.74.0
      GIT_SHALLOW ON
      GIT_SUBMODULES ${boost_parts}
      SOURCE_SUBDIR no-cmake-project)
    FetchContent_Declare(cgal
      GIT_REPOSITORY https://github.com/CGAL/cgal.git
      GIT_TAG v5.5.1
      GIT_SHALLOW ON
      SOURCE_SUBDIR no-cmake-project)
    FetchContent_MakeAvailable(boost cgal)
    file(GLOB folders ${cgal_SOURCE_DIR}/*/include ${boost_SOURCE_DIR}/libs/*/include
      ${boost_SOURCE_DIR}/libs/numeric/*/include)
  endif()
  add_library(frusta_cgal INTERFACE)
  target_include_directories(frusta_cgal SYSTEM INTERFACE ${folders})
endfunction()

# Defines frusta_tinygltf.
function(frusta_need_tinygltf)
  if(TARGET frusta_tinygltf)
    return()
  endif()
  find_package(TinyGLTF CONFIG QUIET GLOBAL)
  if(TARGET TinyGLTF::TinyGLTF)
    add_library(frusta_tinygltf INTERFACE)
    target_link_libraries(frusta_tinygltf INTERFACE TinyGLTF::TinyGLTF)
    return()
  endif()
  FetchContent_Declare(tinygltf
    GIT_REPOSITORY https://github.com/syoyo/tinygltf.git
    GIT_TAG v2.8.22
    GIT_SHALLOW ON
    SOURCE_SUBDIR no-cmake-project)
  FetchContent_MakeAvailable(tinygltf)
  file(CONFIGURE OUTPUT ${tinygltf_BINARY_DIR}/tiny_gltf.cpp
    CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
  add_library(frusta_tinygltf STATIC ${tinygltf_BINARY_DIR}/tiny_gltf.cpp)
  target_compile_features(frusta_tinygltf PUBLIC cxx_std_11)
  target_include_directories(frusta_tinygltf SYSTEM PUBLIC ${tinygltf_SOURCE_DIR})
  # Its copy of stb would clash with the demo's.
  target_compile_definitions(frusta_tinygltf PUBLIC
    TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endfunction()

# Defines frusta_tinyobjloader, which reads doubles.
function(frusta_need_tinyobjloader)
  if(TARGET frusta_tinyobjloader)
    return()
  endif()
  find_package(tinyobjloader CONFIG QUIET GLOBAL)
  if(TARGET tinyobjloader::tinyobjloader_double)
    add_library(frusta_tinyobjloader INTERFACE)
    target_link_libraries(frusta_tinyobjloader INTERFACE tinyobjloader::tinyobjloader_double)
    return()
  endif()
  FetchContent_Declare(tinyobjloader
    GIT_REPOSITORY https://github.com/tinyobjloader/tinyobjloader.git
    GIT_TAG v2.0.0rc10
    GIT_SHALLOW ON
    SOURCE_SUBDIR no-cmake-project)
  FetchContent_MakeAvailable(tinyobjloader)
  add_library(frusta_tinyobjloader STATIC ${tinyobjloader_SOURCE_DIR}/tiny_obj_loader.cc)
  target_include_directories(frusta_tinyobjloader SYSTEM PUBLIC ${tinyobjloader_SOURCE_DIR})
  target_compile_definitions(frusta_tinyobjloader PUBLIC TINYOBJLOADER_USE_DOUBLE)
endfunction()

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
