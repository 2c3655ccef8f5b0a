# Defines frusta_model. Any folder may add this one, and only the first to do so has an effect:
#   add_subdirectory(${PROJECT_SOURCE_DIR}/examples/model model)
if(TARGET frusta_model)
  return()
endif()

frusta_need_assimp()

add_library(frusta_model STATIC generate.cpp read.cpp)
target_include_directories(frusta_model PUBLIC include)
target_compile_features(frusta_model PUBLIC cxx_std_20)
target_link_libraries(frusta_model PRIVATE assimp::assimp)
frusta_warnings(frusta_model)

find_file(FRUSTA_BUNNY bunny.obj PATH_SUFFIXES share/glmark2/models
  DOC "The Stanford bunny, as in the package glmark2-data")
if(FRUSTA_BUNNY)
  set_source_files_properties(read.cpp PROPERTIES
    COMPILE_DEFINITIONS "FRUSTA_BUNNY=\"${FRUSTA_BUNNY}\"")
endif()
