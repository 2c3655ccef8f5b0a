frusta_add_test(pipeline
  bounds_test.cpp
  errors_test.cpp
  formats_test.cpp
  guarantees_test.cpp
  instances_test.cpp
  pixels_test.cpp
  primitives_test.cpp
  projector_test.cpp
  transform_test.cpp
  unprojector_test.cpp
  visible_test.cpp)
target_link_libraries(frusta_pipeline_tests PRIVATE frusta_test_scenes)
