add_library(frusta error.cpp camera/halfspaces.cpp)
add_library(frusta::frusta ALIAS frusta)

target_compile_features(frusta PUBLIC cxx_std_20)
target_include_directories(frusta
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
frusta_warnings(frusta)

# Results must not depend on a parent project's flags, or on what the compiler chooses to fuse.
if(MSVC)
  target_compile_options(frusta PRIVATE /fp:precise)
else()
  target_compile_options(frusta PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
endif()

add_subdirectory(camera)
add_subdirectory(kernels)
add_subdirectory(pipeline)
add_subdirectory(store)
add_subdirectory(c_api)
