// Batches of points through a real lens, by the steps of reference.cpp.
#include "kernels/calibrated/simd_warp.hpp"
#include "kernels/calibrated/table.hpp"
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_project_loop.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
FRUSTA_INLINE Quad in_camera_frame(const CameraFrame& frame, const Quad& p) {
    return times_rows<Math>(frame.rows, p.x - Floats(frame.origin[0]),
                            p.y - Floats(frame.origin[1]), p.z - Floats(frame.origin[2]));
}

FRUSTA_INLINE MaybePlanar through_pinhole(const Quad& p, Floats aside) {
    Mask ahead = (Floats(smallest_w) <= p.z) & (Floats(least_lens_slope) * aside <= p.z);
    Floats inv_z = or_zero(ahead, Isa::divide(Floats(1.0f), or_one(ahead, p.z)));
    return {{p.x * inv_z, p.y * inv_z}, ahead};
}

template <class Math>
FRUSTA_INLINE MaybePlanar through_fisheye(const Quad& p, Floats square, Mask lanes) {
    Mask exist = lanes & ((Floats(0.0f) < p.z) | (Floats(least_rear_square) <= square));
    Floats aside = Isa::sqrt(square);
    Floats along = xsimd::abs(p.z);
    Mask sideways = along < aside;
    Floats inv_larger = Isa::divide(Floats(1.0f), or_one(exist, xsimd::max(aside, along)));
    Floats ratio = xsimd::select(sideways, p.z, aside) * inv_larger;
    Floats series = horner<Math>(arctangent_terms, ratio * ratio);
    Floats angle_per_aside =
        xsimd::select(sideways, Math::mul_add(-ratio, series, Floats(half_turn / 2)), series) *
        inv_larger;
    Mask rear = exist & (p.z <= -aside);
    if (any_lane(rear)) {
        Floats angle = Math::mul_add(-ratio, series, Floats(half_turn));
        angle_per_aside =
            xsimd::select(rear, Isa::divide(angle, or_one(rear, aside)), angle_per_aside);
    }
    return {{p.x * angle_per_aside, p.y * angle_per_aside}, exist};
}

template <class Math>
FRUSTA_INLINE MaybePlanar pixel_of_ideal(const PreparedLens& lens, const MaybePlanar& ideal,
                                         Floats square, float limit) {
    Mask exist = ideal.exist & (square < Floats(limit));
    Planar p = ideal.point;
    if (lens.warp.bends) {
        WarpAt<Math> warp(lens.warp, p, or_zero(exist, square));
        exist = warp.in_field(exist);
        p = warp.warped();
    }
    if (lens.tilted) [[unlikely]] {
        const SensorTilt& tilt = lens.tilt;
        Floats w =
            Math::mul_add(Floats(tilt.wx), p.x, Math::mul_add(Floats(tilt.wy), p.y, Floats(1.0f)));
        exist = exist & (Floats(least_tilt_divisor) < w);
        Floats inv_w = Isa::divide(Floats(1.0f), or_one(exist, w));
        p = {Floats(tilt.xx) * p.x * inv_w,
             Math::mul_add(Floats(tilt.yx), p.x, Floats(tilt.yy) * p.y) * inv_w};
    }
    return {{Math::mul_add(Floats(lens.fx), p.x,
                           Math::mul_add(Floats(lens.skew), p.y, Floats(lens.cx))),
             Math::mul_add(Floats(lens.fy), p.y, Floats(lens.cy))},
            exist};
}

struct Imaged {
    MaybePlanar pixel;
    Floats depth;
    Floats range;  ///< What the near and far limits apply to.
    Floats square; ///< The squared radius in the ideal plane.
    Mask valid;
};

/// Points have no pixel from the squared radius `limit` on, which is at most the field's.
template <class Math>
FRUSTA_INLINE Imaged image_of(const PreparedLens& lens, Quad p, float limit) {
    Floats aside = xsimd::abs(p.x) + xsimd::abs(p.y);
    Floats magnitude = aside + xsimd::abs(p.z);
    Mask valid = magnitude < Floats(clip_limit);
    if (any_lane(~valid)) [[unlikely]] {
        p = {or_zero(valid, p.x), or_zero(valid, p.y), or_zero(valid, p.z), p.w};
        magnitude = or_zero(valid, magnitude);
    }
    Floats distance = magnitude; // As good as any, where no limit applies to it.
    MaybePlanar ideal = {{p.x, p.y}, valid};
    if (lens.fisheye || lens.needs_distance) {
        Ints exponent = as_ints(magnitude) & Ints(0x7F800000);
        Floats shrink = as_floats(Ints(0x7F000000) - exponent);
        Quad small = {p.x * shrink, p.y * shrink, p.z * shrink, p.w};
        Floats square = squared_length<Math>({small.x, small.y});
        if (lens.needs_distance) {
            distance = Isa::sqrt(Math::mul_add(small.z, small.z, square)) * as_floats(exponent);
        }
        if (lens.fisheye) {
            ideal = through_fisheye<Math>(small, square, Floats(smallest_w) <= magnitude);
        }
    }
    if (!lens.fisheye) {
        ideal = through_pinhole(p, aside);
    }
    Floats square = squared_length<Math>(ideal.point);
    return {pixel_of_ideal<Math>(lens, ideal, square, limit),
            lens.depth_is_distance ? distance : p.z, lens.fisheye ? distance : p.z, square, valid};
}

FRUSTA_INLINE Mask in_window(const LensWindow& window, const Planar& pixel) {
    return ((Floats(window.left) <= pixel.x) & (pixel.x <= Floats(window.right))) &
           ((Floats(window.top) <= pixel.y) & (pixel.y <= Floats(window.bottom)));
}

FRUSTA_INLINE Ints flags_of(const PreparedLens& lens, const Imaged& imaged, Mask in_field) {
    const LensWindow& window = lens.window;
    const Planar& pixel = imaged.pixel.point;
    Ints flags(0);
    flags = Isa::add_flag<flag::left>(flags, in_field & (pixel.x < Floats(window.left)));
    flags = Isa::add_flag<flag::right>(flags, in_field & (Floats(window.right) < pixel.x));
    flags = Isa::add_flag<flag::bottom>(flags, in_field & (Floats(window.bottom) < pixel.y));
    flags = Isa::add_flag<flag::top>(flags, in_field & (pixel.y < Floats(window.top)));
    flags = Isa::add_flag<flag::too_near>(flags, in_field & (imaged.range < Floats(lens.nearest)));
    flags = Isa::add_flag<flag::too_far>(flags, in_field & (Floats(lens.farthest) < imaged.range));
    flags = Isa::add_flag<flag::behind>(flags, ~in_field);
    return Isa::finish_flags(flags, imaged.valid);
}

template <class Math>
FRUSTA_KERNEL Summary project(const CameraFrame& frame, const PreparedLens& lens, const Arrays& in,
                              std::size_t count, const ScreenArrays& arrays) {
    PlanarReader reader(in);
    ScreenArrays out = arrays;
    FlagTally tally;
    for_each_batch(count, [&](auto batch) {
        Imaged imaged = image_of<Math>(lens, in_camera_frame<Math>(frame, reader.read(batch)),
                                       lens.warp.field.outer);
        const Planar& pixel = imaged.pixel.point;
        Mask in_field = imaged.pixel.exist & ((imaged.square < Floats(lens.window.reach)) |
                                              ~in_window(lens.window, pixel));
        Floats depth = xsimd::select(imaged.valid, imaged.depth, quiet_nans());
        batch.store(out.x, xsimd::select(in_field, pixel.x, Floats(lens.no_pixel)));
        batch.store(out.y, xsimd::select(in_field, pixel.y, Floats(lens.no_pixel)));
        batch.store(out.depth, depth);
        if (out.inv_w != nullptr) {
            batch.store(out.inv_w, Isa::divide(Floats(1.0f), depth));
        }
        if (out.flags != nullptr) {
            Ints flags = flags_of(lens, imaged, in_field);
            batch.store_bytes(out.flags, flags);
            tally.add(batch, flags);
        }
    });
    return out.flags != nullptr ? tally.summary() : Summary{0xFF, 0};
}

template <class Math, class Reader, class In>
FRUSTA_KERNEL std::size_t candidates_loop(const CameraFrame& shared_frame, float slope,
                                          const In& in, const LensBlock& block,
                                          LensCandidates& out) {
    // Copies, because the compiler must assume that the stores change the originals.
    Reader reader(in);
    CameraFrame frame = shared_frame;
    const std::size_t count = block.count;
    const std::uint32_t first_number = block.first;
    std::size_t kept = 0;
    const auto sift = [&](auto batch) {
        reader.prefetch_after(batch.first);
        Quad p = in_camera_frame<Math>(frame, reader.read(batch));
        Floats aside = xsimd::max(xsimd::abs(p.x), xsimd::abs(p.y));
        const unsigned chosen = batch.live(Isa::bits(Floats(slope) * aside <= p.z));
        if (chosen == 0) { // In a scan, most batches are wholly out of view.
            return;
        }
        // No more are kept than were read, so a whole register always fits.
        Isa::Selection selection(chosen);
        selection.compress(p.x).store_unaligned(out.x + kept);
        selection.compress(p.y).store_unaligned(out.y + kept);
        selection.compress(p.z).store_unaligned(out.z + kept);
        selection.compress(numbers_of(batch, first_number))
            .store_unaligned(reinterpret_cast<float*>(out.index) + kept);
        kept += Isa::count_bits(chosen);
    };
    const std::size_t whole = whole_batches_of(count, block.more_follow ? 0 : Reader::slack);
    for (std::size_t first = 0; first < whole; first += width) {
        sift(Whole{first});
    }
    for_each_partial(whole, count, sift);
    return kept;
}

template <class Math>
std::size_t find_interleaved_candidates(const CameraFrame& frame, float slope,
                                        const Interleaved& in, const LensBlock& block,
                                        LensCandidates& out) {
    return with_interleaved_reader(in, [&]<class Reader>(const Reader&) {
        return candidates_loop<Math, Reader>(frame, slope, in, block, out);
    });
}

template <class Math>
FRUSTA_KERNEL std::size_t keep_visible(const PreparedLens& lens, const LensCandidates& in,
                                       std::size_t count, const SeenArrays& arrays) {
    PlanarReader reader({in.x, in.y, in.z, nullptr});
    SeenArrays out = arrays;
    Compactor compactor(out.room);
    for_each_batch(count, [&](auto batch) {
        Imaged imaged = image_of<Math>(lens, reader.read(batch), lens.window.reach);
        Mask in_range =
            (Floats(lens.nearest) <= imaged.range) & (imaged.range <= Floats(lens.farthest));
        Mask seen = (imaged.pixel.exist & in_range) & in_window(lens.window, imaged.pixel.point);
        compactor.add(batch.live(Isa::bits(seen)), [&](auto append) {
            auto put = [&](float* array, Floats values) {
                if (array != nullptr) {
                    append(array, values);
                }
            };
            put(out.x, imaged.pixel.point.x);
            put(out.y, imaged.pixel.point.y);
            put(out.depth, imaged.depth);
            put(reinterpret_cast<float*>(out.index),
                batch.load(reinterpret_cast<const float*>(in.index)));
            if (out.inv_depth != nullptr) {
                append(out.inv_depth, Isa::divide(Floats(1.0f), or_one(seen, imaged.depth)));
            }
        });
    });
    return compactor.kept();
}

template <class Math>
constexpr CalibratedKernels table = {
    .project = project<Math>,
    .find_candidates = candidates_loop<Math, PlanarReader, Arrays>,
    .find_interleaved_candidates = find_interleaved_candidates<Math>,
    .keep_visible = keep_visible<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(CalibratedKernels)
