// The right answers, in double. Each check throws std::runtime_error at the first wrong result, and
// allows either answer where rounding to float could decide it.
#pragma once

#include "support/scene.hpp"

#include <frusta/visible.hpp>

namespace bench {

/// Flags are checked if `out` has them, and `summary` if it is given.
void check_points(const frusta::Mat4& matrix, const frusta::VertexStore& points,
                  const frusta::ScreenPoints& out, const frusta::Summary* summary = nullptr);

void check_copy(const frusta::VertexStore& points, const frusta::ScreenPoints& out);

/// In any order.
void check_visible(const frusta::Mat4& matrix, const frusta::VertexStore& points,
                   const frusta::VisiblePoints& out);

void check_boxes(const frusta::Mat4& matrix, const BoxCorners& boxes,
                 std::span<const std::uint32_t> kept);

/// For a mesh that lies in front of the eye.
void check_triangles(const frusta::Mat4& matrix, const frusta::VertexStore& points,
                     std::span<const std::uint32_t> indices, std::span<const std::uint32_t> kept);

template <class T>
T& element(const frusta::Strided<T>& view, std::size_t i) {
    return view.data()[i * (view.stride_bytes() / sizeof(T))];
}

} // namespace bench
