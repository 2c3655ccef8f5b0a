# Tests against software written elsewhere. Each is built if its packages are found.
option(FRUSTA_REQUIRE_ORACLES "Fail to configure if a package for the oracle tests is missing" OFF)

if(CMAKE_CROSSCOMPILING AND NOT FRUSTA_REQUIRE_ORACLES)
  return()
endif()
if(FRUSTA_REQUIRE_ORACLES)
  set(need REQUIRED)
else()
  set(need "")
endif()

find_path(FRUSTA_GLM_INCLUDE_DIR glm/glm.hpp ${need} DOC "The folder that holds glm/glm.hpp")
find_path(FRUSTA_EIGEN_INCLUDE_DIR Eigen/Geometry PATH_SUFFIXES eigen3 ${need}
  DOC "The folder that holds Eigen/Geometry")
find_path(FRUSTA_OSMESA_INCLUDE_DIR GL/osmesa.h ${need} DOC "The folder that holds GL/osmesa.h")
find_library(FRUSTA_OSMESA_LIBRARY OSMesa ${need} DOC "Mesa's off-screen OpenGL")
find_path(FRUSTA_GLMARK2_MODELS horse.3ds PATH_SUFFIXES share/glmark2/models ${need}
  DOC "The models of the package glmark2-data")
find_package(assimp QUIET ${need} GLOBAL)

if(FRUSTA_GLM_INCLUDE_DIR AND FRUSTA_EIGEN_INCLUDE_DIR)
  frusta_add_test(glm_eigen eigen_test.cpp glm_test.cpp)
  target_include_directories(frusta_glm_eigen_tests SYSTEM PRIVATE
    ${FRUSTA_GLM_INCLUDE_DIR} ${FRUSTA_EIGEN_INCLUDE_DIR})
else()
  message(STATUS "frusta: skipping the tests against GLM and Eigen, which need both")
endif()

if(FRUSTA_OSMESA_INCLUDE_DIR AND FRUSTA_OSMESA_LIBRARY AND FRUSTA_GLMARK2_MODELS AND assimp_FOUND)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/model model)
  frusta_add_test(mesa mesa.cpp mesa_clipping_test.cpp mesa_images_test.cpp
    mesa_points_test.cpp mesa_topology_test.cpp shots.cpp)
  target_include_directories(frusta_mesa_tests SYSTEM PRIVATE ${FRUSTA_OSMESA_INCLUDE_DIR})
  target_link_libraries(frusta_mesa_tests PRIVATE frusta_model ${FRUSTA_OSMESA_LIBRARY})
  set_tests_properties(mesa PROPERTIES
    ENVIRONMENT "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp'")
  set_source_files_properties(shots.cpp PROPERTIES
    COMPILE_DEFINITIONS "FRUSTA_GLMARK2_MODELS=\"${FRUSTA_GLMARK2_MODELS}\"")
else()
  message(STATUS "frusta: skipping the tests against Mesa, which need OSMesa, Assimp and "
    "glmark2's models")
endif()

# Each further oracle has a folder of its own, which passes ${need} to its searches.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
