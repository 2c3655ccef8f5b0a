// What each call of the layout sweep should give, worked out in double.
#pragma once

#include "calls.hpp"

namespace bench::answers {

Answer multiplied(const Geometry& geometry, const frusta::Mat4& matrix);
Answer unit_length(const Geometry& geometry, const frusta::Mat4& matrix);

/// In these two, the last word is the flags, for a matrix that leads to the scene's window.
Answer divided(const Geometry& geometry, const frusta::Mat4& matrix);
Answer instances(const Geometry& geometry, const frusta::Mat4& matrix);

Answer visible(const Geometry& geometry, const frusta::Mat4& matrix);
Answer rects(const Geometry& geometry, const frusta::Mat4& matrix);
Answer kept_boxes(const Geometry& geometry, const frusta::Mat4& matrix);
Answer kept_spheres(const Geometry& geometry, const frusta::Mat4& matrix);
Answer kept_triangles(const Geometry& geometry, const frusta::Mat4& matrix);

} // namespace bench::answers
