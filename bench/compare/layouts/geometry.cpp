#include "geometry.hpp"

#include <frusta/model.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace bench {
namespace {

using frusta::Vec3;

double on_grid(float value) {
    return std::round(value / integer_step) * integer_step;
}

double distance_inside(const frusta::Plane& plane, const Vec3& p) {
    return plane.normal.x * p.x + plane.normal.y * p.y + plane.normal.z * p.z + plane.offset;
}

void add_clear_points(Geometry& geometry, std::size_t count) {
    const frusta::VertexStore cloud = make_cloud(2 * count + 100);
    geometry.points.resize(count);
    geometry.box_max.resize(count);
    for (std::size_t i = 0, from = 0; i < count; ++from) {
        const Vec3 p = {on_grid(cloud.x()[from]), on_grid(cloud.y()[from]),
                        on_grid(cloud.z()[from])};
        geometry.points[i] = p;
        geometry.box_max[i] = {p.x + integer_step, p.y + integer_step, p.z + integer_step};
        const auto is_clear = [&](const frusta::Plane& plane) {
            return std::min({std::abs(geometry.point_reach(i, plane)),
                             std::abs(geometry.box_reach(i, plane)),
                             std::abs(geometry.sphere_reach(i, plane))}) > 0.01;
        };
        i += std::ranges::all_of(geometry.planes, is_clear) ? 1U : 0U;
    }
}

/// A triangle that is nearly edge-on is collapsed to a point.
void add_clear_triangles(Geometry& geometry) {
    const std::size_t count = geometry.points.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            geometry.corners.push_back(static_cast<std::uint32_t>((i + corner) % count));
        }
        if (std::abs(geometry.facing(i)) < 100) {
            std::fill_n(&geometry.corners[3 * i], 3, static_cast<std::uint32_t>(i));
        }
    }
}

struct Encoding {
    frusta::Format format;
    std::size_t bytes;
};

/// In the order of `Scalar`.
constexpr Encoding encodings[] = {{frusta::Format::float32, 4},
                                  {frusta::Format::float64, 8},
                                  {frusta::Format::float16, 2},
                                  {frusta::Format::int16, 2},
                                  {frusta::Format::int8, 1}};

void encode(double value, Scalar scalar, std::byte* to) {
    const auto put = [to](auto stored) { std::memcpy(to, &stored, sizeof(stored)); };
    switch (scalar) {
    case Scalar::float32:
        return put(static_cast<float>(value));
    case Scalar::float64:
        return put(value);
    case Scalar::float16:
        return put(to_half(static_cast<float>(value)));
    case Scalar::int16:
        return put(static_cast<std::int16_t>(value / integer_step));
    case Scalar::int8:
        return put(static_cast<std::int8_t>(value / integer_step));
    }
}

frusta::Positions view_of(const InputArrays& arrays, const InputForm& form, std::size_t count) {
    using frusta::Positions;
    const auto plane = [&]<class T>(std::size_t axis, T) {
        return std::span(static_cast<const T*>(arrays.planes[axis]), count);
    };
    const Encoding encoding = encodings[static_cast<std::size_t>(form.scalar)];
    const std::size_t stride = form.stride * encoding.bytes;
    if (form.scalar == Scalar::float32) {
        return form.stride == 1 ? Positions::planar(plane(0, 0.0F), plane(1, 0.0F), plane(2, 0.0F))
                                : Positions::interleaved(plane(0, 0.0F).data(), count, stride);
    }
    if (form.scalar == Scalar::float64) {
        return form.stride == 1
                   ? Positions::planar_doubles(plane(0, 0.0), plane(1, 0.0), plane(2, 0.0))
                   : Positions::interleaved_doubles(plane(0, 0.0).data(), count, stride);
    }
    const float step = form.scalar == Scalar::float16 ? 1 : integer_step;
    return Positions::quantized(arrays.planes[0], count, stride, encoding.format,
                                {.scale = {step, step, step}});
}

} // namespace

Geometry::Geometry(std::size_t count)
    : radii(count, 0.5F),
      planes(frusta::Frustum::create(camera_matrix(), conventions).value().planes()) {
    add_clear_points(*this, count);
    add_clear_triangles(*this);
    for (std::size_t i = 0; i < count / vertices_in_instance; ++i) {
        const double turn = 0.01 * static_cast<double>(i % 10);
        const frusta::Mat4 model =
            frusta::translation({1, turn, 0}) * frusta::rotation({1, 2, 3}, turn).value();
        for (const double value : std::span(model.data(), 16)) {
            models.push_back(static_cast<float>(value));
        }
    }
}

double Geometry::point_reach(std::size_t i, const frusta::Plane& plane) const {
    return distance_inside(plane, points[i]);
}

double Geometry::box_reach(std::size_t i, const frusta::Plane& plane) const {
    const auto side = [&](double normal) { return normal > 0 ? box_max[i] : points[i]; };
    return distance_inside(
        plane, {side(plane.normal.x).x, side(plane.normal.y).y, side(plane.normal.z).z});
}

double Geometry::sphere_reach(std::size_t i, const frusta::Plane& plane) const {
    return point_reach(i, plane) + radii[i];
}

double Geometry::facing(std::size_t triangle) const {
    static const frusta::Mat4 to_window = viewport_matrix() * camera_matrix();
    double x[3];
    double y[3];
    for (std::size_t k = 0; k < 3; ++k) {
        const auto v = multiply(to_window, points[corners[3 * triangle + k]]);
        x[k] = v[0] / v[3];
        y[k] = v[1] / v[3];
    }
    return (y[1] - y[0]) * (x[2] - x[0]) - (x[1] - x[0]) * (y[2] - y[0]);
}

EncodedPoints::EncodedPoints(const std::vector<Vec3>& points, const InputForm& form,
                             std::size_t offset)
    : indices_(points.size(), Use::input) {
    const std::size_t count = points.size();
    std::iota(indices_.begin(), indices_.end(), 0U);
    if (form.order == Order::indexed) {
        const Buffer<std::uint32_t> partners = make_indices(count, count);
        for (std::size_t i = 0; i < count; ++i) {
            std::swap(indices_[i], indices_[partners[i]]);
        }
    }
    const std::size_t bytes = encodings[static_cast<std::size_t>(form.scalar)].bytes;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (axis == 0 || form.stride == 1) {
            planes_[axis] = {offset + count * form.stride * bytes, Use::input};
        }
        std::byte* first =
            form.stride == 1 ? &planes_[axis][offset] : &planes_[0][offset + axis * bytes];
        arrays_.planes[axis] = first;
        for (std::size_t i = 0; i < count; ++i) {
            const double values[3] = {points[i].x, points[i].y, points[i].z};
            encode(values[axis], form.scalar, first + indices_[i] * form.stride * bytes);
        }
    }
    arrays_.indices = indices_.data();
    positions_ = view_of(arrays_, form, count);
    if (form.order == Order::indexed) {
        positions_ = positions_.subset({indices_.data(), count});
    }
}

} // namespace bench
