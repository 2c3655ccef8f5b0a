// Reference projection, transformation and compaction of points.
#pragma once

#include "kernels/reference/memory.hpp"
#include "kernels/reference/vertex.hpp"

namespace frusta::kernels::reference {

/// `step` is the number of floats from one x to the next in the output.
template <class Math, class ClipAt>
Summary project_all(const Projection& projection, ClipAt clip_of, std::size_t count,
                    const ScreenArrays& out, std::size_t step = 1) {
    Summary summary;
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_of(i);
        const Screen screen = to_screen<Math>(projection, clip);
        out.x[i * step] = screen.x;
        out.y[i * step] = screen.y;
        out.depth[i * step] = screen.depth;
        if (out.inv_w != nullptr) {
            out.inv_w[i] = screen.inv_w;
        }
        if (out.flags != nullptr) {
            out.flags[i] = flags_of(projection, clip);
            summary = merge(summary, {out.flags[i], out.flags[i]});
        }
    }
    return out.flags != nullptr ? summary : Summary::unknown();
}

template <class Math>
auto interleaved(const Projection& projection, const Interleaved& in) {
    return [&projection, in](std::size_t i) {
        const std::byte* vertex = in.first + i * in.stride;
        return to_clip<Math>(projection, read<float>(vertex, 0), read<float>(vertex, 1),
                             read<float>(vertex, 2));
    };
}

template <class Math>
Summary project(const Projection& projection, const Arrays& in, std::size_t count,
                const ScreenArrays& out) {
    const auto planar = [&](std::size_t i) { return clip_at<Math>(projection, in, i); };
    return project_all<Math>(projection, planar, count, out);
}

template <class Math>
Summary project_interleaved(const Projection& projection, const Interleaved& in, std::size_t count,
                            const ScreenArrays& out) {
    return project_all<Math>(projection, interleaved<Math>(projection, in), count, out);
}

template <class Math>
Summary project_packed(const Projection& projection, const Interleaved& in, std::size_t count,
                       const ScreenArrays& out) {
    return project_all<Math>(projection, interleaved<Math>(projection, in), count, out, 3);
}

template <class Math>
Summary project_instances(const Projection& projection, const Instances& in, std::size_t count,
                          const ScreenArrays& out) {
    const auto clip_of = [&](std::size_t i) {
        const std::size_t instance = in.first + i / in.mesh->vertices;
        const std::size_t vertex = i % in.mesh->vertices;
        Projection own = projection;
        for (std::size_t k = 0; k < 16; ++k) {
            own.rows[k / 4][k % 4] = in.matrices->rows[k / 4][k % 4][instance];
        }
        own.z_per_w = in.matrices->z_per_w[instance];
        const auto& planes = in.mesh->planes;
        return to_clip<Math>(own, planes[0][vertex], planes[1][vertex], planes[2][vertex]);
    };
    return project_all<Math>(projection, clip_of, count, out);
}

inline void summarize(const std::uint8_t* flags, std::size_t length, std::size_t count,
                      Summary* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = {};
        for (std::size_t k = i * length; k < (i + 1) * length; ++k) {
            out[i] = merge(out[i], {flags[k], flags[k]});
        }
    }
}

template <class Math>
void to_clip_all(const Projection& projection, const Arrays& in, std::size_t count,
                 const OutputArrays& out, bool /*streaming*/) {
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        out.x[i] = clip.x;
        out.y[i] = clip.y;
        out.z[i] = clip.z;
        if (out.w != nullptr) {
            out.w[i] = clip.w;
        }
    }
}

template <class Math>
void normalize(const OutputArrays& vectors, std::size_t count) {
    const auto squared = [](float x, float y, float z) {
        return Math::mul_add(z, z, Math::mul_add(y, y, x * x));
    };
    for (std::size_t i = 0; i < count; ++i) {
        const float rough = squared(vectors.x[i], vectors.y[i], vectors.z[i]);
        const float factor =
            rough < 1 / extreme_square ? rescale : (rough > extreme_square ? 1 / rescale : 1);
        const float x = vectors.x[i] * factor;
        const float y = vectors.y[i] * factor;
        const float z = vectors.z[i] * factor;
        const float length = std::sqrt(squared(x, y, z));
        const float inverse = length == 0 ? 0 : 1 / length;
        vectors.x[i] = x * inverse;
        vectors.y[i] = y * inverse;
        vectors.z[i] = z * inverse;
    }
}

template <class Math>
std::size_t keep_visible(const Projection& projection, Reach reach, const Arrays& in,
                         const Numbering& numbering, std::size_t count, const VisibleArrays& out) {
    std::size_t kept = 0;
    const auto put = [&](auto* array, auto value) {
        if (array != nullptr) {
            array[kept] = value;
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        if (flags_of(projection, clip, reach) != 0) {
            continue;
        }
        const Screen screen = to_screen<Math>(projection, clip);
        put(out.x, screen.x);
        put(out.y, screen.y);
        put(out.depth, screen.depth);
        put(out.inv_w, screen.inv_w);
        put(out.index, numbering.list != nullptr ? numbering.list[i]
                                                 : numbering.first + static_cast<std::uint32_t>(i));
        ++kept;
    }
    return kept;
}

template <class Math>
std::size_t count_visible(const Projection& projection, Reach reach, const Arrays& in,
                          std::size_t count) {
    return keep_visible<Math>(projection, reach, in, {}, count, {});
}

} // namespace frusta::kernels::reference
