option(FRUSTA_BUILD_FUZZERS "Build the libFuzzer target, with Clang; add the sanitizers yourself" OFF)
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

add_executable(frusta_fuzz main.cpp ../support/scenes.cpp)
target_link_libraries(frusta_fuzz PRIVATE frusta_calls)
target_link_options(frusta_fuzz PRIVATE -fsanitize=fuzzer)
frusta_warnings(frusta_fuzz)
add_test(NAME fuzz
  COMMAND frusta_fuzz -seed=1 -runs=42000 -max_len=512 -len_control=0 -use_cmp=0 -verbosity=0)
