# The defaults of the contract, on an instruction set that provides nothing more than it must.
if(TARGET frusta_sse2 AND NOT frusta_universal)
  frusta_need_xsimd()
  frusta_add_folder_test(simd .)
  target_include_directories(frusta_simd_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(frusta_simd_tests SYSTEM PRIVATE ${frusta_xsimd_include})
endif()
