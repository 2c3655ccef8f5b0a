find_package(Threads REQUIRED)
frusta_add_test(guarantees rehearse.cpp surprises_test.cpp threads_test.cpp)
target_link_libraries(frusta_guarantees_tests PRIVATE
  frusta_calls frusta_test_scenes $<LINK_ONLY:Threads::Threads>)
target_include_directories(frusta_guarantees_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
frusta_precompile(frusta_guarantees_tests REUSE_FROM frusta_test_scenes)

# A replaced operator new does not reach into a DLL, and ThreadSanitizer allows none.
set(counts_allocations 0)
if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(counts_allocations 1)
  target_sources(frusta_guarantees_tests PRIVATE allocations.cpp)
endif()
# The limit on the stack is for optimised code. Sanitizers enlarge frames, and move them.
set(measures_stack 0)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(measures_stack $<CONFIG:Release,RelWithDebInfo>)
endif()
target_compile_definitions(frusta_guarantees_tests PRIVATE
  FRUSTA_COUNTS_ALLOCATIONS=${counts_allocations} FRUSTA_MEASURES_STACK=${measures_stack})

# The adapters are optional, and are tested where their libraries are installed. Each has a target
# of its own, since its flags do not suit the precompiled header.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(TBB CONFIG)
  find_package(OpenMP COMPONENTS CXX)
endif()
function(frusta_test_adapter name library)
  if(TARGET ${library})
    add_library(frusta_${name}_test OBJECT ${name}_test.cpp)
    target_link_libraries(frusta_${name}_test PRIVATE frusta_test_main ${library})
    frusta_warnings(frusta_${name}_test)
    target_link_libraries(frusta_guarantees_tests PRIVATE frusta_${name}_test)
  endif()
endfunction()
frusta_test_adapter(tbb TBB::tbb)
frusta_test_adapter(openmp OpenMP::OpenMP_CXX)
