frusta_need_doctest()

add_library(frusta_test_main OBJECT main.cpp)
target_link_libraries(frusta_test_main PUBLIC doctest::doctest frusta::frusta)
target_include_directories(frusta_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(frusta_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Test data must have the same bits on every CPU.
target_compile_options(frusta_test_main PUBLIC ${frusta_exact_flags})
if(NOT MSVC)
  # Test code takes far longer to optimise than to run.
  target_compile_options(frusta_test_main PUBLIC $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
if(EMSCRIPTEN)
  # The tests need more memory and stack than the defaults, and read Node's environment.
  add_link_options(-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    "SHELL:--pre-js \"${CMAKE_CURRENT_SOURCE_DIR}/support/node_environment.js\"")
endif()
frusta_warnings(frusta_test_main)

# frusta_add_test(NAME SOURCES...): the doctest program frusta_NAME_tests, run by CTest as NAME.
function(frusta_add_test name)
  add_executable(frusta_${name}_tests ${ARGN})
  target_link_libraries(frusta_${name}_tests PRIVATE frusta_test_main)
  frusta_warnings(frusta_${name}_tests)
  add_test(NAME ${name} COMMAND frusta_${name}_tests)
endfunction()

add_library(frusta_test_scenes OBJECT support/scenes.cpp)
target_link_libraries(frusta_test_scenes PUBLIC frusta_test_main)
frusta_warnings(frusta_test_scenes)
frusta_precompile(frusta_test_scenes PRIVATE ${frusta_standard_headers} <functional> <random>
  <ranges> <string> <vector> <doctest/doctest.h>)

# frusta_add_folder_test(NAME FOLDER): the same, from every source file in FOLDER.
function(frusta_add_folder_test name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  frusta_add_test(${name} ${sources})
  target_link_libraries(frusta_${name}_tests PRIVATE frusta_test_scenes)
  frusta_precompile(frusta_${name}_tests REUSE_FROM frusta_test_scenes)
endfunction()

add_subdirectory(calls)

# These mirror src.
foreach(folder base math camera simd kernels exec ops store)
  add_subdirectory(${folder})
endforeach()
if(NOT EMSCRIPTEN) # These need threads, floating-point exceptions and other libraries.
  add_subdirectory(guarantees)
  add_subdirectory(oracles)
endif()
add_subdirectory(c_api)
add_subdirectory(fuzz)
