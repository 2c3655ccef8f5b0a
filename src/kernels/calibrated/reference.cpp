// The life of one point in a real camera. This defines a CalibratedCamera's results.
#include "kernels/calibrated/reference_families.hpp"

#include <limits>
#include <optional>

namespace frusta::detail::reference {
namespace {

template <class Math>
Spatial in_camera_frame(const CameraFrame& frame, float x, float y, float z) {
    return times_rows<Math>(frame.rows,
                            {x - frame.origin[0], y - frame.origin[1], z - frame.origin[2]});
}

/// A point as a power of two times one of moderate size, whose squares neither overflow nor vanish.
struct Rescaled {
    Spatial point;
    float unit;
};

Rescaled rescaled(const Spatial& p, float magnitude) {
    const std::uint32_t exponent = std::bit_cast<std::uint32_t>(magnitude) & 0x7F800000U;
    const auto shrink = std::bit_cast<float>(0x7F000000U - exponent);
    return {{p.x * shrink, p.y * shrink, p.z * shrink}, std::bit_cast<float>(exponent)};
}

template <class Math>
std::optional<Planar> pixel_of_ideal(const PreparedLens& lens, Planar p) {
    if (!is_in_bounds(lens.warp.field, squared_length<Math>(p))) {
        return std::nullopt;
    }
    if (lens.warp.bends) {
        const WarpAt<Math> warp(lens.warp, p);
        if (!warp.is_in_field()) {
            return std::nullopt;
        }
        p = warp.warped();
    }
    if (lens.tilted) {
        const SensorTilt& tilt = lens.tilt;
        const float w = Math::mul_add(tilt.wx, p.x, Math::mul_add(tilt.wy, p.y, 1));
        if (w <= least_tilt_divisor) {
            return std::nullopt;
        }
        const float inv_w = 1 / w;
        p = {tilt.xx * p.x * inv_w, Math::mul_add(tilt.yx, p.x, tilt.yy * p.y) * inv_w};
    }
    if (lens.turned) {
        const auto& [right, down] = lens.turn;
        p = {right[0] * p.x + right[1] * p.y, down[0] * p.x + down[1] * p.y};
    }
    return Planar{Math::mul_add(lens.fx, p.x, Math::mul_add(lens.skew, p.y, lens.cx)),
                  Math::mul_add(lens.fy, p.y, lens.cy)};
}

struct Imaged {
    float x, y, depth;
    std::uint8_t flags;
};

template <class Math>
Imaged image_of(const PreparedLens& lens, const Spatial& p) {
    const float magnitude = (std::abs(p.x) + std::abs(p.y)) + std::abs(p.z);
    if (!(magnitude < clip_limit)) {
        return {lens.no_pixel, lens.no_pixel, std::numeric_limits<float>::quiet_NaN(),
                flag::invalid};
    }
    const auto [small, unit] = rescaled(p, magnitude);
    const float distance =
        std::sqrt(Math::mul_add(small.z, small.z, squared_length<Math>({small.x, small.y}))) * unit;
    const float depth = lens.depth_is_distance ? distance : p.z;
    const Imaged outside_field = {lens.no_pixel, lens.no_pixel, depth, flag::behind};
    if (magnitude < smallest_w) {
        return outside_field;
    }
    const std::optional<Planar> ideal = ideal_point<Math>(lens, p, small);
    const std::optional<Planar> pixel = ideal ? pixel_of_ideal<Math>(lens, *ideal) : std::nullopt;
    if (!pixel) {
        return outside_field;
    }
    const LensWindow& window = lens.window;
    int flags = 0;
    flags |= pixel->x < window.left ? flag::left : 0;
    flags |= pixel->x > window.right ? flag::right : 0;
    flags |= pixel->y > window.bottom ? flag::bottom : 0;
    flags |= pixel->y < window.top ? flag::top : 0;
    if (flags == 0 && squared_length<Math>(*ideal) >= window.reach) {
        return outside_field;
    }
    const float range = lens.wide ? distance : p.z;
    flags |= range < lens.nearest ? flag::too_near : 0;
    flags |= range > lens.farthest ? flag::too_far : 0;
    return {pixel->x, pixel->y, depth, static_cast<std::uint8_t>(flags)};
}

template <class Math>
Summary project(const CameraFrame& frame, const PreparedLens& lens, const Arrays& in,
                std::size_t count, const ScreenArrays& out) {
    Summary summary;
    for (std::size_t i = 0; i < count; ++i) {
        const Imaged imaged =
            image_of<Math>(lens, in_camera_frame<Math>(frame, in.x[i], in.y[i], in.z[i]));
        out.x[i] = imaged.x;
        out.y[i] = imaged.y;
        out.depth[i] = imaged.depth;
        if (out.inv_w != nullptr) {
            out.inv_w[i] = 1 / imaged.depth;
        }
        if (out.flags != nullptr) {
            out.flags[i] = imaged.flags;
            summary = merge(summary, {imaged.flags, imaged.flags});
        }
    }
    return out.flags != nullptr ? summary : Summary::unknown();
}

/// Here every point is a candidate, so that the tests show that the SIMD kernels drop none wrongly.
template <class PointAt>
std::size_t take_every_point(const LensBlock& block, LensCandidates& out, PointAt point_at) {
    for (std::size_t i = 0; i < block.count; ++i) {
        const Spatial p = point_at(i);
        out.x[i] = p.x;
        out.y[i] = p.y;
        out.z[i] = p.z;
        out.index[i] = block.first + static_cast<std::uint32_t>(i);
    }
    return block.count;
}

template <class Math>
std::size_t find_candidates(const CameraFrame& frame, float /*slope*/, const Arrays& in,
                            const LensBlock& block, LensCandidates& out) {
    return take_every_point(block, out, [&](std::size_t i) {
        return in_camera_frame<Math>(frame, in.x[i], in.y[i], in.z[i]);
    });
}

template <class Math>
std::size_t find_interleaved_candidates(const CameraFrame& frame, float /*slope*/,
                                        const Interleaved& in, const LensBlock& block,
                                        LensCandidates& out) {
    return take_every_point(block, out, [&](std::size_t i) {
        const std::byte* vertex = in.first + i * in.stride;
        return in_camera_frame<Math>(frame, read<float>(vertex, 0), read<float>(vertex, 1),
                                     read<float>(vertex, 2));
    });
}

template <class Math>
std::size_t keep_visible(const PreparedLens& lens, LensCandidates& in, std::size_t count,
                         const Interleaved& /*upcoming*/, const SeenArrays& out) {
    std::size_t kept = 0;
    const auto put = [&](auto* array, auto value) {
        if (array != nullptr && kept < out.room) {
            array[kept] = value;
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Imaged imaged = image_of<Math>(lens, {in.x[i], in.y[i], in.z[i]});
        if (imaged.flags != 0) {
            continue;
        }
        put(out.x, imaged.x);
        put(out.y, imaged.y);
        put(out.depth, imaged.depth);
        put(out.index, in.index[i]);
        if (out.inv_depth != nullptr) {
            put(out.inv_depth, 1 / imaged.depth);
        }
        ++kept;
    }
    return kept;
}

template <class Math>
constexpr CalibratedKernels table = {
    .project = project<Math>,
    .find_candidates = find_candidates<Math>,
    .find_interleaved_candidates = find_interleaved_candidates<Math>,
    .keep_visible = keep_visible<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(CalibratedKernels)
