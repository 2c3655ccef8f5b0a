frusta_need_benchmark()
frusta_need_cli11()

if(NOT TARGET frusta_calls)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/calls calls)
endif()
add_executable(frusta_bench main.cpp ${PROJECT_SOURCE_DIR}/tests/support/scenes.cpp)
target_link_libraries(frusta_bench PRIVATE
  frusta_calls frusta_bench_support benchmark::benchmark CLI11::CLI11)
frusta_warnings(frusta_bench)

# These only set up calls into the library, and take far longer to optimise than to run.
if(NOT MSVC)
  target_compile_options(frusta_bench PRIVATE -O1)
endif()

# Runs every kernel once. The times are not looked at.
add_test(NAME bench_kernels COMMAND frusta_bench --benchmark_filter=/64$ --benchmark_min_time=0)

add_test(NAME bench_missing_model COMMAND frusta_bench --model missing.obj)
set_tests_properties(bench_missing_model PROPERTIES
  PASS_REGULAR_EXPRESSION "frusta_bench: .*missing\\.obj")
