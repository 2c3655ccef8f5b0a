frusta_add_folder_test(kernels .)
target_link_libraries(frusta_kernels_tests PRIVATE frusta_calls)

# FRUSTA_BACKEND is read once, so each value needs a process of its own.
function(frusta_add_backend_variable_test value expected)
  add_test(NAME backend_variable.${value} COMMAND frusta_kernels_tests "--test-case=automatic*")
  set_tests_properties(backend_variable.${value} PROPERTIES
    ENVIRONMENT "FRUSTA_BACKEND=${value};FRUSTA_EXPECT_BACKEND=${expected}")
endfunction()
frusta_add_backend_variable_test(scalar scalar)
frusta_add_backend_variable_test(fastest none)
if(TARGET frusta_sse2 AND NOT frusta_universal)
  frusta_add_backend_variable_test(sse2 sse2)
  frusta_add_backend_variable_test(neon none)
endif()
