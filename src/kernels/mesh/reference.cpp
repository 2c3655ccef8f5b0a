// Reference culling of triangles and lines.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/mesh/area.hpp"
#include "kernels/mesh/table.hpp"

#include <cmath>

namespace frusta::detail::reference {
namespace {

bool is_surely_outside(const float* plane, float x, float y, float z) {
    const float terms[] = {plane[0] * x, plane[1] * y, plane[2] * z, plane[3]};
    const float size =
        (std::abs(terms[0]) + std::abs(terms[1])) + (std::abs(terms[2]) + std::abs(terms[3]));
    return (terms[0] + terms[1]) + (terms[2] + terms[3]) <
           -(size * ViewPlanes::doubt + ViewPlanes::least_doubt);
}

std::uint32_t corner_flags(const Projection& projection, const ClipBounds& bounds, const Clip& clip,
                           const Arrays& in, std::size_t i) {
    const std::uint32_t flags = flags_of(projection, clip);
    if (flags == flag::invalid || flags_of(projection, clip, bounds.guard_band) == 0) {
        return flags;
    }
    std::uint32_t sure = Corner::needs_clipper;
    for (std::size_t plane = 0; plane < ViewPlanes::count; ++plane) {
        // Doubles arrive in clip space, and narrowing them cannot have crossed a plane.
        if ((flags >> plane & 1) != 0 &&
            (in.w != nullptr ||
             is_surely_outside(bounds.planes.of_flag[plane], in.x[i], in.y[i], in.z[i]))) {
            sure |= 1U << plane;
        }
    }
    return sure;
}

template <class Math>
void project_corners(const Projection& projection, const ClipBounds& bounds, const Arrays& in,
                     std::size_t count, std::byte* corners, float* inv_w) {
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        const Screen screen = to_screen<Math>(projection, clip);
        write(corners, i,
              Corner{screen.x, screen.y, corner_flags(projection, bounds, clip, in, i),
                     screen.depth});
        inv_w[i] = screen.inv_w;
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
        const bool needs_clipper = (any & Corner::needs_clipper) != 0;
        const float area = doubled_area(corners[0], corners[1], corners[2]);
        const bool facing = (area > 0 && in.keep_positive) || (area < 0 && in.keep_negative);
        if (in.corners_each == 2 || needs_clipper || facing) {
            append(out, kept.count, i);
            kept.any_needs_clipper |= needs_clipper;
        }
    }
    return kept;
}

template <class Math>
constexpr MeshKernels table = {
    .project_corners = project_corners<Math>,
    .keep_primitives = keep_primitives,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(MeshKernels)
