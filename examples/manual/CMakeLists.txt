frusta_add_examples_but(migrating)
if(glm_FOUND)
  frusta_add_example(migrating glm::glm)
endif()

if(CMAKE_HOST_UNIX)
  add_test(NAME manual_snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets.sh)
  add_test(NAME manual_snippets_script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test.sh)
endif()
