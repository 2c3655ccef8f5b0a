// Clipped triangles to a caller's TriangleArrays, for one mesh or for each draw of a list.
#pragma once

#include "ops/mesh/mesh_triangles.hpp"

#include <frusta/triangle_setup.hpp>

namespace frusta::detail {

/// What a caller asks for.
struct SetupRequest {
    explicit SetupRequest(const TriangleArrays& out) noexcept;

    const TriangleArrays& arrays;
    std::size_t room = SIZE_MAX;
    bool contiguous = true;
    bool weights = false;
    bool source_vertices = false;
    Error error = Error::none; ///< What is wrong with the arrays.
};

/// As a `Pour`, for the triangles of draw number `draw`.
void pour_setup(const MeshTriangles& triangles, std::uint32_t draw, const SetupRequest& request,
                Range inputs, Outlet& outlet) noexcept;

} // namespace frusta::detail
