find_package(Threads REQUIRED)
file(GLOB calls CONFIGURE_DEPENDS calls/*.cpp)
frusta_add_test(guarantees ${calls} rehearse.cpp floating_point_test.cpp threads_test.cpp)
target_link_libraries(frusta_guarantees_tests PRIVATE frusta_test_scenes Threads::Threads)

# A replaced operator new does not reach into a DLL, and ThreadSanitizer allows none.
if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_sources(frusta_guarantees_tests PRIVATE no_allocation_test.cpp)
endif()

# The limit on the stack is for optimised code. Sanitizers enlarge frames, and move them.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_sources(frusta_guarantees_tests PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:stack_test.cpp>)
endif()

# The adapters are optional, and are tested where their libraries are installed.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(TBB CONFIG)
  find_package(OpenMP COMPONENTS CXX)
endif()
if(TARGET TBB::tbb)
  target_sources(frusta_guarantees_tests PRIVATE tbb_test.cpp)
  target_link_libraries(frusta_guarantees_tests PRIVATE TBB::tbb)
endif()
if(TARGET OpenMP::OpenMP_CXX)
  target_sources(frusta_guarantees_tests PRIVATE openmp_test.cpp)
  target_link_libraries(frusta_guarantees_tests PRIVATE OpenMP::OpenMP_CXX)
endif()
