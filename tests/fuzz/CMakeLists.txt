option(FRUSTA_BUILD_FUZZERS "Build the libFuzzer target, with Clang; add the sanitizers yourself" OFF)
if(NOT FRUSTA_BUILD_FUZZERS)
  return()
endif()

# Tracing comparisons would slow the kernels, and only feed the fuzzer addresses.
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
add_test(NAME fuzz COMMAND frusta_fuzz --seeded 40000)
