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
    const unsigned clamp_flags = bounds.depth_clamp ? Corner::depth_flags : 0;
    const unsigned beyond_band = flags_of(projection, clip, bounds.guard_band) & ~clamp_flags;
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
        if (const auto [x, y, z] = position; !bounds.depth_clamp) {
            below_depth = below_depth && is_surely_negative(bounds.depth_planes[0], x, y, z);
            above_depth = above_depth && is_surely_negative(bounds.depth_planes[1], x, y, z);
        }
    }
    return (clip.x < -reach ? flag::left : 0U) | (clip.x > reach ? flag::right : 0U) |
           (clip.y < -reach ? flag::bottom : 0U) | (clip.y > reach ? flag::top : 0U) |
           (below_depth ? flag::too_near : 0U) | (above_depth ? flag::too_far : 0U) |
           (beyond_band != 0 ? Corner::needs_clipper : 0U);
}

/// Vertex `from` of `in`, to element `to` of `out`.
template <class Math>
void project_corner(const Projection& projection, const ClipBounds& bounds, const Arrays& in,
                    std::size_t from, const CornerMemory& out, std::size_t to) {
    const Clip clip = clip_at<Math>(projection, in, from);
    const Screen screen = to_screen<Math>(projection, clip);
    const std::uint32_t flags = corner_flags<Math>(projection, bounds, clip, in, from);
    if (out.depth != nullptr) {
        const bool clamped = bounds.depth_clamp && (clip.z < 0 || clip.z > clip.w);
        out.depth[to] =
            clamped ? to_window<Math>(projection, 2, clip.z < 0 ? 0.0f : 1.0f) : screen.depth;
    }
    if (out.layout == CornerLayout::table) {
        write(out.table, to, Corner{screen.x, screen.y, flags, screen.inv_w});
    } else {
        out.x[to] = screen.x;
        out.y[to] = screen.y;
        out.flags[to] = flags;
        out.inv_w[to] = screen.inv_w;
    }
}

template <class Math>
void fill_table(const Projection& projection, const ClipBounds& bounds, const Arrays& in,
                std::size_t count, const CornerMemory& out) {
    for (std::size_t i = 0; i < count; ++i) {
        project_corner<Math>(projection, bounds, in, i, out, i);
    }
}

template <class Math>
void fill_columns(const Projection& projection, const ClipBounds& bounds,
                  const ScatteredCorners& in, const CornerMemory& out) {
    for (std::size_t i = 0; i < in.count * in.corners_each; ++i) {
        const std::size_t to = i % in.corners_each * out.rows + i / in.corners_each;
        if (in.places == nullptr) {
            project_corner<Math>(projection, bounds, in.vertices, to, out, to);
            continue;
        }
        const std::size_t vertex = in.places[i];
        const auto at = [&](const float* first) {
            return read<float>(reinterpret_cast<const std::byte*>(first) + vertex * in.stride);
        };
        const float p[] = {at(in.vertices.x), at(in.vertices.y), at(in.vertices.z)};
        project_corner<Math>(projection, bounds, {p, p + 1, p + 2, nullptr}, 0, out, to);
    }
}

/// Stops when it has kept `most` and would keep another.
UncutRun cull(const Primitives& in, std::size_t first, KeptSigns signs, const KeptList& list,
              const SetupArrays& out, std::size_t most) {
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
        if ((all & ~std::uint32_t{in.clamp_flags}) != 0 || (any & flag::invalid) != 0) {
            continue;
        }
        if ((any & Corner::needs_clipper) != 0 || ((any ^ all) & in.clamp_flags) != 0) {
            return {i, kept};
        }
        const float area = doubled_area(corners[0], corners[1], corners[2]);
        const bool facing = (area > 0 && signs.positive) || (area < 0 && signs.negative);
        if (in.corners_each == 3 && !facing) {
            continue;
        }
        if (kept == most) {
            return {i, kept};
        }
        const auto put = [&](float* array, std::size_t start, float value) {
            if (array != nullptr) {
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

UncutRun set_up_uncut(const Primitives& in, std::size_t first, KeptSigns signs,
                      const KeptList& list, const SetupArrays& out) {
    return cull(in, first, signs, list, out, list.room);
}

UncutRun keep_uncut(const Primitives& in, std::size_t first, KeptSigns signs,
                    const KeptList& list) {
    return cull(in, first, signs, list, {}, SIZE_MAX);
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
    .fill_table = fill_table<Math>,
    .fill_columns = fill_columns<Math>,
    .keep_uncut = keep_uncut,
    .set_up_uncut = set_up_uncut,
    .keep_passing_over = keep_passing_over,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(MeshKernels)
