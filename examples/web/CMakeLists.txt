# A page that draws a turning globe of points. Open index.html in this folder's build folder.
add_executable(globe globe.cpp)
target_link_libraries(globe PRIVATE frusta::frusta)
target_link_options(globe PRIVATE -sMODULARIZE -sEXPORT_NAME=loadGlobe -sSINGLE_FILE
  -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_turn_globe,_globe_pixels -sEXPORTED_RUNTIME_METHODS=HEAPF32)
configure_file(index.html index.html COPYONLY)
frusta_warnings(globe)

add_test(NAME example_web COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
  ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js ${CMAKE_CURRENT_BINARY_DIR})
