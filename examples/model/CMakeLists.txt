# Defines frusta_model. Any folder may add this one, and only the first to do so has an effect:
#   add_subdirectory(${PROJECT_SOURCE_DIR}/examples/model model)
if(TARGET frusta_model)
  return()
endif()

frusta_need_assimp()
frusta_need_cgal()
frusta_need_tinygltf()
frusta_need_tinyobjloader()

add_library(frusta_model STATIC
  assimp.cpp flattener.cpp generate.cpp gltf.cpp gltf_accessor.cpp gltf_animation.cpp
  gltf_nodes.cpp gltf_pose.cpp mesh.cpp obj.cpp ply.cpp read.cpp)
target_include_directories(frusta_model PUBLIC include)
target_compile_features(frusta_model PUBLIC cxx_std_20)
# TinyGLTF comes first: the Draco that Debian's Assimp links exports another version of it.
target_link_libraries(frusta_model PRIVATE
  frusta_tinygltf frusta_tinyobjloader assimp::assimp frusta_cgal frusta::frusta)
frusta_warnings(frusta_model)

find_file(FRUSTA_BUNNY bunny.obj PATH_SUFFIXES share/glmark2/models
  DOC "The Stanford bunny, as in the package glmark2-data")
if(FRUSTA_BUNNY)
  set_source_files_properties(read.cpp PROPERTIES
    COMPILE_DEFINITIONS "FRUSTA_BUNNY=\"${FRUSTA_BUNNY}\"")
endif()
