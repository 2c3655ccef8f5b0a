find_path(FRUSTA_MESHOPTIMIZER_INCLUDE_DIR meshoptimizer.h ${need}
  DOC "The folder that holds meshoptimizer.h")
find_library(FRUSTA_MESHOPTIMIZER_LIBRARY meshoptimizer ${need} DOC "The meshoptimizer library")

if(FRUSTA_MESHOPTIMIZER_INCLUDE_DIR AND FRUSTA_MESHOPTIMIZER_LIBRARY)
  frusta_add_folder_test(meshoptimizer .)
  target_include_directories(frusta_meshoptimizer_tests SYSTEM PRIVATE
    ${FRUSTA_MESHOPTIMIZER_INCLUDE_DIR})
  target_link_libraries(frusta_meshoptimizer_tests PRIVATE ${FRUSTA_MESHOPTIMIZER_LIBRARY})
else()
  message(STATUS "frusta: skipping the tests against meshoptimizer, which was not found")
endif()
