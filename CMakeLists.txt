cmake_minimum_required(VERSION 3.25)
project(frusta VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Batches of 3D vertices to screen positions, on the CPU")

option(FRUSTA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_BUILD_EXAMPLES "Build the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(FRUSTA_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Warnings.cmake)

add_subdirectory(src)

if(FRUSTA_BUILD_TESTS OR FRUSTA_BUILD_BENCH OR FRUSTA_BUILD_EXAMPLES)
  enable_testing()
endif()
if(FRUSTA_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(FRUSTA_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(FRUSTA_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
