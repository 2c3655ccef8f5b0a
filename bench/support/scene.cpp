#include "scene.hpp"

#include "lidar.hpp"

#include <frusta/cameras.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace bench {
namespace {

using frusta::Mat4;
using frusta::Vec3;
using frusta::VertexStore;

/// The same numbers with every standard library, and fast enough for 160 Mi points.
class Random {
public:
    double between(double low, double high) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * 0x1p-32 * static_cast<std::uint32_t>(state_ >> 32);
    }

    Vec3 within(const frusta::Box& box) {
        return {between(box.min.x, box.max.x), between(box.min.y, box.max.y),
                between(box.min.z, box.max.z)};
    }

private:
    std::uint64_t state_ = 1;
};

constexpr frusta::Box unit_box = {{-0.57, -0.57, -0.57}, {0.57, 0.57, 0.57}};

Mat4 view() {
    return frusta::look_at({7, 5, 11}, {-1, 0.5, -2}, {0.1, 1, 0}, conventions).value();
}

Mat4 view_to_world() {
    return frusta::inverse(view()).value();
}

template <class PointAt>
VertexStore make_points(std::size_t count, const Mat4& m, PointAt point_at) {
    VertexStore points = VertexStore::create(count).value();
    const std::span<float> planes[3] = {points.x(), points.y(), points.z()};
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 p = point_at(i);
        for (std::size_t row = 0; row < 3; ++row) {
            planes[row][i] =
                static_cast<float>(m(row, 0) * p.x + m(row, 1) * p.y + m(row, 2) * p.z + m(row, 3));
        }
    }
    return points;
}

VertexStore fill_box(std::size_t count, const Mat4& matrix, const frusta::Box& box) {
    Random random;
    return make_points(count, matrix, [&](std::size_t) { return random.within(box); });
}

} // namespace

Mat4 camera_matrix(Shape shape) {
    if (shape == Shape::orthographic) {
        return frusta::orthographic({.width = 72, .height = 40.5, .z_near = 0.1, .z_far = 100},
                                    conventions)
                   .value() *
               view();
    }
    Mat4 lens = frusta::perspective(
                    {.fov_y = frusta::radians(60), .aspect = 16.0 / 9, .z_near = 0.1, .z_far = 100},
                    conventions)
                    .value();
    if (shape == Shape::general) {
        lens(2, 0) = 0.001;
        lens(2, 1) = -0.002;
    }
    return lens * view();
}

Mat4 viewport_matrix() {
    const double x = viewport.width / 2;
    const double y = viewport.height / 2;
    return frusta::translation({x, y, 0}) * frusta::scaling({x, -y, 1});
}

void to_floats(const Mat4& matrix, float* values) {
    std::transform(matrix.data(), matrix.data() + 16, values,
                   [](double value) { return static_cast<float>(value); });
}

frusta::Projector make_projector(const frusta::Options& options, const Mat4& matrix) {
    return frusta::Projector::create(matrix, viewport, conventions, options).value();
}

VertexStore make_cloud(std::size_t count, InView in_view) {
    // In view space. At a distance of 50 the view is 102.6 by 57.8, and it fills that share of
    // each.
    constexpr frusta::Box half = {{-51.3, -28.9, -50}, {51.3, 28.9, -18.3}};
    constexpr frusta::Box tenth = {{-51.3, -48.1, -50}, {51.3, 48.1, 50}};
    return fill_box(count, view_to_world(), in_view == InView::half ? half : tenth);
}

VertexStore make_lidar_sweep(std::size_t count) {
    constexpr std::size_t rings = 64;
    const std::size_t per_ring = (count + rings - 1) / rings;
    Random random;
    return make_points(count, view_to_world(), [&](std::size_t i) {
        const std::size_t ring = i / per_ring;
        const double turn = static_cast<double>(i % per_ring) / static_cast<double>(per_ring);
        const double azimuth = frusta::radians(360 * turn);
        const double elevation = frusta::radians(2 - 24 * static_cast<double>(ring) / rings);
        const double distance = random.between(5, 60);
        return Vec3{distance * std::sin(azimuth), distance * std::tan(elevation),
                    distance * std::cos(azimuth)};
    });
}

Buffer<std::uint32_t> make_indices(std::size_t count, std::size_t limit) {
    Buffer<std::uint32_t> indices(count, Use::input);
    Random random;
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(random.between(0, static_cast<double>(limit)));
    }
    return indices;
}

VertexStore make_small_mesh(std::size_t count) {
    return fill_box(count, Mat4::identity(), unit_box);
}

Buffer<float> make_models(std::size_t count) {
    const VertexStore places = make_cloud(count);
    Buffer<float> models(16 * count, Use::input);
    Random random;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 axis = random.within(unit_box);
        const Mat4 matrix = frusta::translation({places.x()[i], places.y()[i], places.z()[i]}) *
                            frusta::rotation(axis, random.between(0, 6)).value();
        to_floats(matrix, &models[16 * i]);
    }
    return models;
}

VertexStore place_in_view(const model::Model& source) {
    const double radius = std::ranges::max(source.half_size);
    const double scale = radius > 0 ? 10 / radius : 1;
    const Mat4 matrix =
        view_to_world() * frusta::translation({0, 0, -19}) * frusta::scaling({scale, scale, scale});
    return make_points(source.positions.size(), matrix, [&](std::size_t i) {
        const model::Position& p = source.positions[i];
        return Vec3{p[0], p[1], p[2]};
    });
}

BoxCorners make_boxes(const VertexStore& centers) {
    const auto shifted = [&](double by) {
        return make_points(centers.size(), frusta::translation({by, by, by}), [&](std::size_t i) {
            return Vec3{centers.x()[i], centers.y()[i], centers.z()[i]};
        });
    };
    return {shifted(-0.1), shifted(0.1)};
}

Buffer<float> interleave(const VertexStore& points, std::size_t floats) {
    Buffer<float> vertices(floats * points.size(), Use::input);
    std::ranges::fill(vertices, 1.0F);
    const std::span<const float> planes[3] = {points.x(), points.y(), points.z()};
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            vertices[floats * i + axis] = planes[axis][i];
        }
    }
    return vertices;
}

std::uint16_t to_half(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = ((bits & 0x7FFFFFFFU) >> 13) - ((127U - 15U) << 10);
    return static_cast<std::uint16_t>(value == 0 ? 0 : ((bits >> 16) & 0x8000U) | magnitude);
}

Quantized quantize(VertexStore& points, frusta::Format format, std::size_t words) {
    using frusta::Format;
    constexpr float step = 1.0F / 16;
    const Buffer<std::uint16_t> encoded(words * points.size(), Use::input);
    const std::span<float> planes[3] = {points.x(), points.y(), points.z()};
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto steps = static_cast<std::int16_t>(planes[axis][i] / step);
            planes[axis][i] = static_cast<float>(steps) * step;
            encoded[words * i + axis] = format == Format::float16
                                            ? to_half(planes[axis][i])
                                            : static_cast<std::uint16_t>(steps);
        }
    }
    const float integer_scale = format == Format::snorm16 ? 32767 * step : step;
    const float scale = format == Format::float16 ? 1 : integer_scale;
    return {encoded, frusta::Positions::quantized(encoded.data(), points.size(), 2 * words, format,
                                                  {.scale = {scale, scale, scale}})};
}

} // namespace bench
