option(FRUSTA_BUILD_FUZZERS "Build the libFuzzer targets, with Clang; add the sanitizers yourself" OFF)
if(NOT FRUSTA_BUILD_FUZZERS)
  return()
endif()

# Tracing comparisons would feed addresses to the fuzzer, and a seeded run would not repeat.
set(coverage -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
foreach(target frusta frusta_sse2 frusta_avx2 frusta_avx512 frusta_neon)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE ${coverage})
  endif()
endforeach()
target_link_options(frusta PUBLIC -fsanitize=fuzzer-no-link)

add_library(frusta_fuzz_input STATIC input.cpp trial.cpp)
target_link_libraries(frusta_fuzz_input PUBLIC frusta::frusta)
target_compile_options(frusta_fuzz_input PUBLIC ${coverage})
frusta_warnings(frusta_fuzz_input)

# frusta_add_fuzzer(NAME SOURCES...): frusta_fuzz_NAME, and a short seeded run of it as a test.
function(frusta_add_fuzzer name)
  add_executable(frusta_fuzz_${name} ${ARGN})
  target_link_libraries(frusta_fuzz_${name} PRIVATE frusta_fuzz_input)
  target_link_options(frusta_fuzz_${name} PRIVATE -fsanitize=fuzzer)
  frusta_warnings(frusta_fuzz_${name})
  add_test(NAME fuzz_${name}
    COMMAND frusta_fuzz_${name} -seed=1 -runs=6000 -max_len=512 -len_control=0 -use_cmp=0
            -verbosity=0)
endfunction()

file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM names REPLACE "\\.cpp$" "")
list(REMOVE_ITEM names input trial)
foreach(name IN LISTS names)
  frusta_add_fuzzer(${name} ${name}.cpp)
endforeach()
