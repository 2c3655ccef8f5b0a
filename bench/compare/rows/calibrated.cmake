include(${PROJECT_SOURCE_DIR}/cmake/OpenCV.cmake)
frusta_find_opencv()
if(TARGET frusta_opencv)
  target_link_libraries(frusta_compare PRIVATE frusta_opencv)
  target_compile_definitions(frusta_compare PRIVATE BENCH_HAS_OPENCV)
else()
  message(STATUS "frusta: OpenCV was not found, so the comparison has no row `distorted`")
endif()

# A square root that must set errno cannot be vectorised.
set_source_files_properties(${PROJECT_SOURCE_DIR}/bench/peers/calibrated/lens_loops.cpp
  DIRECTORY ${PROJECT_SOURCE_DIR}/bench/peers PROPERTIES COMPILE_OPTIONS -fno-math-errno)
