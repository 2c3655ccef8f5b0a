find_path(FRUSTA_ASSIMP_MODELS X/Testwuson.X PATH_SUFFIXES share/assimp/models ${need}
  DOC "The models of the package assimp-testmodels")
if(NOT FRUSTA_ASSIMP_MODELS OR NOT assimp_FOUND)
  message(STATUS "frusta: skipping the tests on skinned models, which need Assimp and its models")
  return()
endif()

frusta_add_test(skinned_models skinned_models_test.cpp)
target_link_libraries(frusta_skinned_models_tests PRIVATE assimp::assimp)
target_compile_definitions(frusta_skinned_models_tests PRIVATE
  "FRUSTA_ASSIMP_MODELS=\"${FRUSTA_ASSIMP_MODELS}\"")
