set(models ${CMAKE_CURRENT_SOURCE_DIR}/models)

if(FRUSTA_BUILD_TESTS)
  frusta_add_test(demo model_test.cpp ply_test.cpp pose_test.cpp render_test.cpp)
  target_link_libraries(frusta_demo_tests PRIVATE frusta_demo_renderer)
  target_compile_definitions(frusta_demo_tests PRIVATE "MODELS=\"${models}/\"")
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME demo_command_line
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh $<TARGET_FILE:frusta_demo> ${models})

  find_path(FRUSTA_ASSIMP_MODELS RAW/WithColor.raw PATH_SUFFIXES share/assimp/models
    DOC "The models of the package assimp-testmodels")
  # The test limits the address space, which a sanitizer cannot work within.
  if(FRUSTA_ASSIMP_MODELS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME demo_survives_models
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/survival_test.sh $<TARGET_FILE:frusta_demo>
              ${FRUSTA_ASSIMP_MODELS})
  endif()
endif()
