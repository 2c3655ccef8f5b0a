// Through a real lens, and back.
#include "calls/arguments.hpp"

#include "calls/values.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

/// Rows of depths, with zeros and NaNs for holes.
Rows sensed_depths(Trial& t, const PixelGrid& size, Format format, std::size_t stride) {
    const Rows rows = t.input(size.height, format, size.width, stride);
    const std::size_t bytes = bytes_of(format);
    for (std::size_t i = t.random.below(9); i < rows.usable * size.width;
         i += 1 + t.random.below(19)) {
        std::byte* const depth = rows.at<std::byte>(i / size.width) + i % size.width * bytes;
        std::fill_n(depth, bytes,
                    bytes == 4 && t.random.one_in(2) ? std::byte{0xFF} : std::byte{0});
    }
    return rows;
}

void through_lens(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t, t.is("fisheye"));
    // A sensor reports a miss as a point at its own origin, where only 1 / depth may trap.
    const bool miss = !t.flip();
    const Positions in = any_positions(t, t.count, {.last_is_zero = miss});
    const ScreenPoints out = screen_outputs(t, t.count, !miss || t.setting.special_values);
    const Summary summary = SHARED(camera.project(in, out));
    t.note(summary.any * 256U + summary.all);
    if (t.to_check(out.flags.size()) == 0) {
        return;
    }
    std::size_t unflagged = 0;
    for (std::size_t i = 0; i < out.flags.size(); ++i) {
        if (at(out.flags, i) == 0) {
            const float x = out.x.wanted() ? at(out.x, i) : 0;
            t.require(x > -0.5 && x < camera.lens().width &&
                          (!out.depth.wanted() || std::isfinite(at(out.depth, i))),
                      "flags of 0 mean a pixel in the image and a finite depth");
            ++unflagged;
        }
    }
    t.require(*count_visible(camera, in) == unflagged, "the visible points are the unflagged ones");
}

void seen_through_lens(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t);
    const Positions in = any_positions(t, t.count, {.last_is_zero = !t.one_in(2)});
    const VisibleOptions how = {t.mostly(t.pick({0.0, 0.0, 900.0, 20.0}))};
    VisiblePoints out;
    t.list(FORMS_WITH(how, count_visible, project_visible, out, camera, in), t.count, 1,
           [&](std::size_t room) { out = visible_outputs(t, room); });
}

void baked_through_lens(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t);
    const Positions in = any_positions(t, t.count);
    const BakedStore cloud = ALLOCATING(BakedStore::create(in, {}, t.options));
    const VisibleOptions how = {t.mostly(t.pick({0.0, 900.0}))};
    VisiblePoints out;
    const std::size_t seen =
        t.list(FORMS_WITH(how, count_visible, project_visible, out, camera, cloud), t.count, 1,
               [&](std::size_t room) { out = visible_outputs(t, room); });
    t.require(t.to_check(1) == 0 || *count_visible(camera, in, how) == seen,
              "baking hides no point");
}

CalibratedCamera camera_of_size(Trial& t, const PixelGrid& size) {
    const CalibratedCamera whole = any_real_camera(t);
    return SERIAL(whole.resized(static_cast<double>(size.width), static_cast<double>(size.height)));
}

void back_through_lens(Trial& t) {
    const std::size_t n = t.count;
    // A trial's coordinates are small, so this image is too, with its corner at the centre.
    const CalibratedCamera small = camera_of_size(t, {16, 16});
    const CalibratedCamera camera = SERIAL(small.cropped(8, 8, 8, 8));
    if (t.is("distorted_unproject")) {
        const auto plane = [&](const Rows& rows) { return std::span(rows.at<float>(), n); };
        const Positions pixels =
            t.flip() ? any_positions(t, n)
                     : Positions::planar(plane(t.input(n, Format::float32, 1)),
                                         plane(t.input(n, Format::float32, 1)),
                                         plane(sensed_depths(t, {1, n}, Format::float32, 0)));
        return to_points(t, n, [&](const auto& out) { SHARED(unproject(camera, pixels, out)); });
    }
    const PixelList pixels = {any_floats(t, n), any_floats(t, n)};
    if (t.is("pixel_rays")) {
        const Points out = point_outputs(t, n);
        return SHARED(pixel_rays(camera, pixels, out));
    }
    const CalibratedCamera other = any_real_camera(t);
    const MappedPixels out = {t.output<float>(n, 8), t.output<float>(n, 8)};
    SHARED(map_pixels(camera, other, pixels, out));
}

void maps(Trial& t) {
    const PixelGrid size = any_image_size(t);
    const CalibratedCamera source = any_real_camera(t);
    const CalibratedCamera target = camera_of_size(t, size);
    const std::size_t n = size.width * size.height;
    const MappedPixels out =
        t.one_in(3) ? MappedPixels::packed(t.output_rows(n, 8, 0, Holds::floats).at<float>(), n)
                    : MappedPixels{t.output<float>(n, 8), t.output<float>(n, 8)};
    SHARED(remap_maps(source, target, out));
}

struct SensedImage {
    PixelGrid size;
    DepthUnprojector lifter;
    SensorDepth image;
};

SensedImage any_sensed_image(Trial& t) {
    const PixelGrid size = any_image_size(t);
    const CalibratedCamera camera = camera_of_size(t, size);
    DepthUnprojector lifter = ALLOCATING(DepthUnprojector::create(camera));
    if (t.flip()) {
        const double north = t.pick({2.0, 5411730.7});
        SERIAL(lifter.set_pose({.translation = {1, north, 3}}));
    }
    const Format format = t.pick({Format::uint16, Format::float32});
    const std::size_t odd = t.setting.special_values ? 1 : 4; // Shifted floats may be anything.
    const std::size_t stride = bytes_of(format) * size.width + t.pick<std::size_t>({0, odd, 8});
    const Rows rows = sensed_depths(t, size, format, stride);
    const SensorDepth image = {rows.first,  format,          t.about(size.width),
                               size.height, t.mostly(0.001), std::max<std::size_t>(rows.stride, 1)};
    return {size, std::move(lifter), image};
}

void registering(Trial& t) {
    const SensedImage sensed = any_sensed_image(t);
    const DepthUnprojector& sensor = sensed.lifter;
    const SensorDepth& depth = sensed.image;
    const PixelGrid size = {sensed.size.width + 3, sensed.size.height + 1};
    const CalibratedCamera other = camera_of_size(t, size);
    OpenCvPose beside = sensor.camera().pose();
    beside.translation.x += t.mostly(t.pick({0.05, 0.0, 2.0}));
    const CalibratedCamera camera = SERIAL(other.with_pose(beside));
    PointImage image = ALLOCATING(PointImage::create(size.width, size.height));
    const RegisterOptions how = {t.mostly(0.02), t.pick<std::size_t>({0, 0xF0000000})};
    SHARED(register_depth(sensor, depth, camera, image, how));
    const std::size_t n = size.width * size.height;
    const ImageRows rows = {t.output<float>(n, 4), t.output<std::uint32_t>(n, 4)};
    SERIAL(image.read(rows, t.options));
}

void depth_images(Trial& t) {
    const SensedImage sensed = any_sensed_image(t);
    const DepthUnprojector& lifter = sensed.lifter;
    const SensorDepth& image = sensed.image;
    const std::size_t n = sensed.size.width * sensed.size.height;
    if (t.is("depth_image")) {
        return to_points(t, n, [&](const auto& out) { SHARED(lifter.unproject(image, out)); });
    }
    const auto lift_valid = [&](auto out, auto make_points) {
        t.list(FORMS(lifter.count_valid, lifter.unproject_valid, out, image), n, 1,
               [&](std::size_t room) {
                   out = {make_points(t, room), t.output<std::uint32_t>(room, 4)};
               });
    };
    const Strided<double> none;
    t.is_wide() ? lift_valid(DoubleDepthPoints{{none, none, none}}, double_outputs)
                : lift_valid(DepthPoints{}, point_outputs);
}

const Descriptions descriptions({
    {"distorted fisheye", through_lens},
    {"distorted_visible", seen_through_lens},
    {"distorted_baked", baked_through_lens, fewer},
    {"distorted_unproject distorted_unproject_wide pixel_rays map_pixels", back_through_lens, most,
     weighing(8)},
    {"remap_maps", maps, most, weighing(8)},
    {"depth_image depth_image_valid depth_image_wide depth_image_valid_wide", depth_images},
    {"register_depth", registering, most, weighing(16)},
});

} // namespace
} // namespace frusta::test
