// One name for the kernels that mark which views touch plain bounds, and objects.
#pragma once

#include "kernels/dispatch.hpp"
#include "kernels/objects/table.hpp"

namespace frusta::detail {

/// The work of carrying one object into the world, in projected vertices.
constexpr std::size_t work_of_an_object = 8;

inline void mark_touching(const Options& options, const ViewList& views, const BoundsSource& in,
                          std::size_t count, std::uint32_t* masks) {
    kernels_for<BoundsKernels>(options).mark_views(views, in, count, masks);
}

inline void mark_touching(const Options& options, const ViewList& views, const ObjectSource& in,
                          std::size_t count, std::uint32_t* masks) {
    kernels_for<ObjectKernels>(options).mark_objects(views, in, count, masks);
}

} // namespace frusta::detail
