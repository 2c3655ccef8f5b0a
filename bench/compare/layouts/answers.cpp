#include "answers.hpp"

#include <algorithm>
#include <cmath>

namespace bench::answers {
namespace {

using frusta::Mat4;

std::array<float, 4> words_of(double a, double b = 0, double c = 0, double d = 0) {
    return {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c),
            static_cast<float>(d)};
}

/// For a point between the near and far planes. NaN if it is within rounding of a side.
double flags_at(double x, double y) {
    namespace flag = frusta::flag;
    const std::pair<double, unsigned> sides[] = {{-x, flag::left},
                                                 {x - viewport.width, flag::right},
                                                 {-y, flag::top},
                                                 {y - viewport.height, flag::bottom}};
    double flags = 0;
    for (const auto& [beyond, bit] : sides) {
        flags += std::abs(beyond) < 0.01 ? NAN : beyond > 0 ? static_cast<double>(bit) : 0;
    }
    return flags;
}

std::array<float, 4> projected(const Mat4& matrix, const frusta::Vec3& point) {
    const auto [x, y, z, w] = multiply(matrix, point);
    return words_of(x / w, y / w, z / w, flags_at(x / w, y / w));
}

/// `reach(i, plane)` is how far element i extends into the plane's inner side.
template <class Reach>
Answer within_planes(const Geometry& geometry, Reach reach) {
    Answer kept;
    for (std::size_t i = 0; i < geometry.points.size(); ++i) {
        if (std::ranges::all_of(geometry.planes, [&](auto& p) { return reach(i, p) > 0; })) {
            kept.push_back(words_of(static_cast<double>(i)));
        }
    }
    return kept;
}

} // namespace

Answer multiplied(const Geometry& geometry, const Mat4& matrix) {
    Answer all;
    for (const frusta::Vec3& point : geometry.points) {
        const auto [x, y, z, w] = multiply(matrix, point);
        all.push_back(words_of(x, y, z, w));
    }
    return all;
}

Answer unit_length(const Geometry& geometry, const Mat4& matrix) {
    Answer all = multiplied(geometry, matrix);
    for (auto& v : all) {
        const double length = std::hypot(v[0], v[1], v[2]);
        v = words_of(v[0] / length, v[1] / length, v[2] / length);
    }
    return all;
}

Answer divided(const Geometry& geometry, const Mat4& matrix) {
    Answer all;
    for (const frusta::Vec3& point : geometry.points) {
        all.push_back(projected(matrix, point));
    }
    return all;
}

Answer instances(const Geometry& geometry, const Mat4& matrix) {
    Answer all;
    for (std::size_t first = 0; first < geometry.models.size(); first += 16) {
        const Mat4 product = matrix * Mat4::from_column_major(&geometry.models[first]);
        for (std::size_t i = 0; i < vertices_in_instance; ++i) {
            all.push_back(projected(product, geometry.points[i]));
        }
    }
    return all;
}

Answer visible(const Geometry& geometry, const Mat4& matrix) {
    Answer kept = within_planes(geometry, std::bind_front(&Geometry::point_reach, &geometry));
    for (auto& words : kept) {
        const float index = words[0];
        words = projected(matrix, geometry.points[static_cast<std::size_t>(index)]);
        words[3] = index;
    }
    return kept;
}

Answer rects(const Geometry& geometry, const Mat4& matrix) {
    Answer all(geometry.points.size());
    for (const auto& words : kept_boxes(geometry, matrix)) {
        const auto i = static_cast<std::size_t>(words[0]);
        double x[8];
        double y[8];
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto side = [&](unsigned bit) {
                return (corner & bit) != 0 ? geometry.box_max[i] : geometry.points[i];
            };
            const auto at = projected(matrix, {side(1).x, side(2).y, side(4).z});
            x[corner] = std::clamp<double>(at[0], 0, viewport.width);
            y[corner] = std::clamp<double>(at[1], 0, viewport.height);
        }
        all[i] = words_of(std::ranges::min(x), std::ranges::min(y), std::ranges::max(x),
                          std::ranges::max(y));
    }
    return all;
}

Answer kept_boxes(const Geometry& geometry, const Mat4&) {
    return within_planes(geometry, std::bind_front(&Geometry::box_reach, &geometry));
}

Answer kept_spheres(const Geometry& geometry, const Mat4&) {
    return within_planes(geometry, std::bind_front(&Geometry::sphere_reach, &geometry));
}

Answer kept_triangles(const Geometry& geometry, const Mat4&) {
    Answer kept = within_planes(geometry, [&](std::size_t i, const frusta::Plane& plane) {
        const auto reach = [&](std::size_t k) {
            return geometry.point_reach(geometry.corners[3 * i + k], plane);
        };
        return std::max({reach(0), reach(1), reach(2)});
    });
    std::erase_if(kept, [&](const auto& words) {
        return geometry.facing(static_cast<std::size_t>(words[0])) <= 0;
    });
    return kept;
}

} // namespace bench::answers
