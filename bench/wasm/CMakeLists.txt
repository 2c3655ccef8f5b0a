# The `wasm` row of the comparison, for Node. It borrows the scene, the checks and the timing.
add_executable(frusta_compare_wasm main.cpp plain_loops.cpp
  ../compare/arena.cpp ../compare/oracle.cpp ../compare/timing.cpp
  ../support/buffer.cpp ../support/scene.cpp)
target_include_directories(frusta_compare_wasm PRIVATE
  .. ${PROJECT_SOURCE_DIR}/examples/model/include)
target_link_libraries(frusta_compare_wasm PRIVATE frusta::frusta)
target_link_options(frusta_compare_wasm PRIVATE -sALLOW_MEMORY_GROWTH)
set_source_files_properties(plain_loops.cpp PROPERTIES COMPILE_OPTIONS "-O3;-msimd128")
frusta_warnings(frusta_compare_wasm)

add_test(NAME compare_wasm COMMAND frusta_compare_wasm --check)
