frusta_add_folder_test(exec .)
target_include_directories(frusta_exec_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(BUILD_SHARED_LIBS) # It does not export these.
  foreach(name compaction delivery outlet spill tasks)
    target_sources(frusta_exec_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/exec/${name}.cpp)
  endforeach()
endif()

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(frusta_exec_tests PRIVATE Threads::Threads)
endif()
set_tests_properties(exec PROPERTIES TIMEOUT 900) # A task that waits for another never ends.
