frusta_need_cli11()
frusta_need_stb()

# All but the command line and the file, so that the tests can look at the samples themselves.
add_library(frusta_demo_renderer STATIC draw.cpp scene.cpp shade.cpp view.cpp)
target_include_directories(frusta_demo_renderer PUBLIC .)
target_link_libraries(frusta_demo_renderer PUBLIC frusta::frusta frusta_model)
frusta_warnings(frusta_demo_renderer)

add_executable(frusta_demo main.cpp memory_limit.cpp picture.cpp settings.cpp)
target_link_libraries(frusta_demo PRIVATE frusta_demo_renderer CLI11::CLI11 frusta_stb)
frusta_warnings(frusta_demo)
if(NOT MSVC)
  # Optimising CLI11 would take longer than building all the rest.
  set_source_files_properties(settings.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_subdirectory(tests)
