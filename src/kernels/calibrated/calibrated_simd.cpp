// The loops that take points through a real lens.
#include "kernels/calibrated/simd_lens.hpp"
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_project_loop.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

constexpr unsigned all_lanes = (1U << width) - 1;

template <class Math>
FRUSTA_INLINE Quad in_camera_frame(const CameraFrame& frame, const Quad& p) {
    return times_rows<Math>(frame.rows, p.x - Floats(frame.origin[0]),
                            p.y - Floats(frame.origin[1]), p.z - Floats(frame.origin[2]));
}

FRUSTA_INLINE Mask in_window(const LensWindow& window, const Planar& pixel) {
    return ((Floats(window.left) <= pixel.x) & (pixel.x <= Floats(window.right))) &
           ((Floats(window.top) <= pixel.y) & (pixel.y <= Floats(window.bottom)));
}

FRUSTA_INLINE Ints flags_of(const PreparedLens& lens, const IdealPoints& imaged,
                            const Planar& pixel, Mask in_field) {
    const LensWindow& window = lens.window;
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
        Quad p = in_camera_frame<Math>(frame, reader.read(batch));
        IdealPoints imaged = ideal_points_of_any<Math>(lens, p);
        const Planar& ideal = imaged.ideal.point;
        auto [pixel, has_pixel] = pixel_of_ideal<Math>(lens, ideal, lens.warp.field.outer);
        Mask in_reach = squared_length<Math>(ideal) < Floats(lens.window.reach);
        Mask in_field =
            (imaged.ideal.exist & has_pixel) & (in_reach | ~in_window(lens.window, pixel));
        Floats depth = xsimd::select(imaged.valid, imaged.depth, quiet_nans());
        batch.store(out.x, xsimd::select(in_field, pixel.x, Floats(lens.no_pixel)));
        batch.store(out.y, xsimd::select(in_field, pixel.y, Floats(lens.no_pixel)));
        batch.store(out.depth, depth);
        if (out.inv_w != nullptr) {
            batch.store(out.inv_w, Isa::divide(Floats(1.0f), depth));
        }
        if (out.flags != nullptr) {
            Ints flags = flags_of(lens, imaged, pixel, in_field);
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
    const float least_z = slope > 0 ? 0 : -clip_limit;
    Floats apex(slope < all_round_slope ? -clip_limit : 0);
    std::size_t kept = 0;
    const auto sift = [&](auto batch) {
        reader.prefetch_after(batch.first);
        Quad world = reader.read(batch);
        // In a scan, most batches are wholly out of view, and half of them need only z to tell.
        if (Isa::bits(in_camera_frame<Math>(frame, world).z < Floats(least_z)) == all_lanes) {
            return;
        }
        Quad p = in_camera_frame<Math>(frame, world);
        Floats aside = xsimd::max(xsimd::abs(p.x), xsimd::abs(p.y));
        const unsigned chosen =
            batch.live(Isa::bits(Math::mul_add(Floats(slope), aside, apex) <= p.z));
        if (chosen == 0) {
            return;
        }
        // No more are kept than were read, so a whole register always fits.
        const auto keep = [&](auto packed) {
            packed(p.x).store_unaligned(out.x + kept);
            packed(p.y).store_unaligned(out.y + kept);
            packed(p.z).store_unaligned(out.z + kept);
            packed(numbers_of(batch, first_number))
                .store_unaligned(reinterpret_cast<float*>(out.index) + kept);
        };
        if (chosen == all_lanes) {
            keep([](Floats values) { return values; });
        } else {
            Isa::Selection selection(chosen);
            keep([&](Floats values) { return selection.compress(values); });
        }
        kept += Isa::count_bits(chosen);
    };
    for_each_batch(count, sift);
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

/// Replaces the candidates' x, y and z by their ideal points and depths. One that cannot be seen is
/// put beyond any field.
template <class Math, LensPath path>
FRUSTA_KERNEL void make_ideal(const PreparedLens& lens, LensCandidates& points, std::size_t count,
                              const Interleaved& upcoming) {
    constexpr float beyond_any_field = 0x1p13f;
    PlanarReader reader(Arrays{points.x, points.y, points.z, nullptr});
    Interleaved next = upcoming;
    Floats nearest(lens.nearest);
    Floats farthest(lens.farthest);
    for (Whole batch{0}; batch.first < count; batch.first += width) {
        prefetch_rows(next.first, next.stride, batch.first);
        IdealPoints made = ideal_points<Math, path>(lens, reader.read(batch));
        Mask alive = made.ideal.exist & (nearest <= made.range) & (made.range <= farthest);
        batch.store(points.x, xsimd::select(alive, made.ideal.point.x, Floats(beyond_any_field)));
        batch.store(points.y, made.ideal.point.y);
        batch.store(points.z, made.depth);
    }
}

template <class Math>
FRUSTA_KERNEL std::size_t keep_ideal(const PreparedLens& lens, const LensCandidates& in,
                                     std::size_t count, const SeenArrays& arrays) {
    SeenArrays out = arrays;
    Compactor compactor(out.room);
    for (Whole batch{0}; batch.first < count; batch.first += width) {
        MaybePlanar pixel =
            pixel_of_ideal<Math>(lens, {batch.load(in.x), batch.load(in.y)}, lens.window.reach);
        Mask seen = pixel.exist & in_window(lens.window, pixel.point);
        const auto fill = [&](auto append) {
            auto put = [&](float* array, Floats values) {
                if (array != nullptr) {
                    prefetch(array + compactor.kept(), LensCandidates::most * sizeof(float));
                    append(array, values);
                }
            };
            put(out.x, pixel.point.x);
            put(out.y, pixel.point.y);
            put(out.depth, batch.load(in.z));
            put(reinterpret_cast<float*>(out.index),
                batch.load(reinterpret_cast<const float*>(in.index)));
            if (out.inv_depth != nullptr) {
                append(out.inv_depth, Isa::divide(Floats(1.0f), or_one(seen, batch.load(in.z))));
            }
        };
        compactor.add(Isa::bits(seen), fill);
    }
    return compactor.kept();
}

/// In two loops, because each point's steps wait for one another, and a CPU can overlap more turns
/// of a short loop than of a long one.
template <class Math>
std::size_t keep_visible(const PreparedLens& lens, LensCandidates& points, std::size_t count,
                         const Interleaved& upcoming, const SeenArrays& out) {
    // The last batch is filled with points at the camera itself, which no lens sees.
    Whole spare{count};
    spare.store(points.x, Floats(0.0f));
    spare.store(points.y, Floats(0.0f));
    spare.store(points.z, Floats(0.0f));
    store_ints(spare, points.index, Ints(0));
    if (lens.family == LensFamily::pinhole) {
        make_ideal<Math, LensPath::pinhole>(lens, points, count, upcoming);
    } else if (lens.family == LensFamily::fisheye) {
        make_ideal<Math, LensPath::fisheye>(lens, points, count, upcoming);
    } else {
        make_ideal<Math, LensPath::other>(lens, points, count, upcoming);
    }
    return keep_ideal<Math>(lens, points, count, out);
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
