// One triangle at a time. This defines which pixels it covers, and their nearness.
#include "kernels/common/reference.hpp"
#include "kernels/raster/reference_canvas.hpp"

#include <cstring>

namespace frusta::detail::reference {
namespace {

CanvasVertex placed(const CanvasView& view, const ViewPoint& point) {
    const auto narrowed = [&](std::size_t row) { return static_cast<float>(point[row]); };
    const float x = narrowed(CanvasView::x);
    const float y = narrowed(CanvasView::y);
    const float w = narrowed(CanvasView::w);
    const float after_near = narrowed(CanvasView::after_near);
    const float before_far = narrowed(CanvasView::before_far);
    const float size = (std::abs(x) + std::abs(y)) +
                       (std::abs(w) + std::abs(narrowed(CanvasView::value))) +
                       (std::abs(after_near) + std::abs(before_far));
    if (!(size < clip_limit)) {
        return {0, 0, 0, flag::invalid};
    }
    const auto sides_of = [&](const CanvasRect& rect) {
        return (x < rect.left * w ? flag::left : 0) | (rect.right * w < x ? flag::right : 0) |
               (rect.bottom * w < y ? flag::bottom : 0) | (y < rect.top * w ? flag::top : 0);
    };
    const int depths = (after_near < 0 ? flag::too_near : 0) | (before_far < 0 ? flag::too_far : 0);
    const bool needs_cut = (sides_of(view.uncut) | depths) != 0 || w < RasterLimits::least_divisor;
    CanvasVertex vertex = needs_cut ? CanvasVertex{} : on_canvas(point);
    vertex.flags = static_cast<std::uint32_t>(sides_of(view.around) | depths |
                                              (needs_cut ? CanvasVertex::needs_cut : 0));
    return vertex;
}

void place(const CanvasView& view, const FloatsOrDoubles& in, std::size_t count, std::byte* table) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::array<double, 3> position =
            in.floats.x != nullptr
                ? std::array<double, 3>{in.floats.x[i], in.floats.y[i], in.floats.z[i]}
                : std::array<double, 3>{in.doubles.x[i], in.doubles.y[i], in.doubles.z[i]};
        const CanvasVertex vertex = placed(view, in_view(view, position));
        std::memcpy(table + i * sizeof vertex, &vertex, sizeof vertex);
    }
}

// This keeps triangles that cover nothing, so the tests show that SIMD kernels drop none wrongly.
std::size_t choose(const RasterTarget& /*target*/, const TrianglePatch& patch, CanvasTriangles& out,
                   std::uint32_t* to_cut) {
    std::size_t cuts = 0;
    for (std::uint32_t i = 0; i < patch.count; ++i) {
        CanvasVertex corners[3];
        for (std::size_t k = 0; k < 3; ++k) {
            std::memcpy(corners + k,
                        patch.table + patch.places[std::size_t{3} * i + k] * sizeof(CanvasVertex),
                        sizeof(CanvasVertex));
        }
        const auto& [a, b, c] = corners;
        const std::uint32_t any = a.flags | b.flags | c.flags;
        if ((any & flag::invalid) != 0 ||
            (a.flags & b.flags & c.flags & CanvasVertex::plane_flags) != 0) {
            continue;
        }
        if ((any & CanvasVertex::needs_cut) != 0) {
            to_cut[cuts++] = i;
            continue;
        }
        const float plus = (b.x - a.x) * (c.y - a.y);
        const float minus = (c.x - a.x) * (b.y - a.y);
        const float doubt = (std::abs(plus) + std::abs(minus)) * RasterLimits::area_doubt;
        if ((plus - minus) * patch.kept_sign < -doubt) {
            continue;
        }
        for (std::size_t k = 0; k < 3; ++k) {
            out.x[k][out.count] = corners[k].x;
            out.y[k][out.count] = corners[k].y;
            out.value[k][out.count] = corners[k].value;
        }
        out.number[out.count++] = patch.first_number + i;
    }
    return cuts;
}

/// A triangle's part of a level line.
struct Chord {
    float left, right;
    float value; ///< At `left`.
    float slope;

    float value_at(float x) const { return value + (x - left) * slope; }
};

struct SortedTriangle {
    CanvasVertex top, middle, bottom;

    SortedTriangle(const CanvasTriangles& in, std::size_t i)
        : top{in.x[0][i], in.y[0][i], in.value[0][i], 0},    //
          middle{in.x[1][i], in.y[1][i], in.value[1][i], 0}, //
          bottom{in.x[2][i], in.y[2][i], in.value[2][i], 0} {
        const auto order = [](CanvasVertex& upper, CanvasVertex& lower) {
            if (lower.y < upper.y) {
                std::swap(upper, lower);
            }
        };
        order(top, middle);
        order(middle, bottom);
        order(top, middle);
    }

    Chord chord_at(float y) const {
        const auto crossing = [y](const CanvasVertex& from, const CanvasVertex& to) {
            const float height = std::max(to.y - from.y, RasterLimits::least_extent);
            return CanvasVertex{from.x + (y - from.y) * ((to.x - from.x) / height), y,
                                from.value + (y - from.y) * ((to.value - from.value) / height), 0};
        };
        CanvasVertex left = crossing(top, bottom);
        CanvasVertex right = y < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        if (right.x < left.x) {
            std::swap(left, right);
        }
        return {left.x, right.x, left.value,
                (right.value - left.value) /
                    std::max(right.x - left.x, RasterLimits::least_extent)};
    }
};

/// The first whole number from `value` on, within the limits.
std::uint32_t whole_from(float value, float low, float high) {
    return static_cast<std::uint32_t>(value > low ? std::ceil(std::min(value, high)) : low);
}

void find_spans(const RasterTarget& target, const CanvasTriangles& triangles) {
    const CanvasRect& band = target.band;
    PixelSpans span;
    for (std::size_t i = 0; i < triangles.count; ++i) {
        const SortedTriangle triangle(triangles, i);
        const std::uint32_t end_row = whole_from(triangle.bottom.y, band.top, band.bottom);
        for (auto row = whole_from(triangle.top.y, band.top, band.bottom); row < end_row; ++row) {
            const Chord chord = triangle.chord_at(static_cast<float>(row));
            const std::uint32_t first = whole_from(chord.left, band.left, band.right);
            const std::uint32_t end = whole_from(chord.right, band.left, band.right);
            if (first < end) {
                span.offset[0] = row * target.pitch + first;
                span.length[0] = end - first;
                span.value[0] = chord.value_at(static_cast<float>(first)) + 0.0f;
                span.slope[0] = chord.slope;
                span.number[0] = triangles.number[i];
                target.take_spans(target, span, 1);
            }
        }
    }
}

void hit_if_covered(const RasterTarget& target, const SortedTriangle& triangle,
                    std::uint32_t number, std::size_t sample) {
    const CanvasSamples& samples = *target.samples;
    const float x = samples.x[sample];
    const float y = samples.y[sample];
    if (y < triangle.top.y || y >= triangle.bottom.y) {
        return;
    }
    const Chord chord = triangle.chord_at(y);
    if (x < chord.left || x >= chord.right) {
        return;
    }
    const float w = 1 / std::max(chord.value_at(x), RasterLimits::least_divisor);
    const float u = x * samples.scale[0] + samples.offset[0];
    const float v = y * samples.scale[1] + samples.offset[1];
    const float distance = w * std::sqrt(u * u + v * v + 1);
    const float z = w * (u * samples.z_axis[0] + v * samples.z_axis[1] + samples.z_axis[2]);
    if (samples.least_distance <= distance && distance <= samples.greatest_distance) {
        PixelHits hit;
        hit.offset[0] = samples.pixel[sample];
        hit.key[0] = key_of_nearness(samples.depth_is_distance ? distance : z, target.key_flip);
        hit.number[0] = number;
        target.take_hits(target, hit, 1);
    }
}

// This tries every cell of a triangle's box, and one more on each side.
void find_hits(const RasterTarget& target, const CanvasTriangles& triangles) {
    const CanvasRect& band = target.band;
    for (std::size_t i = 0; i < triangles.count; ++i) {
        const SortedTriangle triangle(triangles, i);
        const auto [left, right] = std::minmax({triangle.top.x, triangle.middle.x, //
                                                triangle.bottom.x});
        const std::uint32_t first = whole_from(left - 2, band.left, band.right);
        const std::uint32_t end = whole_from(right + 1, band.left, band.right);
        const std::uint32_t end_row = whole_from(triangle.bottom.y + 1, band.top, band.bottom);
        for (auto row = whole_from(triangle.top.y - 2, band.top, band.bottom); row < end_row;
             ++row) {
            const std::uint32_t* const starts =
                target.samples->starts + std::size_t{row} * target.pitch;
            for (std::size_t sample = starts[first]; sample < starts[end]; ++sample) {
                hit_if_covered(target, triangle, triangles.number[i], sample);
            }
        }
    }
}

void fill_spans(const RasterTarget& target, const PixelSpans& spans, std::size_t count) {
    for (std::size_t span = 0; span < count; ++span) {
        std::uint64_t* const pixels = target.pixels + spans.offset[span];
        for (std::uint32_t i = 0; i < spans.length[span]; ++i) {
            pixels[i] = std::min(pixels[i], word_in_span(target, spans, span, i));
        }
    }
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
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(RasterKernels)
