# The programs of the release in RELEASE, built against the installed frusta of today.
cmake_minimum_required(VERSION 3.25)
project(frusta_release_programs LANGUAGES C CXX)
find_package(frusta REQUIRED)
enable_testing()

set(PROJECT_SOURCE_DIR ${RELEASE})
set(FRUSTA_WARNINGS_AS_ERRORS ON)
include(${RELEASE}/cmake/Dependencies.cmake)
include(${RELEASE}/cmake/Warnings.cmake)
add_subdirectory(${RELEASE}/examples examples)

# C is binary-stable, so these see the released headers, and only the library is today's.
function(add_c_program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${RELEASE}/include)
  target_link_libraries(${name} PRIVATE $<LINK_ONLY:frusta::frusta>)
  add_test(NAME ${name} COMMAND ${name})
endfunction()
file(GLOB c_api_tests ${RELEASE}/tests/c_api/*.c)
add_c_program(c_api ${c_api_tests})
add_c_program(c_consumer ${RELEASE}/tests/package/main.c)
