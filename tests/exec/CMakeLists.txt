frusta_add_folder_test(exec .)
target_include_directories(frusta_exec_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
