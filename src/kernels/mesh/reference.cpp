// Reference culling of triangles and lines.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/mesh/reference_corners.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail::reference {
namespace {

IndexSpan span_of(const IndexArray& indices, std::size_t count, bool restart) {
    const std::uint64_t largest = (std::uint64_t{1} << 8 * indices.width) - 1;
    IndexSpan span = {largest, 0};
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t index = index_at(indices, i);
        if (!restart || index != largest) {
            span = {std::min(span.lowest, index), std::max(span.end, index + 1)};
        }
    }
    return span;
}

bool is_surely_negative(const float* row, float x, float y, float z) {
    const float terms[] = {row[0] * x, row[1] * y, row[2] * z, row[3]};
    const float size =
        (std::abs(terms[0]) + std::abs(terms[1])) + (std::abs(terms[2]) + std::abs(terms[3]));
    return (terms[0] + terms[1]) + (terms[2] + terms[3]) <
           -(size * ClipBounds::doubt + ClipBounds::least_doubt);
}

template <class Math>
std::uint32_t corner_flags(const Projection& projection, const ClipBounds& bounds, const Clip& clip,
                           const Arrays& in, std::size_t i) {
    const std::uint8_t beyond_band = flags_of(projection, clip, bounds.guard_band);
    if (beyond_band == flag::invalid) {
        return flag::invalid;
    }
    float reach = clip.w;
    bool below_depth = clip.z < 0;
    bool above_depth = clip.z > clip.w;
    // Doubles arrive in clip space, and narrowing them cannot have crossed a plane.
    if (beyond_band != 0 && in.w == nullptr) {
        const float position[] = {in.x[i], in.y[i], in.z[i]};
        float doubt = bounds.side_doubt[3];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            doubt = Math::mul_add(bounds.side_doubt[axis], std::abs(position[axis]), doubt);
        }
        reach += doubt;
        const auto [x, y, z] = position;
        below_depth = below_depth && is_surely_negative(bounds.depth_planes[0], x, y, z);
        above_depth = above_depth && is_surely_negative(bounds.depth_planes[1], x, y, z);
    }
    return (clip.x < -reach ? flag::left : 0U) | (clip.x > reach ? flag::right : 0U) |
           (clip.y < -reach ? flag::bottom : 0U) | (clip.y > reach ? flag::top : 0U) |
           (below_depth ? flag::too_near : 0U) | (above_depth ? flag::too_far : 0U) |
           (beyond_band != 0 ? Corner::needs_clipper : 0U);
}

template <class Math>
void project_corners(const Projection& projection, const ClipBounds& bounds, const Arrays& in,
                     std::size_t count, const CornerMemory& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        const Screen screen = to_screen<Math>(projection, clip);
        const std::uint32_t flags = corner_flags<Math>(projection, bounds, clip, in, i);
        if (out.depth != nullptr) {
            out.depth[i] = screen.depth;
        }
        if (out.layout == CornerLayout::table) {
            write(out.table, i, Corner{screen.x, screen.y, flags, screen.inv_w});
        } else {
            out.x[i] = screen.x;
            out.y[i] = screen.y;
            out.flags[i] = flags;
            out.inv_w[i] = screen.inv_w;
        }
    }
}

UncutRun set_up_uncut(const Primitives& in, std::size_t first, KeptSigns signs,
                      const KeptList& list, const SetupArrays& out) {
    std::size_t kept = 0;
    for (std::size_t i = first; i < in.count; ++i) {
        Corner corners[3] = {};
        std::uint32_t any = 0;
        std::uint32_t all = Corner::plane_flags;
        for (std::size_t c = 0; c < in.corners_each; ++c) {
            corners[c] = corner_of(in, i, c);
            any |= corners[c].flags;
            all &= corners[c].flags;
        }
        if (all != 0 || (any & flag::invalid) != 0) {
            continue;
        }
        if ((any & Corner::needs_clipper) != 0) {
            return {i, kept};
        }
        const float area = doubled_area(corners[0], corners[1], corners[2]);
        const bool facing = (area > 0 && signs.positive) || (area < 0 && signs.negative);
        if (in.corners_each == 3 && !facing) {
            continue;
        }
        const auto put = [&](float* array, std::size_t start, float value) {
            if (array != nullptr && kept < list.room) {
                array[start + kept] = value;
            }
        };
        for (std::size_t c = 0; c < in.corners_each; ++c) {
            put(out.corners[c].x, out.first, corners[c].x);
            put(out.corners[c].y, out.first, corners[c].y);
            put(out.corners[c].depth, out.first,
                out.corners[c].depth != nullptr ? depth_of(in, i, c) : 0);
            put(out.corners[c].inv_w, out.first, corners[c].inv_w);
        }
        put(out.doubled_area, 0, area);
        append(list, kept, i);
    }
    return {in.count, kept};
}

UncutRun keep_uncut(const Primitives& in, std::size_t first, KeptSigns signs,
                    const KeptList& list) {
    return set_up_uncut(in, first, signs, list, {});
}

UncutRun keep_passing_over(const Primitives& in, std::size_t first, KeptSigns signs,
                           const KeptList& list, PassedOver* passed) {
    const UncutRun run = keep_uncut(in, first, signs, list);
    if (run.end == in.count) {
        return run;
    }
    passed->triangles[passed->count] = static_cast<std::uint32_t>(run.end);
    passed->kept_before[passed->count++] = static_cast<std::uint32_t>(run.kept);
    return {run.end + 1, run.kept};
}

template <class Math>
constexpr MeshKernels table = {
    .span_of = span_of,
    .project_corners = project_corners<Math>,
    .keep_uncut = keep_uncut,
    .set_up_uncut = set_up_uncut,
    .keep_passing_over = keep_passing_over,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(MeshKernels)
