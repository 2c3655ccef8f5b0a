if(EMSCRIPTEN) # The example for the web uses the npm package.
  return()
endif()

# frusta_add_example(NAME [LIBRARIES...]): NAME.cpp or NAME.c as a program that checks its own
# result, run by CTest as example_NAME.
function(frusta_add_example name)
  file(GLOB source ${name}.cpp ${name}.c)
  add_executable(frusta_example_${name} ${source})
  target_include_directories(frusta_example_${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(frusta_example_${name} PRIVATE frusta::frusta ${ARGN})
  frusta_warnings(frusta_example_${name})
  add_test(NAME example_${name} COMMAND frusta_example_${name})
endfunction()

# frusta_add_examples_but(NAMES...): every other program in the current folder.
function(frusta_add_examples_but)
  file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM names REPLACE "\\.cpp$" "")
  list(REMOVE_ITEM names ${ARGN})
  foreach(name IN LISTS names)
    frusta_add_example(${name})
  endforeach()
endfunction()

frusta_add_examples_but(glm_engine point_cloud_tbb)

enable_language(C)
frusta_add_example(c_engine)
set_target_properties(frusta_example_c_engine PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# The demo needs neither of these, so their absence is no error.
find_package(glm CONFIG QUIET)
if(glm_FOUND)
  frusta_add_example(glm_engine glm::glm)
else()
  message(STATUS "GLM was not found, so the examples that use it are left out")
endif()
find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  frusta_add_example(point_cloud_tbb TBB::tbb)
else()
  message(STATUS "oneTBB was not found, so the example that uses it is left out")
endif()

add_subdirectory(manual)
add_subdirectory(model)
add_subdirectory(demo)
