// The layout sweep's loops that test against the view.
#include "peers/compaction.hpp"
#include "peers/triangle_loop.hpp"
#include "typed_loop.hpp"

namespace bench {
namespace {

/// Lists each i from `first` on for which `test(i)` is 1, and returns how many.
template <class Test>
[[gnu::noinline, gnu::flatten]] std::size_t list_passing(const Test& shared_test, std::size_t first,
                                                         std::size_t count, std::uint32_t* list) {
    const Test test = shared_test;
    alignas(64) std::uint32_t marks[marked_block];
    std::size_t kept = 0;
    for (const std::size_t end = first + count; first < end; first += marked_block) {
        const std::size_t block = std::min(marked_block, end - first);
        for (std::size_t i = 0; i < block; ++i) {
            marks[i] = test(first + i);
        }
        kept += list_marked(marks, first, block, list + kept);
    }
    return kept;
}

std::uint32_t* as_indices(float* words) {
    return reinterpret_cast<std::uint32_t*>(words);
}

/// Lists a block's visible points, and copies them to `staged`.
template <class Read, class Real>
[[gnu::noinline]] std::size_t stage_visible(const LayoutJob& job, std::size_t first,
                                            std::uint32_t* list,
                                            Real (*staged)[marked_block + 16]) {
    const Read read = {job.in};
    const auto test = [read, to_clip = matrix_for<Read>(job.to_clip)](std::size_t i) {
        const Words clip = to_clip(read, i);
        return is_visible({clip.at[0], clip.at[1], clip.at[2], clip.at[3], 0, 0, 0});
    };
    const std::size_t kept =
        list_passing(test, first, std::min(marked_block, job.count - first), list);
    for (std::size_t i = 0; i < kept; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            staged[axis][i] = read(list[i], axis);
        }
    }
    return kept;
}

/// Two passes: tests a block, and projects only the survivors. The fourth word is the index.
struct VisibleLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        using Real = typename Read::Real;
        using Staged = Reader<std::is_same_v<Real, double> ? Scalar::float64 : Scalar::float32, 1>;
        constexpr OutputShape shape = shape_of(Out, 4);
        const Divide<Real> divide = {matrix_for<Read>(job.matrix)};
        alignas(64) Real staged[3][marked_block + 16];
        alignas(64) std::uint32_t list[marked_block];
        const Staged survivors = {{{staged[0], staged[1], staged[2]}, nullptr}};
        std::size_t total = 0;
        for (std::size_t first = 0; first < job.count; first += marked_block) {
            const std::size_t kept = stage_visible<Read>(job, first, list, staged);
            write_from<std::min<std::size_t>(shape.words, 3), shape.stride>(job, total, kept,
                                                                            survivors, divide);
            if constexpr (shape.words == 4) {
                std::uint32_t* index = as_indices(job.out[3]) + shape.stride * total;
                for (std::size_t i = 0; i < kept; ++i) {
                    index[shape.stride * i] = list[i];
                }
            }
            total += kept;
        }
        return total;
    }
};

/// The job's planes, for coordinates in units of `step`.
struct SixPlanes {
    float at[6][4] = {};

    SixPlanes(const LayoutJob& job, double step) {
        for (std::size_t i = 0; i < 24; ++i) {
            at[i / 4][i % 4] = job.planes[i / 4][i % 4] * static_cast<float>(i % 4 < 3 ? step : 1);
        }
    }

    /// `reach(plane)` is how far the volume extends from (x, y, z) along that plane's normal.
    template <class Reach>
    std::uint32_t touch(float x, float y, float z, Reach reach) const {
        std::uint32_t inside = 1;
#pragma GCC unroll 6
        for (const float* p : at) {
            inside &=
                static_cast<std::uint32_t>(p[3] + p[0] * x + p[1] * y + p[2] * z >= -reach(p));
        }
        return inside;
    }
};

template <class Read>
Words narrowed(const Read& read, std::size_t i) {
    return {{static_cast<float>(read(i, 0)), static_cast<float>(read(i, 1)),
             static_cast<float>(read(i, 2))}};
}

struct BoxesLoop {
    template <class Read, OutputForm>
    static std::size_t run(const LayoutJob& job) {
        // Sums and differences of corners are twice the centre and the extent.
        const auto test = [planes = SixPlanes(job, Read::step / 2), min = Read{job.in},
                           max = Read{job.max}](std::size_t i) {
            const Words a = narrowed(min, i);
            const Words b = narrowed(max, i);
            const auto reach = [&](const float* p) {
                return std::abs(p[0]) * (b.at[0] - a.at[0]) + std::abs(p[1]) * (b.at[1] - a.at[1]) +
                       std::abs(p[2]) * (b.at[2] - a.at[2]);
            };
            return planes.touch(a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2], reach);
        };
        return list_passing(test, 0, job.count, as_indices(job.out[0]));
    }
};

struct SpheresLoop {
    template <class Read, OutputForm>
    static std::size_t run(const LayoutJob& job) {
        const auto test = [planes = SixPlanes(job, Read::step), read = Read{job.in},
                           radii = job.radii](std::size_t i) {
            const Words c = narrowed(read, i);
            return planes.touch(c.at[0], c.at[1], c.at[2], [&](const float*) { return radii[i]; });
        };
        return list_passing(test, 0, job.count, as_indices(job.out[0]));
    }
};

/// For boxes that lie between the near and far planes.
template <class Read>
struct RectOfBox {
    TypedMatrix<typename Read::Real> matrix;
    Read max;
    float limits[2];

    Words operator()(const Read& min, std::size_t i) const {
        // Not std::min and std::max, whose references keep GCC from vectorising.
        const auto lesser = [](float a, float b) { return a < b ? a : b; };
        const auto greater = [](float a, float b) { return a > b ? a : b; };
        float low[2] = {limits[0], limits[1]};
        float high[2] = {0, 0};
#pragma GCC unroll 8
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto pick = [&](unsigned axis) {
                return (corner >> axis & 1) != 0 ? max(i, axis) : min(i, axis);
            };
            const Words v = matrix.times(pick(0), pick(1), pick(2));
            const float inv_w = 1 / v.at[3];
            for (std::size_t axis = 0; axis < 2; ++axis) {
                low[axis] = lesser(low[axis], v.at[axis] * inv_w);
                high[axis] = greater(high[axis], v.at[axis] * inv_w);
            }
        }
        const float room =
            lesser(lesser(high[0], high[1]), lesser(limits[0] - low[0], limits[1] - low[1]));
        const float seen = room > 0 ? 1 : 0;
        return {{seen * greater(low[0], 0), seen * greater(low[1], 0),
                 seen * lesser(high[0], limits[0]), seen * lesser(high[1], limits[1])}};
    }
};

struct RectsLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        const RectOfBox<Read> rect = {
            matrix_for<Read>(job.matrix), {job.max}, {job.width, job.height}};
        write_from<4, shape_of(Out, 4).stride>(job, 0, job.count, Read{job.in}, rect);
        return job.count;
    }
};

/// As many triangles as vertices.
struct TrianglesLoop {
    template <class Read, OutputForm>
    static std::size_t run(const LayoutJob& job) {
        auto* flags = reinterpret_cast<std::uint8_t*>(job.scratch + 2 * job.count);
        write_with_flags<2, 2, 1, Read>(job, matrix_for<Read>(job.to_clip), job.scratch, flags,
                                        job.count);
        return list_front_faces<false>(job.scratch, flags, job.corners, job.count,
                                       as_indices(job.out[0]));
    }
};

const PeerFamily culling_pairings([](const Registry& registry) {
    add_usual_pairings<VisibleLoop>(registry, LoopKind::visible);
    add_pairings<BoxesLoop, OutputForm::planar>(registry, LoopKind::boxes);
    add_pairings<SpheresLoop, OutputForm::planar>(registry, LoopKind::spheres);
    add_pairings<RectsLoop, OutputForm::planar, OutputForm::packed>(registry, LoopKind::rects);
    add_pairings<TrianglesLoop, OutputForm::planar>(registry, LoopKind::triangles);
});

} // namespace
} // namespace bench
