frusta_need_cli11()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(frusta_compare ${sources})
target_compile_options(frusta_compare PRIVATE -O2)
target_link_libraries(frusta_compare PRIVATE
  frusta_bench_support CLI11::CLI11 OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_compile_definitions(frusta_compare PRIVATE
  BENCH_PEERS_DIR="${frusta_peers_dir}"
  BENCH_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}"
  BENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
frusta_warnings(frusta_compare)

# Nothing in these is timed, and they take far longer to optimise than to run.
set_source_files_properties(family.cpp layouts/table.cpp main.cpp peers.cpp report.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

add_test(NAME compare_results COMMAND frusta_compare --check)
