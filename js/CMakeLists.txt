# The WebAssembly module of the npm package. It stands alone, without Emscripten's JavaScript.
execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# frusta_add_module(NAME SOURCES...): the target NAME, which makes NAME.wasm.
function(frusta_add_module name)
  add_executable(${name}_linked EXCLUDE_FROM_ALL native/bindings.cpp ${ARGN})
  set_target_properties(${name}_linked PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name}_linked PRIVATE frusta::frusta)
  target_link_options(${name}_linked PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
    -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=128KB -sSTACK_OVERFLOW_CHECK=0
    -sMALLOC=emmalloc)
  frusta_warnings(${name}_linked)
  add_custom_command(OUTPUT ${name}.wasm DEPENDS ${name}_linked VERBATIM
    COMMAND ${binaryen}/bin/wasm-opt $<TARGET_FILE:${name}_linked> -o ${name}.wasm -O2
      --strip-debug --strip-producers --enable-simd --enable-bulk-memory --enable-sign-ext
      --enable-nontrapping-float-to-int --enable-mutable-globals)
  add_custom_target(${name} DEPENDS ${name}.wasm)
endfunction()

frusta_add_module(frusta_js)
frusta_add_module(frusta_js_hashed test/pinned_hash.cpp)
target_compile_options(frusta_js_hashed_linked PRIVATE ${frusta_exact_flags})
