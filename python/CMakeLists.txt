# frusta._core, the compiled part of the Python package. pip builds it, through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(frusta_python NOMINSIZE NB_DOMAIN frusta NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(frusta_python PRIVATE frusta::frusta Python::NumPy Threads::Threads)
target_compile_definitions(frusta_python PRIVATE FRUSTA_PYTHON_VERSION="${PROJECT_VERSION}")
frusta_warnings(frusta_python)
set_target_properties(frusta_python PROPERTIES
  OUTPUT_NAME _core
  UNITY_BUILD ON # Most of each file's time would go on the same headers.
  UNITY_BUILD_BATCH_SIZE 0)

install(TARGETS frusta_python LIBRARY DESTINATION frusta COMPONENT python)
