// These loops wait on scattered pixels, and gain nothing from SIMD. What makes them fast is that
// they ask for each pixel well ahead, and never branch on what it holds.
#include "ops/clouds/plotter.hpp"

#include "base/prefetch.hpp"
#include "kernels/points/pixel_words.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

constexpr std::size_t pixels_ahead = 32;

/// Calls `body(i, pixel, word)` for each fragment.
template <class Body>
void for_each_fragment(std::uint64_t* pixels, const PointFragments& fragments, std::size_t count,
                       Body body) {
    const auto finish = [&](std::size_t i) {
        body(i, pixels[fragments.offset[i]], pixel_word(fragments.key[i], fragments.index[i]));
    };
    const std::size_t lead = std::min(count, pixels_ahead);
    for (std::size_t i = 0; i < lead; ++i) {
        prefetch_line(pixels + fragments.offset[i]);
    }
    for (std::size_t i = lead; i < count; ++i) {
        prefetch_line(pixels + fragments.offset[i]);
        finish(i - lead);
    }
    for (std::size_t i = count - lead; i < count; ++i) {
        finish(i);
    }
}

/// An atomic update is slow, and most points lose. So the likely winners are found first.
void plot_shared(std::uint64_t* pixels, const PointFragments& fragments, std::size_t count) {
    std::uint16_t nearer[largest_point_batch];
    std::size_t found = 0;
    for_each_fragment(pixels, fragments, count,
                      [&](std::size_t i, std::uint64_t& pixel, std::uint64_t word) {
                          nearer[found] = static_cast<std::uint16_t>(i);
                          found += word < load_shared(pixel) ? 1U : 0U;
                      });
    for (const std::size_t i : std::span(nearer, found)) {
        keep_least_shared(pixels[fragments.offset[i]],
                          pixel_word(fragments.key[i], fragments.index[i]));
    }
}

/// How far a square reaches from its point, along x and along y, beyond the point's own pixel.
std::array<double, 2> reach_on_sphere(const SphereMap& sphere, const SquareSizing& sizing, double x,
                                      double y, float inv_w) {
    const double cosine = sphere.narrowing_at(x, y);
    std::array<double, 2> reach = {};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const float grown = sizing.per_inv_w[axis] * std::min(inv_w, SquareSizing::largest_factor);
        double side = std::min(grown, sizing.most);
        // A ball of this radius spans twice the arctangent of `radius / sqrt(clearance)` in
        // azimuth, or all of it if it holds the pole.
        const double radius = side / 2 * std::abs(sphere.per_pixel[0][axis]);
        const double clearance = cosine * cosine - radius * radius;
        if (radius > 0) {
            const double whole = std::abs(sphere.turn[axis]) + 1;
            side =
                clearance > 0 ? std::min(side / std::sqrt(clearance), side + whole) : side + whole;
        }
        reach[axis] = (std::max(side, double{sizing.least}) - 1) / 2;
    }
    return reach;
}

/// The pixels from `low` to `high` along an axis, as `PointKernels::cover` finds them.
Range pixels_between(const ImageAxis& axis, float shift, double low, double high) {
    if (high < axis.low_edge || low > axis.high_edge) {
        return {0, 0};
    }
    const auto pixel = [&](double place) {
        return static_cast<std::size_t>(
            std::clamp(static_cast<float>(place) + shift, axis.first_pixel, axis.last_pixel));
    };
    return {pixel(low), pixel(high) + 1 - pixel(low)};
}

} // namespace

void PointPlotter::plot_pixels(const ProjectedPoints& points, std::size_t count) const noexcept {
    PointFragments fragments;
    kernels_.locate(mapping_, points, count, fragments.arrays());
    if (access_ == PixelAccess::shared) {
        plot_shared(pixels_of(image_), fragments, count);
        return;
    }
    for_each_fragment(
        pixels_of(image_), fragments, count,
        [](std::size_t, std::uint64_t& pixel, std::uint64_t word) { keep_least(pixel, word); });
    if (image_.journal_is_whole) {
        note_in_journal(fragments.offset, count);
    }
}

void PointPlotter::note_in_journal(const std::uint32_t* offsets, std::size_t count) const {
    const std::span<std::uint32_t> journal = image_.journal.column<std::uint32_t>(0);
    image_.journal_is_whole = count <= journal.size() - image_.journal_size;
    if (image_.journal_is_whole) {
        std::copy_n(offsets, count, journal.data() + image_.journal_size);
        image_.journal_size += count;
    }
}

void PointPlotter::plot_squares(const SquareSizing& sizing, const ProjectedPoints& points,
                                std::size_t count) const noexcept {
    std::int32_t first[2][largest_point_batch];
    std::int32_t last[2][largest_point_batch];
    std::uint32_t keys[largest_point_batch];
    kernels_.cover(mapping_, sizing, points, count,
                   {{first[0], first[1]}, {last[0], last[1]}, keys});

    std::uint64_t* const pixels = pixels_of(image_);
    const auto pitch = static_cast<std::ptrdiff_t>(image_.width);
    const auto plot_each = [&](auto keep) {
        constexpr std::size_t squares_ahead = 4;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t next = std::min(i + squares_ahead, count - 1);
            for (std::ptrdiff_t row = first[1][next]; row <= last[1][next]; ++row) {
                prefetch_line(pixels + row * pitch + first[0][next]);
            }
            const std::uint64_t word = pixel_word(keys[i], points.index[i] + mapping_.first_index);
            for (std::ptrdiff_t row = first[1][i]; row <= last[1][i]; ++row) {
                for (std::ptrdiff_t column = first[0][i]; column <= last[0][i]; ++column) {
                    keep(pixels[row * pitch + column], word);
                }
            }
        }
    };
    if (access_ == PixelAccess::shared) {
        plot_each([](std::uint64_t& pixel, std::uint64_t word) { keep_least_shared(pixel, word); });
    } else {
        plot_each([](std::uint64_t& pixel, std::uint64_t word) { keep_least(pixel, word); });
    }
}

void PointPlotter::plot_squares(const SphereMap& sphere, const SquareSizing& sizing,
                                const ProjectedPoints& points, std::size_t count) const noexcept {
    const auto top = static_cast<std::size_t>(mapping_.first_row);
    const std::size_t bottom = static_cast<std::size_t>(mapping_.last_row) + 1;
    for (std::size_t i = 0; i < count; ++i) {
        const auto [across, down] =
            reach_on_sphere(sphere, sizing, points.x[i], points.y[i], points.inv_w[i]);
        const std::uint64_t word =
            pixel_word(key_of_nearness(points.nearness[i], mapping_.key_flip),
                       points.index[i] + mapping_.first_index);
        for (int turns = -1; turns <= 1; ++turns) {
            const double x = points.x[i] + turns * sphere.turn[0];
            const double y = points.y[i] + turns * sphere.turn[1];
            const Range columns =
                pixels_between(mapping_.x, mapping_.shift, x - across, x + across);
            if (columns.count == 0) {
                continue;
            }
            const Range rows = pixels_between(mapping_.y, mapping_.shift, y - down, y + down);
            for (std::size_t row = std::max(rows.first, top); row < std::min(rows.end(), bottom);
                 ++row) {
                std::uint64_t* const first = pixels_of(image_) + row * image_.width + columns.first;
                for (std::uint64_t& pixel : std::span(first, columns.count)) {
                    access_ == PixelAccess::shared ? keep_least_shared(pixel, word)
                                                   : keep_least(pixel, word);
                }
            }
        }
    }
}

} // namespace frusta::detail
