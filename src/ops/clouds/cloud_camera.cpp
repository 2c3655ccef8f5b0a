#include "ops/clouds/cloud_camera.hpp"

#include "camera/distortion.hpp"
#include "camera/poses.hpp"
#include "exec/input_checks.hpp"
#include "math/view_geometry.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "store/baked_layout.hpp"

#include <frusta/model.hpp>

#include <cmath>

namespace frusta::detail {
namespace {

/// The viewport from `a` to `b`, on an axis of `pixels` pixels that starts at `edge`.
Result<ImageAxis> axis_between(double a, double b, std::size_t pixels, double edge) {
    const double low = std::min(a, b);
    const double high = std::max(a, b);
    const double first = std::floor(low);
    const double last = std::max(first, std::ceil(high) - 1);
    FRUSTA_CHECK(unless(first >= 0 && last < static_cast<double>(pixels), Error::image_mismatch));
    return ImageAxis{static_cast<float>(low + edge), static_cast<float>(high + edge),
                     static_cast<float>(first), static_cast<float>(last)};
}

} // namespace

CloudCamera::CloudCamera(const CameraRef& camera) noexcept
    : source(camera), nearness(std::visit([](const auto* held) { return Nearness(*held); },
                                          camera.internal_camera())) {
    if (const auto* const projector = camera_as<Projector>(*this)) {
        const Viewport& viewport = projector->viewport();
        options = projector->options();
        if (projector->conventions().reversed_depth != (viewport.min_depth > viewport.max_depth)) {
            order = DepthOrder::nearer_is_greater;
        }
    } else if (const auto* const calibrated = camera_as<CalibratedCamera>(*this)) {
        options = calibrated->options();
    }
}

Mat4 CloudCamera::to_pixel_sizes() const noexcept {
    Mat4 matrix;
    if (const auto* const projector = camera_as<Projector>(*this)) {
        const Viewport& viewport = projector->viewport();
        matrix = scaling({viewport.width / 2, viewport.height / 2, 0}) * projector->matrix();
    } else if (const auto* const calibrated = camera_as<CalibratedCamera>(*this)) {
        const double scale = calibrated->internal_lens().central_scale;
        matrix(0, 0) = calibrated->lens().fx * scale;
        matrix(1, 1) = calibrated->lens().fy * scale;
        matrix(3, 2) = 1;
        matrix = matrix * matrix_of_pose(calibrated->pose());
    }
    return matrix;
}

// A step across the view leaves w as it is, so only that part of a row says how far it moves.
std::array<double, 2> CloudCamera::pixels_per_unit() const noexcept {
    const Mat4 matrix = to_pixel_sizes();
    const Result<Vec3> forward = direction_of(gradient_of_row(matrix, 3));
    const auto along = [&](std::size_t axis) {
        const Vec3 row = gradient_of_row(matrix, axis);
        return portable_length(nearness.has_eye() && forward ? cross(row, *forward) : row);
    };
    return {along(0), along(1)};
}

std::array<double, 2> CloudCamera::pixel_size() const noexcept {
    double w = 1;
    if (const auto* const projector = camera_as<Projector>(*this)) {
        w = nearness.has_eye() ? portable_length(gradient_of_row(projector->matrix(), 3))
                               : parallel_w(projector->matrix());
    }
    const auto size = [&](double pixels) {
        return pixels != 0 && nearness.has_distances() ? std::abs(w) / pixels : 0;
    };
    const auto [across, down] = pixels_per_unit();
    return {size(across), size(down)};
}

std::optional<SphereMap> CloudCamera::sphere() const noexcept {
    const auto* const camera = camera_as<CalibratedCamera>(*this);
    return camera != nullptr ? SphereMap::of(camera->lens(), camera->internal_lens())
                             : std::nullopt;
}

Result<ImageMapping> mapping_onto(const ImageState& image, const CloudCamera& viewpoint) noexcept {
    Viewport viewport;
    double edge = 0;
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        viewport = projector->viewport();
    } else if (const auto* const calibrated = camera_as<CalibratedCamera>(viewpoint)) {
        const PinholeLens& lens = calibrated->lens();
        FRUSTA_CHECK(unless(std::ceil(lens.width) == static_cast<double>(image.width) &&
                                std::ceil(lens.height) == static_cast<double>(image.height),
                            Error::image_mismatch));
        viewport = Viewport::sized(lens.width, lens.height);
        edge = image_edge(lens);
    }
    const auto x = axis_between(viewport.x, viewport.x + viewport.width, image.width, edge);
    const auto y = axis_between(viewport.y, viewport.y + viewport.height, image.height, edge);
    FRUSTA_CHECK(x, y,
                 unless(image.order == DepthOrder::none_drawn || image.order == viewpoint.order,
                        Error::depth_order_mismatch));
    // Adding a whole half would carry the float just below 0.5 into the next pixel. With this one,
    // every sum rounds to the right side.
    constexpr float nearly_half = 0x1.fffffep-2f;
    return ImageMapping{.x = *x,
                        .y = *y,
                        .shift = edge == 0 ? 0 : nearly_half,
                        .row_pitch = static_cast<std::uint32_t>(image.width),
                        .key_flip = key_flip_for(scale_of(image, viewpoint)),
                        .first_index = 0,
                        .first_row = y->first_pixel,
                        .last_row = y->last_pixel};
}

Error check_comparable(const ImageState& image, const CloudCamera& viewpoint) noexcept {
    // Only a calibrated camera's depths have no range.
    const bool holds_world_depths = image.greatest_depth == std::numeric_limits<float>::max();
    const auto* const camera = camera_as<CalibratedCamera>(viewpoint);
    const DepthMeasure read_as = image.z_camera ? DepthMeasure::z : image.measure;
    const bool fits = camera == nullptr
                          ? !holds_world_depths
                          : holds_world_depths && viewpoint.nearness.shares(image.scale) &&
                                nearness_measure_of(*camera) == image.measure &&
                                camera->image_measure() == read_as;
    return unless(image.order == DepthOrder::none_drawn || fits, Error::depth_order_mismatch);
}

void note_draw(const CloudCamera& viewpoint, ImageState& image) noexcept {
    float least = -std::numeric_limits<float>::max();
    float greatest = std::numeric_limits<float>::max();
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const Projection& projection = projector->internal_projection();
        const float end = projection.offset[2] + projection.scale[2];
        least = std::min(projection.offset[2], end);
        greatest = std::max(projection.offset[2], end);
    }
    const bool is_first = image.order == DepthOrder::none_drawn;
    const auto* const camera = camera_as<CalibratedCamera>(viewpoint);
    if (is_first && camera != nullptr) {
        image.measure = nearness_measure_of(*camera);
        if (image.measure != camera->image_measure()) {
            image.z_camera = *camera;
        }
    }
    image.least_depth = is_first ? least : std::min(image.least_depth, least);
    image.greatest_depth = is_first ? greatest : std::max(image.greatest_depth, greatest);
    image.scale = scale_of(image, viewpoint);
    image.order = viewpoint.order;
}

Result<StoredCloud> StoredCloud::of(const CloudRef& cloud, const Options& options) noexcept {
    if (const auto* const store = std::get_if<const BakedStore*>(&cloud.internal_cloud())) {
        const BakedCloud& stored = (*store)->internal_cloud();
        return StoredCloud{baked_positions(stored), stored.input_size, &stored,
                           baked_indices(stored)};
    }
    const Positions& given = *std::get_if<Positions>(&cloud.internal_cloud());
    FRUSTA_CHECK(check_numbered(given.size()));
    FRUSTA_CHECK(check_positions(options, given));
    return StoredCloud{given, given.size(), nullptr, nullptr};
}

Numbering StoredCloud::numbering_from(std::size_t first) const noexcept {
    return {numbers != nullptr ? numbers + first : nullptr, static_cast<std::uint32_t>(first)};
}

} // namespace frusta::detail
