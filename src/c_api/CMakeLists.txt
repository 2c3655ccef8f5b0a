target_sources(frusta PRIVATE
  cameras.cpp
  common.cpp
  culling.cpp
  projection.cpp
  translate.cpp)

math(EXPR version
  "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
set_source_files_properties(common.cpp TARGET_DIRECTORY frusta
  PROPERTIES COMPILE_DEFINITIONS FRUSTA_PROJECT_VERSION=${version})
