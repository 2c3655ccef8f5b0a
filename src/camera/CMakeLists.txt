target_sources(frusta PRIVATE
  angle.cpp
  apply_conventions.cpp
  basis.cpp
  basis_camera.cpp
  lens_check.cpp
  lenses.cpp
  look_at.cpp
  mat4.cpp
  model.cpp
  orbit.cpp
  pinhole.cpp
  view_plane.cpp)
