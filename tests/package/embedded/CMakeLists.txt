# A game engine's project: it builds frusta from FRUSTA_GIT_URL, through add_subdirectory, under
# flags of its own that would change the results if they took effect inside the library.
cmake_minimum_required(VERSION 3.25)
project(embedded_consumer LANGUAGES C CXX)

add_compile_options(-ffast-math $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>
                    $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
add_link_options(-ffast-math)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(CMAKE_UNITY_BUILD ON)

# With its tests, benchmarks and examples off by default, frusta must ask for none of these.
foreach(package IN ITEMS doctest benchmark CLI11 assimp)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
  string(TOUPPER ${package} package)
  set(FETCHCONTENT_SOURCE_DIR_${package} ${CMAKE_CURRENT_BINARY_DIR}/not-to-be-fetched)
endforeach()

include(FetchContent)
FetchContent_Declare(frusta GIT_REPOSITORY ${FRUSTA_GIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(frusta)

add_executable(consumer ../main.cpp)
target_link_libraries(consumer PRIVATE frusta::frusta)

add_executable(c_consumer ../main.c)
target_link_libraries(c_consumer PRIVATE frusta::frusta)
