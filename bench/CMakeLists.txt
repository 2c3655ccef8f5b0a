set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/model model)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(frusta_bench_support STATIC ${support_sources})
target_include_directories(frusta_bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(frusta_bench_support PUBLIC frusta::frusta frusta_model)
frusta_warnings(frusta_bench_support)

add_subdirectory(kernels)

find_path(FRUSTA_GLM_INCLUDE_DIR glm/glm.hpp DOC "The folder that holds glm/glm.hpp")
find_path(FRUSTA_CGLM_INCLUDE_DIR cglm/cglm.h DOC "The folder that holds cglm/cglm.h")
find_path(FRUSTA_EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3
  DOC "The folder that holds Eigen/Core")
find_package(OpenMP QUIET COMPONENTS CXX)

if(NOT UNIX OR CMAKE_CROSSCOMPILING)
  message(STATUS "frusta: no frusta_compare, which needs a native build on a Unix")
elseif(FRUSTA_GLM_INCLUDE_DIR AND FRUSTA_CGLM_INCLUDE_DIR AND FRUSTA_EIGEN_INCLUDE_DIR
       AND OpenMP_CXX_FOUND)
  set(frusta_peers_dir ${CMAKE_CURRENT_BINARY_DIR}/peers)
  add_subdirectory(compare)
  add_subdirectory(peers)

  # A family of rows that needs another library links it in a fragment of its own.
  file(GLOB fragments CONFIGURE_DEPENDS compare/rows/*.cmake)
  foreach(fragment IN LISTS fragments)
    include(${fragment})
  endforeach()
else()
  message(NOTICE "frusta: no frusta_compare, which needs GLM, cglm, Eigen and OpenMP")
endif()
