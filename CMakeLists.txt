cmake_minimum_required(VERSION 3.25)
project(frusta VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "Batches of 3D vertices to screen positions, on the CPU")

option(FRUSTA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_BUILD_EXAMPLES "Build the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_BUILD_PYTHON "Build the Python module, as pip does" OFF)
option(FRUSTA_INSTALL "Add frusta to the install target" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_SIMD "Build the SIMD backends of the target, and not only the scalar one" ON)
set(FRUSTA_BACKENDS "" CACHE STRING "The SIMD backends to build; if empty, all that the target has")
option(FRUSTA_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Target.cmake)
include(cmake/Warnings.cmake)
include(cmake/Xsimd.cmake)

# These are precompiled: reading them again for each file would take much of a build's time.
set(frusta_standard_headers <algorithm> <array> <bit> <cmath> <cstring> <limits> <optional> <span>
  <utility>)

add_subdirectory(src)
include(cmake/Linkage.cmake)
if(FRUSTA_INSTALL)
  include(cmake/Install.cmake)
endif()
if(FRUSTA_BUILD_PYTHON)
  add_subdirectory(python)
endif()

if(FRUSTA_BUILD_TESTS OR FRUSTA_BUILD_BENCH OR FRUSTA_BUILD_EXAMPLES)
  enable_testing()
endif()
if(FRUSTA_BUILD_TESTS)
  block()
    if(NOT MSVC)
      string(APPEND CMAKE_CXX_FLAGS_RELEASE " -O1") # Tests take longer to compile than to run.
    endif()
    add_subdirectory(tests)
  endblock()
endif()
if(FRUSTA_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(FRUSTA_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
