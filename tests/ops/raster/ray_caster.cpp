#include "ops/raster/ray_caster.hpp"

namespace frusta::test {
namespace {

Vec3 plus(const Vec3& a, double t, const Vec3& b) {
    return {a.x + t * b.x, a.y + t * b.y, a.z + t * b.z};
}
Vec3 minus(const Vec3& a, const Vec3& b) {
    return plus(a, -1, b);
}
double inner(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
Vec3 outer(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
double size_of(const Vec3& v) {
    return std::sqrt(inner(v, v));
}

struct Hit {
    std::uint32_t triangle = PointImage::no_point;
    double t = infinity;
    Vec3 point;
};

// Moeller and Trumbore's test.
Hit first_hit(const Soup& soup, const std::optional<SightLine>& line) {
    Hit hit;
    for (std::uint32_t i = 0; line && i < soup.indices.size() / 3; ++i) {
        const std::uint32_t* const corners = &soup.indices[3 * std::size_t{i}];
        const Vec3& a = soup.vertices[corners[0]];
        const Vec3 ab = minus(soup.vertices[corners[1]], a);
        const Vec3 ac = minus(soup.vertices[corners[2]], a);
        const Vec3 from_a = minus(line->origin, a);
        const Vec3 p = outer(line->direction, ac);
        const double volume = inner(ab, p);
        const double u = inner(from_a, p) / volume;
        if (!(u >= 0 && u <= 1)) {
            continue;
        }
        const Vec3 q = outer(from_a, ab);
        const double v = inner(line->direction, q) / volume;
        const double t = inner(ac, q) / volume;
        if (v >= 0 && u + v <= 1 && t >= line->first && t <= line->last && t < hit.t) {
            hit = {i, t, plus(line->origin, t, line->direction)};
        }
    }
    return hit;
}

/// Newton's method on the model's own formula, in double, from a ray that is nearly right.
Vec3 sharpened(const Calibration& calibration, Vec3 ray, const Pixel& target) {
    const Vec3 across = outer(ray, std::abs(ray.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    const Vec3 down = outer(ray, across);
    constexpr double step = 1e-7;
    const Pixel at = formula_pixel(calibration, ray);
    const Pixel a = formula_pixel(calibration, plus(ray, step, across));
    const Pixel b = formula_pixel(calibration, plus(ray, step, down));
    const double scale = step / ((a.x - at.x) * (b.y - at.y) - (a.y - at.y) * (b.x - at.x));
    const Pixel miss = {target.x - at.x, target.y - at.y};
    ray = plus(ray, scale * (miss.x * (b.y - at.y) - miss.y * (b.x - at.x)), across);
    ray = plus(ray, scale * (miss.y * (a.x - at.x) - miss.x * (a.y - at.y)), down);
    return plus({}, 1 / size_of(ray), ray);
}

} // namespace

// The line is where two planes of the matrix meet, and its ends are where two others cut it.
Sights Sights::of(const Camera& camera) {
    const Viewport& viewport = camera.viewport;
    const Conventions& c = camera.conventions;
    const double least_z = c.depth_range == DepthRange::zero_to_one ? 0 : -1;
    const auto line_at = [=](double x, double y) -> std::optional<SightLine> {
        const double across = 2 * (x + 0.5 - viewport.x) / viewport.width - 1;
        const double along = 2 * (y + 0.5 - viewport.y) / viewport.height - 1;
        if (std::abs(across) > 1 || std::abs(along) > 1) {
            return std::nullopt;
        }
        const auto plane = [&](std::size_t row, double value) {
            const auto at = [&](std::size_t i) {
                return camera.matrix(row, i) - value * camera.matrix(3, i);
            };
            return Plane{{at(0), at(1), at(2)}, at(3)};
        };
        const Plane a = plane(0, across);
        const Plane b = plane(1, c.clip_y == c.window_y ? along : -along);
        const Plane start = plane(2, c.reversed_depth ? 1 : least_z);
        const Plane end = plane(2, c.reversed_depth ? least_z : 1);
        const Vec3 direction = outer(a.normal, b.normal);
        const double volume = inner(direction, start.normal);
        Vec3 origin = plus({}, -start.offset / volume, direction);
        origin = plus(origin, -a.offset / volume, outer(b.normal, start.normal));
        origin = plus(origin, -b.offset / volume, outer(start.normal, a.normal));
        const double forward = (volume > 0) == c.reversed_depth ? -1 : 1;
        const double last =
            -(inner(end.normal, origin) + end.offset) / (forward * inner(end.normal, direction));
        return SightLine{origin, plus({}, forward, direction), 0, last > 0 ? last : infinity};
    };
    const auto depth_of = [=](const Vec3& point) {
        const std::array<double, 4> clip = exact_clip(camera.matrix, point);
        return viewport.min_depth + (viewport.max_depth - viewport.min_depth) *
                                        (clip[2] / clip[3] - least_z) / (1 - least_z);
    };
    return {line_at, depth_of, 1e-5};
}

Sights Sights::of(const CalibratedCamera& camera) {
    const Calibration calibration = {camera.lens(), camera.distortion()};
    const CalibratedCamera unposed = camera.with_pose({}).value();
    const auto line_at = [=](double x, double y) -> std::optional<SightLine> {
        const PinholeLens& lens = calibration.lens;
        const double shift = lens.pixel_center == PixelCenter::half ? 0.5 : 0;
        const float pixel[] = {static_cast<float>(x + shift), static_cast<float>(y + shift)};
        float rough[3];
        pixel_rays(unposed, PixelList::packed(pixel, 1), Points::packed(rough, 1)).value();
        if (std::isnan(rough[0])) {
            return std::nullopt;
        }
        const Vec3 ray =
            sharpened(calibration, {rough[0], rough[1], rough[2]}, {x + shift, y + shift});
        const double* const r = camera.pose().rotation;
        const double per_unit = calibration.is_fisheye() ? 1 : ray.z;
        return SightLine{camera.position(),
                         {inner({r[0], r[3], r[6]}, ray), inner({r[1], r[4], r[7]}, ray),
                          inner({r[2], r[5], r[8]}, ray)},
                         lens.z_near / per_unit,
                         lens.z_far != 0 ? lens.z_far / per_unit : infinity};
    };
    const auto depth_of = [=](const Vec3& point) {
        const Vec3 seen = seen_from(camera.pose(), point);
        return camera.image_measure() == DepthMeasure::z ? seen.z : size_of(seen);
    };
    return {line_at, depth_of, 1e-5};
}

Soup Soup::of(const Shell& shell) {
    Soup soup = {{}, shell.indices};
    for (std::size_t i = 0; i < shell.vertices.size(); ++i) {
        soup.vertices.push_back(shell.vertices[i]);
    }
    return soup;
}

Soup Soup::random(Random& random, std::size_t triangles) {
    const auto any = [&] {
        return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    };
    Soup soup;
    for (std::size_t i = 0; i < triangles; ++i) {
        const Vec3 a = plus({}, 8, any());
        const double size = random.pick({0.3, 1.0, 3.0, 3.0, 10.0, 1000.0});
        const Vec3 b = plus(a, size, any());
        const double last_side = size > 10 || random.one_in(4) ? 0.1 : size;
        soup.add({a, b, plus(a, last_side, any())});
    }
    return soup;
}

void Soup::add(std::initializer_list<Vec3> corners) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), corners);
    for (std::uint32_t i = 2; i < corners.size(); ++i) {
        indices.insert(indices.end(), {first, first + i - 1, first + i});
    }
}

PointImage image_of_mesh(const CameraRef& camera, const Mesh& mesh, std::size_t width,
                         std::size_t height, const DrawTriangleOptions& options) {
    PointImage image = PointImage::create(width, height).value();
    std::vector<float> scratch(scratch_size(mesh));
    draw_triangles(camera, mesh, scratch, image, options).value();
    return image;
}

std::size_t check_against_rays(const CameraRef& camera, const Sights& sights, const Soup& soup,
                               const PointImage& image) {
    const Picture picture(image);
    const std::size_t pixels = picture.index.size();
    std::vector<float> weights[3];
    std::vector<std::uint32_t> vertices[3];
    WeightRows rows;
    for (std::size_t k = 0; k < 3; ++k) {
        rows.weights[k] = weights[k] = std::vector<float>(pixels, -1);
        rows.vertices[k] = vertices[k] = std::vector<std::uint32_t>(pixels, 7);
    }
    triangle_weights(camera, soup.mesh(), image, rows).value();

    std::size_t wrong_triangles = 0;
    std::size_t wrong_depths = 0;
    std::size_t wrong_weights = 0;
    for (std::size_t i = 0; i < pixels; ++i) {
        const auto x = static_cast<double>(i % image.width());
        const std::size_t row = i / image.width();
        const auto y = static_cast<double>(row);
        const Hit center = first_hit(soup, sights.line_at(x, y));
        Vec3 blended = {};
        for (std::size_t k = 0; k < 3; ++k) {
            blended =
                plus(blended, weights[k][i], minus(soup.vertices[vertices[k][i]], center.point));
        }

        // A pixel that is not plainly right must be as right as a ray next to its own would be.
        const bool is_empty = picture.index[i] == PointImage::no_point;
        const double depth = is_empty ? 0 : sights.depth_of(center.point);
        double depth_slack = sights.depth_tolerance * (1 + std::abs(depth));
        double place_slack = 0;
        for (const std::vector<std::uint32_t>& corner : vertices) {
            place_slack += 1e-6 * size_of(minus(soup.vertices[corner[i]], center.point));
        }
        const auto has_depth = [&] {
            return is_empty || std::abs(picture.depth[i] - depth) <= depth_slack;
        };
        const auto has_place = [&] { return size_of(blended) <= place_slack; };
        if (picture.index[i] == center.triangle && has_depth() && has_place()) {
            continue;
        }
        bool is_met = picture.index[i] == center.triangle;
        bool is_tie = false;
        for (const double dx : {-1e-3, 0.0, 1e-3}) {
            for (const double dy : {-1e-3, 0.0, 1e-3}) {
                const Hit beside = first_hit(soup, sights.line_at(x + dx, y + dy));
                is_met |= beside.triangle == picture.index[i];
                is_tie |= beside.triangle != center.triangle;
                depth_slack =
                    std::max(depth_slack, std::abs(sights.depth_of(beside.point) - depth));
                place_slack = std::max(place_slack, size_of(minus(beside.point, center.point)));
            }
        }
        wrong_triangles += is_met ? 0U : 1U;
        wrong_depths += is_tie || has_depth() ? 0U : 1U;
        wrong_weights += is_tie || has_place() ? 0U : 1U;
    }
    CHECK(wrong_triangles == 0);
    CHECK(wrong_depths == 0);
    CHECK(wrong_weights == 0);
    return picture.lit();
}

} // namespace frusta::test
