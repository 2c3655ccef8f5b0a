// Drawing a cloud, and how threads share it. The least word wins whoever writes it, so every way of
// sharing gives the same image.
#include <frusta/point_image.hpp>

#include "base/attributes.hpp"
#include "exec/tasks.hpp"
#include "ops/clouds/plotter.hpp"
#include "ops/clouds/unhidden_blocks.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

Error check_draw_options(const DrawOptions& options, std::size_t points) {
    const auto fits = [](double size) { return size >= 0 && size <= DrawOptions::max_point_size; };
    return first_error(
        unless(options.points_per_pixel > 0, Error::invalid_density),
        unless(fits(options.size_in_pixels) && fits(options.max_size_in_pixels) &&
                   options.size_in_world >= 0 && std::isfinite(options.size_in_world),
               Error::invalid_size),
        unless(options.first_index <= UINT32_MAX - points, Error::too_many_elements));
}

SquareSizing sizing_of(const CloudCamera& viewpoint, const DrawOptions& options) {
    const auto least = static_cast<float>(std::max(options.size_in_pixels, 1.0));
    if (options.size_in_world == 0) {
        return {{0, 0}, least, least};
    }
    const auto per_inv_w = [&](double pixels) {
        return static_cast<float>(
            std::min(pixels * options.size_in_world, double{SquareSizing::largest_factor}));
    };
    const auto [across, down] = viewpoint.pixels_per_unit();
    return {{per_inv_w(across), per_inv_w(down)},
            least,
            std::max(least, static_cast<float>(options.max_size_in_pixels))};
}

/// Tells the image what it needs to judge what this draw hides.
void note_squares(const SquareSizing& sizing, ImageState& image) {
    image.has_points = true;
    DrawnSquares& squares = image.squares;
    squares = {std::max({squares.per_inv_w, sizing.per_inv_w[0], sizing.per_inv_w[1]}),
               std::max(squares.least, sizing.least), std::max(squares.most, sizing.most)};
}

class Drawing {
public:
    Drawing(const CloudCamera& viewpoint, const StoredCloud& cloud, const ImageMapping& mapping,
            ImageState& image, const DrawOptions& options)
        : viewpoint_(viewpoint), cloud_(cloud), mapping_(mapping), image_(image),
          sizing_(sizing_of(viewpoint, options)), points_per_pixel_(options.points_per_pixel),
          sphere_(viewpoint.sphere()) {
        note_draw(viewpoint, image);
        note_squares(sizing_, image);
        request_ = {.margin = (sizing_.most - 1.0) / 2,
                    .extra = has_squares() ? ViewRequest::Extra::inv_w : ViewRequest::Extra::none,
                    .scale = &image.scale};
        if (sphere_ && options.size_in_world != 0) { // Near a pole, a square may be a turn wide.
            request_.margin += (std::abs(sphere_->turn[0]) + std::abs(sphere_->turn[1])) / 2;
        }
        mapping_.first_index = static_cast<std::uint32_t>(options.first_index);
    }

    void run() const {
        if (cloud_.is_baked()) {
            draw_by_bands();
        } else {
            draw_by_points();
        }
    }

private:
    bool has_squares() const { return sizing_.most > 1 || (sphere_ && sphere_->repeats); }
    Range all_points() const { return {0, cloud_.positions.size()}; }

    /// Each task owns some rows, and draws the blocks that may show in them.
    void draw_by_bands() const {
        constexpr std::size_t strip = 16; // In a thinner band, too many blocks are drawn twice.
        const auto top = static_cast<std::size_t>(mapping_.first_row);
        const std::size_t rows = static_cast<std::size_t>(mapping_.last_row) + 1 - top;
        const std::size_t strips = divide_up(rows, strip);
        const Tasks tasks(viewpoint_.options.parallel, strips, all_points().count / strips);
        give_up_journal_if_needed(tasks);
        tasks.for_each([&](Range own) {
            ImageMapping band = mapping_;
            band.first_row = static_cast<float>(top + own.first * strip);
            band.last_row = static_cast<float>(top + std::min(own.end() * strip, rows) - 1);
            CloudView view(viewpoint_, cloud_, request_);
            if (tasks.count() > 1) {
                const double reach = request_.margin + 1;
                view.narrow_to({band.x.low_edge - reach, band.first_row - reach,
                                band.x.high_edge + reach, band.last_row + 1 + reach});
            }
            const PointPlotter plotter(viewpoint_.options, band, image_, PixelAccess::exclusive);
            view.for_each_batch(UnhiddenBlocks(viewpoint_, *cloud_.baked, image_, band, sizing_),
                                points_per_pixel_,
                                [&](const ProjectedPoints& batch, std::size_t count) {
                                    plot(plotter, batch, count);
                                });
        });
    }

    /// Each task takes some points, and writes to any pixel. Apart, to keep its view off the
    /// other's stack.
    FRUSTA_NOINLINE void draw_by_points() const {
        // Atomic updates can cost more than a second thread gains, until nearly every point loses
        // its pixel.
        const ParallelFor& threads = viewpoint_.options.parallel;
        const bool few_threads = threads.workers != 0 && threads.workers < 4;
        const bool few_points = all_points().count / 16 < image_.width * image_.height;
        const ParallelFor parallel = few_threads && few_points ? ParallelFor{} : threads;
        const Tasks tasks(parallel, all_points().count);
        give_up_journal_if_needed(tasks);
        const CloudView view(viewpoint_, cloud_, request_);
        const PointPlotter plotter(viewpoint_.options, mapping_, image_,
                                   tasks.count() > 1 ? PixelAccess::shared
                                                     : PixelAccess::exclusive);
        tasks.for_each([&](Range points) {
            view.for_each_batch(points, [&](const ProjectedPoints& batch, std::size_t count) {
                plot(plotter, batch, count);
            });
        });
    }

    /// Only single pixels, drawn by a single task, are noted.
    void give_up_journal_if_needed(const Tasks& tasks) const {
        if (tasks.count() > 1 || has_squares()) {
            image_.journal_is_whole = false;
        }
    }

    void plot(const PointPlotter& plotter, const ProjectedPoints& batch, std::size_t count) const {
        if (!has_squares()) {
            plotter.plot_pixels(batch, count);
        } else if (sphere_) {
            plotter.plot_squares(*sphere_, sizing_, batch, count);
        } else {
            plotter.plot_squares(sizing_, batch, count);
        }
    }

    const CloudCamera& viewpoint_;
    const StoredCloud& cloud_;
    ImageMapping mapping_;
    ImageState& image_;
    SquareSizing sizing_;
    double points_per_pixel_;
    std::optional<SphereMap> sphere_;
    ViewRequest request_;
};

} // namespace

Result<void> draw_points(const CameraRef& camera, const CloudRef& cloud, PointImage& image,
                         const DrawOptions& options) noexcept {
    const CloudCamera viewpoint(camera);
    ImageState& state = image.internal_state();
    const Result<ImageMapping> mapping = mapping_onto(state, viewpoint);
    FRUSTA_CHECK(mapping, check_comparable(state, viewpoint));
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(stored);
    FRUSTA_CHECK(check_draw_options(options, stored->input_size));

    Drawing(viewpoint, *stored, *mapping, state, options).run();
    return {};
}

} // namespace frusta
