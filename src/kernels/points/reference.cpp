// Reference kernels for images of points, and for selection.
#include "kernels/common/reference.hpp"
#include "kernels/points/pixel_words.hpp"
#include "kernels/points/table.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail::reference {
namespace {

float pixel_along(const ImageAxis& axis, float shift, float value) {
    return std::trunc(std::clamp(value + shift, axis.first_pixel, axis.last_pixel));
}

void locate(const ImageMapping& mapping, const ProjectedPoints& in, std::size_t count,
            const FragmentArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const float column = pixel_along(mapping.x, mapping.shift, in.x[i]);
        const float own_row = pixel_along(mapping.y, mapping.shift, in.y[i]);
        const float row = std::clamp(own_row, mapping.first_row, mapping.last_row);
        out.offset[i] = static_cast<std::uint32_t>(row) * mapping.row_pitch +
                        static_cast<std::uint32_t>(column);
        out.key[i] = row == own_row ? key_of_nearness(in.nearness[i], mapping.key_flip) : ~0U;
        out.index[i] = row == own_row ? in.index[i] + mapping.first_index : ~0U;
    }
}

// A square of side s around x holds the centres of the pixels from floor(x - r) to floor(x + r),
// where r is (s - 1) / 2.
void cover(const ImageMapping& mapping, const SquareSizing& sizing, const ProjectedPoints& in,
           std::size_t count, const SquareArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const float inv_w = std::min(std::abs(in.inv_w[i]), SquareSizing::largest_factor);
        for (std::size_t along = 0; along < 2; ++along) {
            const ImageAxis& axis = along == 0 ? mapping.x : mapping.y;
            const float center = along == 0 ? in.x[i] : in.y[i];
            const float side =
                std::clamp(sizing.per_inv_w[along] * inv_w, sizing.least, sizing.most);
            const float reach = (side - 1) * 0.5f;
            const float low = center - reach;
            const float high = center + reach;
            const bool overlaps = axis.low_edge <= high && low <= axis.high_edge;
            out.first[along][i] = static_cast<std::int32_t>(pixel_along(axis, mapping.shift, low));
            out.last[along][i] =
                overlaps ? static_cast<std::int32_t>(pixel_along(axis, mapping.shift, high)) : -1;
        }
        out.first[1][i] = std::max(out.first[1][i], static_cast<std::int32_t>(mapping.first_row));
        out.last[1][i] = std::min(out.last[1][i], static_cast<std::int32_t>(mapping.last_row));
        out.key[i] = key_of_nearness(in.nearness[i], mapping.key_flip);
    }
}

void read_row(const std::uint64_t* pixels, std::size_t count, const PixelRow& out) {
    for (std::size_t i = 0; i < count; ++i) {
        if (out.depth != nullptr) {
            out.depth[i] =
                pixels[i] == empty_pixel ? out.empty_depth : depth_of_pixel(pixels[i], out.reading);
        }
        if (out.index != nullptr) {
            out.index[i] = index_of_pixel(pixels[i]);
        }
    }
}

// Seen from afar, a box's outline is a hexagon made of three parallelograms, one for each pair of
// its edges. The edges are taken at the box's centre, but at the scale of its nearest corner. A box
// as thin as a wire has no area, and covers about as many pixels as it is wide and high.
float footprint_of(const PixelMatrix& matrix, const float (&low)[3], const float (&high)[3]) {
    float center[] = {matrix.rows[0][3], matrix.rows[1][3], matrix.rows[2][3]};
    float half_edges[3][3];
    float w_reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float middle = high[axis] * 0.5f + low[axis] * 0.5f;
        const float half = high[axis] * 0.5f - low[axis] * 0.5f;
        for (std::size_t row = 0; row < 3; ++row) {
            center[row] = center[row] + matrix.rows[row][axis] * middle;
            half_edges[axis][row] = matrix.rows[row][axis] * half;
        }
        w_reach = w_reach + std::abs(half_edges[axis][2]);
    }
    const float least_w = center[2] - w_reach;
    if (!(center[2] * least_share_of_w + smallest_w < least_w)) {
        return boundless_footprint;
    }
    const float scale = 2 / least_w;
    float edges[3][2];
    float length = 0;
    for (std::size_t row = 0; row < 2; ++row) {
        const float pixel = center[row] / center[2];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            edges[axis][row] = (half_edges[axis][row] - pixel * half_edges[axis][2]) * scale;
            length = length + std::abs(edges[axis][row]);
        }
    }
    float area = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float* const next = edges[(axis + 1) % 3];
        area = area + std::abs(edges[axis][0] * next[1] - edges[axis][1] * next[0]);
    }
    const float pixels = area < length ? length : area;
    return pixels < boundless_footprint ? pixels : boundless_footprint;
}

void footprints(const PixelMatrix& matrix, const BoundsArrays& boxes, std::size_t count,
                float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = footprint_of(matrix, {boxes.low.x[i], boxes.low.y[i], boxes.low.z[i]},
                              {boxes.high.x[i], boxes.high.y[i], boxes.high.z[i]});
    }
}

template <class IsChosen>
std::size_t list_chosen(const Numbering& numbering, std::size_t count, const SelectedList& out,
                        IsChosen is_chosen) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (!is_chosen(i)) {
            continue;
        }
        if (out.numbers != nullptr && kept < out.room) {
            out.numbers[kept] = numbering.list != nullptr
                                    ? numbering.list[i]
                                    : numbering.first + static_cast<std::uint32_t>(i);
        }
        ++kept;
    }
    return kept;
}

std::size_t keep_in_rect(const FloatRect& rect, const float* x, const float* y,
                         const Numbering& numbering, std::size_t count, const SelectedList& out) {
    return list_chosen(numbering, count, out, [&](std::size_t i) {
        return rect.left <= x[i] && x[i] <= rect.right && rect.top <= y[i] && y[i] <= rect.bottom;
    });
}

template <class Coordinates>
std::size_t keep_within(const PlaneList& volume, const Coordinates& in, const Numbering& numbering,
                        std::size_t count, const SelectedList& out) {
    return list_chosen(numbering, count, out, [&](std::size_t i) {
        const double x = in.x[i];
        const double y = in.y[i];
        const double z = in.z[i];
        return std::isfinite(x) && std::isfinite(y) && std::isfinite(z) &&
               std::all_of(volume.planes, volume.planes + volume.count, [&](const double* plane) {
                   return plane[0] * x + plane[1] * y + plane[2] * z + plane[3] >= 0;
               });
    });
}

template <class Math>
constexpr PointKernels table = {
    .locate = locate,
    .cover = cover,
    .read_row = read_row,
    .footprints = footprints,
    .keep_in_rect = keep_in_rect,
    .keep_floats_within = keep_within<Arrays>,
    .keep_doubles_within = keep_within<DoubleArrays>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(PointKernels)
