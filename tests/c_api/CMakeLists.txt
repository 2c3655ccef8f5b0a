enable_language(C)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(frusta_c_api_tests ${sources})
target_link_libraries(frusta_c_api_tests PRIVATE frusta::frusta)
set_target_properties(frusta_c_api_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(frusta_c_api_tests PRIVATE ${frusta_exact_flags})
frusta_warnings(frusta_c_api_tests)
add_test(NAME c_api COMMAND frusta_c_api_tests)

add_test(NAME c_api_constants
  COMMAND ${CMAKE_COMMAND} -DHEADERS=${PROJECT_SOURCE_DIR}/include/frusta
          -P ${CMAKE_CURRENT_SOURCE_DIR}/constants.cmake)
