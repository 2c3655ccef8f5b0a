// Vertices, triangles and their rows are taken a register at a time, and then the pixels of a row.
// So small triangles fill the lanes as well as large ones do, and both take the same path.
#include "kernels/raster/simd_chords.hpp"
#include "kernels/raster/simd_fill.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_INLINE Mask has_none_of(Ints flags, std::uint8_t bits) {
    return as_mask((flags & Ints(bits)) == Ints(0));
}

FRUSTA_INLINE Quad placed(const CanvasView& view, const Doubles& px, const Doubles& py,
                          const Doubles& pz) {
    using xsimd::abs;
    const auto times = [&](std::size_t i) {
        const double* row = view.rows[i];
        return px * row[0] + py * row[1] + pz * row[2] + Doubles::spread(row[3]);
    };
    Doubles exact[] = {times(CanvasView::x), times(CanvasView::y), times(CanvasView::value),
                       times(CanvasView::w)};
    Floats x = exact[0].narrow();
    Floats y = exact[1].narrow();
    Floats w = exact[3].narrow();
    Floats after_near = times(CanvasView::after_near).narrow();
    Floats before_far = times(CanvasView::before_far).narrow();
    Mask valid = (abs(x) + abs(y)) + (abs(w) + abs(exact[2].narrow())) +
                     (abs(after_near) + abs(before_far)) <
                 Floats(clip_limit);
    Mask too_near = after_near < Floats(0.0f);
    Mask too_far = before_far < Floats(0.0f);
    Mask needs_cut = (x < Floats(view.uncut.left) * w) | (Floats(view.uncut.right) * w < x) |
                     (y < Floats(view.uncut.top) * w) | (Floats(view.uncut.bottom) * w < y) |
                     too_near | too_far | (w < Floats(RasterLimits::least_divisor));
    Ints flags(0);
    flags = Isa::add_flag<flag::left>(flags, x < Floats(view.around.left) * w);
    flags = Isa::add_flag<flag::right>(flags, Floats(view.around.right) * w < x);
    flags = Isa::add_flag<flag::bottom>(flags, Floats(view.around.bottom) * w < y);
    flags = Isa::add_flag<flag::top>(flags, y < Floats(view.around.top) * w);
    flags = Isa::add_flag<flag::too_near>(flags, too_near);
    flags = Isa::add_flag<flag::too_far>(flags, too_far);
    flags = Isa::add_flag<CanvasVertex::needs_cut>(flags, needs_cut);

    // The least divisor changes only lanes that need a cut.
    Doubles inv_w =
        Doubles::spread(1) / exact[3].max(Doubles::spread(RasterLimits::least_divisor / 2));
    const auto divided = [&](std::size_t row) {
        return xsimd::select(valid & ~needs_cut, (exact[row] * inv_w).narrow(), Floats(0.0f));
    };
    Floats largest(RasterLimits::largest_value);
    return {divided(0), divided(1), xsimd::min(xsimd::max(divided(2), -largest), largest),
            as_floats(Isa::finish_flags(flags, valid))};
}

FRUSTA_KERNEL void place(const CanvasView& view, const FloatsOrDoubles& in, std::size_t count,
                         std::byte* table) {
    for_each_partial(0, count, [&](Partial batch) {
        const bool whole = batch.count == width;
        const auto get = [&](const float* floats, const double* doubles) {
            if (floats != nullptr) {
                return Doubles::widen(load_some(batch, floats));
            }
            return whole ? Doubles::load(Whole{batch.first}, doubles)
                         : Doubles::load(batch, doubles);
        };
        Quad vertices = placed(view, get(in.floats.x, in.doubles.x), get(in.floats.y, in.doubles.y),
                               get(in.floats.z, in.doubles.z));
        std::byte spare[width * sizeof(CanvasVertex)];
        std::byte* const place = table + batch.first * sizeof(CanvasVertex);
        auto* to = reinterpret_cast<float*>(whole ? place : spare);
        Isa::pack_quads(vertices, [&](Floats some) {
            some.store_unaligned(to);
            to += width;
        });
        if (!whole) {
            std::memcpy(place, spare, batch.count * sizeof(CanvasVertex));
        }
    });
}

/// Whether the box of a triangle holds a pixel's centre, or meets a cell.
FRUSTA_INLINE Mask may_cover(const RasterTarget& target, const Quad& a, const Quad& b,
                             const Quad& c) {
    using xsimd::max;
    using xsimd::min;
    const CanvasRect& band = target.band;
    Floats cell(target.samples != nullptr ? 1.0f : 0.0f);
    Floats doubt(target.doubt);
    const auto holds_whole = [](Floats from, Floats to, float low, float high) {
        return xsimd::ceil(max(from, Floats(low))) < min(to, Floats(high));
    };
    return holds_whole(min(min(a.y, b.y), c.y) - cell, max(max(a.y, b.y), c.y), band.top,
                       band.bottom) &
           holds_whole(min(min(a.x, b.x), c.x) - (cell + doubt), max(max(a.x, b.x), c.x) + doubt,
                       band.left, band.right);
}

FRUSTA_KERNEL std::size_t choose(const RasterTarget& given, const TrianglePatch& given_patch,
                                 CanvasTriangles& out, std::uint32_t* to_cut) {
    // Copies, because the compiler must assume that the stores change the originals.
    RasterTarget target = given;
    TrianglePatch patch = given_patch;
    std::size_t count = out.count;
    std::size_t cuts = 0;
    for_each_partial(0, patch.count, [&](Partial batch) {
        const std::uint32_t* places = patch.places + 3 * batch.first;
        std::uint32_t padded[3 * width];
        if (batch.count != width) [[unlikely]] {
            std::memset(padded, 0, sizeof padded);
            std::memcpy(padded, places, 3 * batch.count * sizeof *places);
            places = padded;
        }
        const auto corner = [&](std::size_t k) {
            return Isa::load_rows<16>([&](std::size_t lane) {
                return patch.table + places[3 * lane + k] * sizeof(CanvasVertex);
            });
        };
        Quad a = corner(0);
        Quad b = corner(1);
        Quad c = corner(2);
        Ints any = as_ints(a.w) | as_ints(b.w) | as_ints(c.w);
        Ints all = as_ints(a.w) & as_ints(b.w) & as_ints(c.w);
        const unsigned seen = batch.live(Isa::bits(has_none_of(any, flag::invalid) &
                                                   has_none_of(all, CanvasVertex::plane_flags)));
        const unsigned uncut = Isa::bits(has_none_of(any, CanvasVertex::needs_cut));
        if (const unsigned cut = seen & ~uncut; cut != 0) [[unlikely]] {
            Appender{Isa::Selection(cut), cuts}(to_cut, numbers_of(batch, 0));
            cuts += Isa::count_bits(cut);
        }
        Floats plus = (b.x - a.x) * (c.y - a.y);
        Floats minus = (c.x - a.x) * (b.y - a.y);
        Floats doubt = (xsimd::abs(plus) + xsimd::abs(minus)) * Floats(-RasterLimits::area_doubt);
        Mask faces = doubt <= (plus - minus) * Floats(patch.kept_sign);
        const unsigned kept = seen & uncut & Isa::bits(faces & may_cover(target, a, b, c));
        if (kept == 0) {
            return;
        }
        Appender append{Isa::Selection(kept), count};
        const auto append_corner = [&](std::size_t k, const Quad& vertex) {
            append(out.x[k], vertex.x);
            append(out.y[k], vertex.y);
            append(out.value[k], vertex.z);
        };
        append_corner(0, a);
        append_corner(1, b);
        append_corner(2, c);
        append(out.number, numbers_of(batch, patch.first_number));
        count += Isa::count_bits(kept);
    });
    out.count = count;
    return cuts;
}

FRUSTA_KERNEL void find_spans(const RasterTarget& target, const CanvasTriangles& triangles) {
    const CanvasRect band = target.band;
    Ints pitch = spread_bits(target.pitch);
    PixelSpans spans;
    std::size_t count = 0;
    for_each_partial(0, triangles.count, [&](Partial batch) {
        LaneTriangles lanes = LaneTriangles::load(triangles, batch);
        Floats numbers = load_some(batch, triangles.number);
        Floats row = whole_from(lanes.top.y, band.top, band.bottom);
        Floats end_row = whole_from(lanes.bottom, band.top, band.bottom);
        Ints row_start = Isa::multiply_add_ints(xsimd::to_int(row), pitch, Ints(0));
        while (const unsigned unfinished = batch.live(Isa::bits(row < end_row))) {
            // Lanes that have finished stay within their triangles, where nothing overflows.
            LaneChord chord = lanes.chord_at(xsimd::min(row, lanes.bottom));
            Floats first = whole_from(chord.left.x, band.left, band.right);
            Floats end = whole_from(chord.right.x, band.left, band.right);
            Floats slope = chord.slope();
            const unsigned covers = unfinished & Isa::bits(first < end);
            Appender append{Isa::Selection(covers), count};
            append(spans.offset, as_floats(row_start + xsimd::to_int(first)));
            append(spans.length, as_floats(xsimd::to_int(end - first)));
            append(spans.value, chord.left.value + (first - chord.left.x) * slope + Floats(0.0f));
            append(spans.slope, slope);
            append(spans.number, numbers);
            count += Isa::count_bits(covers);
            row = row + Floats(1.0f);
            row_start = row_start + pitch;
            if (count > PixelSpans::most) [[unlikely]] {
                target.take_spans(target, spans, count);
                count = 0;
            }
        }
    });
    target.take_spans(target, spans, count);
}

/// Tests runs of samples against one triangle at a time.
class HitFinder {
public:
    FRUSTA_INLINE explicit HitFinder(const RasterTarget& target)
        : target_(target), samples_(*target.samples) {}

    FRUSTA_INLINE void test(const LaneTriangles& triangle, std::uint32_t number, std::size_t first,
                            std::size_t end) {
        for_each_partial(first, end, [&](Partial part) {
            Whole batch{part.first};
            Floats x = batch.load(samples_.x);
            Floats y = batch.load(samples_.y);
            LaneChord chord =
                triangle.chord_at(xsimd::min(xsimd::max(y, triangle.top.y), triangle.bottom));
            Mask inside = (triangle.top.y <= y) & (y < triangle.bottom) & (chord.left.x <= x) &
                          (x < chord.right.x);
            const unsigned covered = part.live(Isa::bits(inside));
            Floats along = xsimd::select(inside, x - chord.left.x, Floats(0.0f));
            Appender append{Isa::Selection(covered), count_};
            append(x_, x);
            append(y_, y);
            append(hits_.key, chord.left.value + along * chord.slope());
            append(hits_.offset, batch.load(reinterpret_cast<const float*>(samples_.pixel)));
            store_ints(Whole{count_}, hits_.number, spread_bits(number));
            count_ += Isa::count_bits(covered);
            if (count_ > PixelHits::most) [[unlikely]] {
                deliver();
            }
        });
    }

    /// Values wait in place of the keys, and become those only here, where every lane has a hit.
    FRUSTA_KERNEL void deliver() {
        const CanvasSamples& in = samples_;
        Ints flip = spread_bits(target_.key_flip);
        std::size_t kept = 0;
        for_each_partial(0, count_, [&](Partial batch) {
            Floats w = Isa::divide(Floats(1.0f), xsimd::max(load_some(batch, hits_.key),
                                                            Floats(RasterLimits::least_divisor)));
            Floats u = load_some(batch, x_) * Floats(in.scale[0]) + Floats(in.offset[0]);
            Floats v = load_some(batch, y_) * Floats(in.scale[1]) + Floats(in.offset[1]);
            Floats distance = w * Isa::sqrt(u * u + v * v + Floats(1.0f));
            Floats z =
                w * (u * Floats(in.z_axis[0]) + v * Floats(in.z_axis[1]) + Floats(in.z_axis[2]));
            const unsigned within =
                batch.live(Isa::bits((Floats(in.least_distance) <= distance) &
                                     (distance <= Floats(in.greatest_distance))));
            Appender append{Isa::Selection(within), kept};
            append(hits_.key, keys_of((in.depth_is_distance ? distance : z) + Floats(0.0f), flip));
            append(hits_.offset, load_some(batch, hits_.offset));
            append(hits_.number, load_some(batch, hits_.number));
            kept += Isa::count_bits(within);
        });
        target_.take_hits(target_, hits_, kept);
        count_ = 0;
    }

private:
    const RasterTarget& target_;
    CanvasSamples samples_;
    std::size_t count_ = 0;
    PixelHits hits_;
    float x_[PixelHits::room];
    float y_[PixelHits::room];
};

/// One lane of `lanes`, in every lane.
FRUSTA_INLINE LaneTriangles one_of(const LaneTriangles& lanes, std::size_t lane) {
    const auto at = [lane](const Floats& values) {
        float value;
        std::memcpy(&value, reinterpret_cast<const std::byte*>(&values) + lane * sizeof value,
                    sizeof value);
        return Floats(value);
    };
    return {{at(lanes.top.x), at(lanes.top.y), at(lanes.top.value)},
            {at(lanes.middle.x), at(lanes.middle.y), at(lanes.middle.value)},
            at(lanes.bottom),
            {at(lanes.whole.x), at(lanes.whole.value)},
            {at(lanes.upper.x), at(lanes.upper.value)},
            {at(lanes.lower.x), at(lanes.lower.value)}};
}

FRUSTA_KERNEL void find_hits(const RasterTarget& target, const CanvasTriangles& triangles) {
    using xsimd::max;
    using xsimd::min;
    const CanvasRect band = target.band;
    const std::uint32_t* const starts = target.samples->starts;
    HitFinder finder(target);
    for_each_partial(0, triangles.count, [&](Partial batch) {
        LaneTriangles lanes = LaneTriangles::load(triangles, batch);
        Floats row = whole_from(lanes.top.y - Floats(1.0f), band.top, band.bottom);
        Floats end_row = whole_from(lanes.bottom, band.top, band.bottom);
        while (const unsigned unfinished = batch.live(Isa::bits(row < end_row))) {
            // Within a row of cells, a triangle is widest at the row's edges or at a corner.
            Floats upper = min(max(row, lanes.top.y), lanes.bottom);
            Floats lower = max(min(row + Floats(1.0f), lanes.bottom), upper);
            LaneChord above = lanes.chord_at(upper);
            LaneChord below = lanes.chord_at(lower);
            Floats corner = xsimd::select((upper <= lanes.middle.y) & (lanes.middle.y <= lower),
                                          lanes.middle.x, above.left.x);
            Floats left = min(min(above.left.x, below.left.x), corner) - Floats(1 + target.doubt);
            Floats right = max(max(above.right.x, below.right.x), corner) + Floats(target.doubt);
            const auto cell_from = [&](Floats x) {
                return as_floats(
                    Isa::multiply_add_ints(xsimd::to_int(row), spread_bits(target.pitch),
                                           xsimd::to_int(whole_from(x, band.left, band.right))));
            };
            std::uint32_t lane_of[width];
            std::uint32_t first_cell[width];
            std::uint32_t end_cell[width];
            Appender append{Isa::Selection(unfinished), 0};
            append(lane_of, as_floats(lane_numbers()));
            append(first_cell, cell_from(left));
            append(end_cell, cell_from(right));
            const std::size_t runs = Isa::count_bits(unfinished);
            for (std::size_t i = 0; i < runs; ++i) {
                finder.test(one_of(lanes, lane_of[i]), triangles.number[batch.first + lane_of[i]],
                            starts[first_cell[i]], starts[end_cell[i]]);
            }
            row = row + Floats(1.0f);
        }
    });
    finder.deliver();
}

template <class Math>
constexpr RasterKernels table = {
    .place = place,
    .choose = choose,
    .find_spans = find_spans,
    .find_hits = find_hits,
    .fill_spans = fill_spans,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(RasterKernels)
