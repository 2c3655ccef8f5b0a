#include "ops/culling/rect_oracle.hpp"

#include "support/backends.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

using Wide = long double;
using WidePoint = std::array<Wide, 4>;
using Polygon = std::vector<WidePoint>;

WidePoint wide_product(const Mat4& m, const WidePoint& p) {
    WidePoint product = {};
    for (std::size_t i = 0; i < 16; ++i) {
        product[i / 4] += m(i / 4, i % 4) * p[i % 4];
    }
    return product;
}

/// With y toward the top of the picture, and depth from 0 to w.
WidePoint upright_clip(const Camera& camera, const WidePoint& world) {
    auto [x, y, z, w] = wide_product(camera.matrix, world);
    const bool upright =
        (camera.conventions.clip_y == YDirection::up) == (camera.viewport.height > 0);
    const bool from_zero = camera.conventions.depth_range == DepthRange::zero_to_one;
    return {x, upright ? y : -y, from_zero ? z : (z + w) / 2, w};
}

Polygon kept_side(const Polygon& polygon, const WidePoint& plane) {
    const auto height = [&](const WidePoint& p) {
        return plane[0] * p[0] + plane[1] * p[1] + plane[2] * p[2] + plane[3] * p[3];
    };
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const WidePoint& a = polygon[i];
        const WidePoint& b = polygon[(i + 1) % polygon.size()];
        if (height(a) >= 0) {
            kept.push_back(a);
        }
        if ((height(a) >= 0) != (height(b) >= 0)) {
            WidePoint& cut = kept.emplace_back();
            for (std::size_t k = 0; k < 4; ++k) {
                cut[k] = (a[k] * height(b) - b[k] * height(a)) / (height(b) - height(a));
            }
        }
    }
    return kept;
}

/// Positive if depth `a` is nearer to the viewer than `b`.
Wide nearer_by(const Camera& camera, Wide a, Wide b) {
    const bool descends = camera.viewport.min_depth > camera.viewport.max_depth;
    return camera.conventions.reversed_depth != descends ? a - b : b - a;
}

ExactRect rect_around(const Camera& camera, const Polygon& points) {
    const Viewport& v = camera.viewport;
    const Wide upward = camera.conventions.window_y == YDirection::up ? 1 : -1;
    std::vector<Wide> xs;
    std::vector<Wide> ys;
    std::vector<Wide> depths;
    std::vector<Wide> ws;
    for (const auto& [x, y, z, w] : points) {
        xs.push_back(v.x + v.width * (1 + std::clamp<Wide>(x / w, -1, 1)) / 2);
        ys.push_back(v.y +
                     (v.height + upward * std::abs(v.height) * std::clamp<Wide>(y / w, -1, 1)) / 2);
        ws.push_back(std::max<Wide>(w, 0)); // An oblique near plane passes behind the eye.
        depths.push_back(
            std::lerp(Wide{v.min_depth}, Wide{v.max_depth}, std::clamp<Wide>(z / w, 0, 1)));
    }
    return {std::ranges::min(xs),
            std::ranges::min(ys),
            std::ranges::max(xs),
            std::ranges::max(ys),
            std::ranges::min(depths, [&](Wide a, Wide b) { return nearer_by(camera, a, b) > 0; }),
            std::ranges::min(ws)};
}

/// A viewport whose edges are not floats ends a rounding or two short of them.
Wide inside_edges(Wide value, double start, double size) {
    const auto is_whole = [](double edge) { return edge == std::floor(edge); };
    const double slack =
        is_whole(start) && is_whole(size) ? 0 : 0x1p-22 * (std::abs(start) + std::abs(size));
    return std::clamp<Wide>(value, std::min(start, start + size) + slack,
                            std::max(start, start + size) - slack);
}

double as_float(double value) {
    return static_cast<float>(value);
}

} // namespace

Rects rects_of(const Projector& projector, const Cloud& ends) {
    Rects rects(ends.size() / 2);
    project_boxes(projector, Boxes::interleaved(ends.floats.data(), ends.size() / 2), rects.out())
        .value();
    return rects;
}

std::optional<ExactRect> exact_rect(const Camera& camera, const Mat4& model, const Box& box,
                                    CutBy planes) {
    std::vector<WidePoint> sides = {{0, 0, 1, 0},  {0, 0, -1, 1}, {1, 0, 0, 1},
                                    {-1, 0, 0, 1}, {0, 1, 0, 1},  {0, -1, 0, 1}};
    if (planes == CutBy::near_plane) {
        const WidePoint near_plane = sides[camera.conventions.reversed_depth ? 1 : 0];
        sides.assign(1, near_plane);
    }
    constexpr unsigned faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                      {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    Polygon left;
    for (const auto& face : faces) {
        Polygon polygon;
        for (const unsigned corner : face) {
            const WidePoint local = {((corner & 1) != 0 ? box.max : box.min).x,
                                     ((corner & 2) != 0 ? box.max : box.min).y,
                                     ((corner & 4) != 0 ? box.max : box.min).z, 1};
            polygon.push_back(upright_clip(camera, wide_product(model, local)));
        }
        for (const WidePoint& side : sides) {
            polygon = kept_side(polygon, side);
        }
        left.insert(left.end(), polygon.begin(), polygon.end());
    }
    return left.empty() ? std::nullopt : std::optional(rect_around(camera, left));
}

void RectAudit::require_holds(const Camera& camera, const Rects& rects, std::size_t i,
                              const ExactRect& exact) {
    if (rects.flags[i] != 0) {
        ++wrongly_flagged;
        return;
    }
    const bool holds = rects.min_x[i] <= exact.min_x && exact.max_x <= rects.max_x[i] &&
                       rects.min_y[i] <= exact.min_y && exact.max_y <= rects.max_y[i];
    too_small += holds ? 0U : 1U;
    too_deep += nearer_by(camera, rects.depth[i], exact.nearest_depth) >= 0 ? 0U : 1U;
    too_deep += rects.w[i] >= 0 && rects.w[i] <= exact.nearest_w ? 0U : 1U;
}

void RectAudit::require_holds(const Camera& camera, const Rects& rects, std::size_t i,
                              const ScreenStore& screen) {
    for (std::size_t k = 0; k < screen.size(); ++k) {
        if (screen.flags()[k] == 0) {
            const float x = screen.x()[k];
            const float y = screen.y()[k];
            require_holds(camera, rects, i,
                          ExactRect{x, y, x, y, screen.depth()[k], 1 / screen.inv_w()[k]});
        }
    }
}

void RectAudit::require_holds(const Camera& camera, const Rects& rects, std::size_t i,
                              const Mat4& model, const Box& box) {
    if (!exact_rect(camera, model, box, CutBy::all_planes)) {
        return;
    }
    const Viewport& v = camera.viewport;
    const ExactRect exact = exact_rect(camera, model, box, CutBy::near_plane).value();
    require_holds(
        camera, rects, i,
        ExactRect{inside_edges(exact.min_x, v.x, v.width), inside_edges(exact.min_y, v.y, v.height),
                  inside_edges(exact.max_x, v.x, v.width), inside_edges(exact.max_y, v.y, v.height),
                  inside_edges(exact.nearest_depth, v.min_depth, v.max_depth - v.min_depth),
                  exact.nearest_w});

    ++visible;
    const double near_depth = camera.conventions.reversed_depth ? v.max_depth : v.min_depth;
    across_near_plane += std::abs(exact.nearest_depth - near_depth) < 1e-9 ? 1U : 0U;
    const Wide room = std::max(
        std::max(exact.min_x - rects.min_x[i], rects.max_x[i] - exact.max_x) / v.width,
        std::max(exact.min_y - rects.min_y[i], rects.max_y[i] - exact.max_y) / std::abs(v.height));
    most_room = std::max(most_room, static_cast<double>(room));
    const Wide depth_room = nearer_by(camera, rects.depth[i], exact.nearest_depth);
    most_depth_room = std::max(most_depth_room, static_cast<double>(depth_room));
    most_w_room = std::max(most_w_room, static_cast<double>(1 - rects.w[i] / exact.nearest_w));
}

void RectAudit::check_conservative() const {
    CHECK(wrongly_flagged == 0);
    CHECK(too_small == 0);
    CHECK(too_deep == 0);
}

Shot random_shot(Random& random, double eye_distance) {
    const Conventions conventions = random_conventions(random);
    const auto any = [&](double size) {
        return Vec3{size * random.between(-1, 1), size * random.between(-1, 1),
                    size * random.between(-1, 1)};
    };
    const Vec3 eye = any(eye_distance);
    const Vec3 look = random.one_in(5) ? Vec3{0, 0, 1} : any(1);
    const double z_near = random.pick({0.01, 0.1, 1.0});
    const double z_far = z_near * random.pick({10.0, 1e4, 1e8});
    const double fov = radians(random.between(30, 110));
    Mat4 lens =
        random.one_in(6)
            ? orthographic({16 * z_near, 9 * z_near, z_near, z_far}, conventions).value()
            : perspective({fov, 16.0 / 9, z_near, random.pick({z_far, infinity})}, conventions)
                  .value();
    if (random.one_in(6)) {
        lens(2, 0) = 0.01 * lens(2, 2); // An oblique near plane.
    }
    const Mat4 matrix = lens * look_along(eye, look, {0, 1, 0}, conventions).value();
    return {{matrix, random_viewport(random), conventions}, eye, z_near};
}

Vec3 point_of_interest(Random& random, const Shot& shot) {
    const Viewport& v = shot.camera.viewport;
    const auto across = [&] {
        return random.pick({0.0, 1.0, random.between(0, 1), random.between(-0.2, 1.2)});
    };
    const double from_near = random.pick({0.0, 0.0, random.between(0, 1), 0.999});
    const double depth = shot.camera.conventions.reversed_depth ? 1 - from_near : from_near;
    const double x = v.x + across() * v.width;
    const double y = v.y + across() * v.height;
    // Moved to the origin, where the matrix is easy to invert.
    const Mat4 centered = shot.camera.matrix * translation(shot.eye);
    const Vec3 p = Unprojector::create(centered, v, shot.camera.conventions)
                       ->unproject_point(x, y, std::lerp(v.min_depth, v.max_depth, depth))
                       .value();
    return {p.x + shot.eye.x, p.y + shot.eye.y, p.z + shot.eye.z};
}

Box box_around(Random& random, const Vec3& anchor, double size) {
    const double reach = size * random.pick({0.01, 0.3, 0.3, 3.0});
    const auto side = [&] {
        return random.one_in(3) ? 0 : reach * random.between(0, random.one_in(12) ? 1e5 : 1);
    };
    return {
        {as_float(anchor.x - side()), as_float(anchor.y - side()), as_float(anchor.z - side())},
        {as_float(anchor.x + side()), as_float(anchor.y + side()), as_float(anchor.z + side())}};
}

Cloud samples_of(Random& random, const Box& box, const Vec3& anchor) {
    const auto coordinate = [&](double low, double high, double middle) {
        const double beside = middle * (1 + 0x1p-22 * random.between(-1, 1));
        return random.pick({low, high, std::clamp(beside, low, high), random.between(low, high)});
    };
    Cloud samples;
    for (int i = 0; i < 64; ++i) {
        samples.add({coordinate(box.min.x, box.max.x, anchor.x),
                     coordinate(box.min.y, box.max.y, anchor.y),
                     coordinate(box.min.z, box.max.z, anchor.z)});
    }
    return samples;
}

} // namespace frusta::test
