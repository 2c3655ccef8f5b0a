target_sources(frusta PRIVATE
  baked_store.cpp
  planes.cpp
  screen_store.cpp
  vertex_store.cpp)
