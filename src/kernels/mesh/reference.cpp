// Reference culling of triangles and lines.
#include "kernels/common/reference.hpp"
#include "kernels/mesh/area.hpp"
#include "kernels/mesh/table.hpp"

#include <cmath>

namespace frusta::detail::reference {
namespace {

void store_corners(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                   std::byte* corners) {
    for (std::size_t i = 0; i < count; ++i) {
        const bool close = std::abs(in.x[i]) + std::abs(in.y[i]) <= Corner::farthest_usable_pixel;
        const bool pixel_unusable = (flags[i] & flag::behind) != 0 || (flags[i] != 0 && !close);
        write(corners, i,
              Corner{in.x[i], in.y[i], flags[i] | (pixel_unusable ? Corner::pixel_unusable : 0U),
                     in.z[i]});
    }
}

KeptPrimitives keep_primitives(const Primitives& in, std::size_t count, const KeptList& out) {
    KeptPrimitives kept = {0, false};
    for (std::size_t i = 0; i < count; ++i) {
        Corner corners[3] = {};
        std::uint32_t any = 0;
        std::uint32_t all = 0xFF;
        for (std::size_t c = 0; c < in.corners_each; ++c) {
            corners[c] = read<Corner>(in.corners, index_at(in.indices, i * in.corners_each + c));
            any |= corners[c].flags;
            all &= corners[c].flags;
        }
        if (all != 0 || (any & flag::invalid) != 0) {
            continue;
        }
        const bool pixel_unusable = (any & Corner::pixel_unusable) != 0;
        const float area = doubled_area(corners[0], corners[1], corners[2]);
        const bool facing = (area > 0 && in.keep_positive) || (area < 0 && in.keep_negative);
        if (in.corners_each == 2 || pixel_unusable || facing) {
            append(out, kept.count, i);
            kept.any_pixel_unusable |= pixel_unusable;
        }
    }
    return kept;
}

template <class Math>
constexpr MeshKernels table = {
    .store_corners = store_corners,
    .keep_primitives = keep_primitives,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(MeshKernels)
