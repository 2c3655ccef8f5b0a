// One turn of a spinning LiDAR.
#pragma once

#include <frusta/vertex_store.hpp>

namespace bench {

inline constexpr std::size_t lidar_sweep_points = 120'000;

/// 64 rings around the scene's camera, one after another, each in the order of its azimuths. About
/// a quarter of the points are in view. `interleave(points, 4)` gives the usual 16-byte points.
frusta::VertexStore make_lidar_sweep(std::size_t count = lidar_sweep_points);

} // namespace bench
