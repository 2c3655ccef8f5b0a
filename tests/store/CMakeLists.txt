frusta_add_folder_test(store .)
