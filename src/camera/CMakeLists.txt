target_sources(frusta PRIVATE
  angle.cpp
  mat4.cpp)
