# Compiles the files of each folder as one, since reading the headers again for each takes most of a
# build's time. So file-local names must differ within a folder. Given to CMake as
# CMAKE_PROJECT_frusta_INCLUDE; files with flags of their own, such as the ISAs', stay apart.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Wno-error=shadow) # One file may shadow names that are local to another.

function(frusta_group_by_folder)
  set_target_properties(frusta PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources frusta SOURCES)
  foreach(source IN LISTS sources)
    if(source MATCHES "/src/([a-z_]+)/[^/]+$")
      set_source_files_properties(${source} TARGET_DIRECTORY frusta
        PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL frusta_group_by_folder)
