// Images of meshes against Mesa's, pixel for pixel.
#include "camera/support.hpp"
#include "oracles/mesa.hpp"

#include <frusta/draw_triangles.hpp>

using namespace frusta;
using namespace frusta::oracles;

namespace {

/// With its rows and depths as OpenGL has them.
DrawnImage our_image(const Shot& shot, const Conventions& c, const TriangleOptions& options) {
    const Mesh mesh = {shot.positions(), shot.model.indices};
    std::vector<float> scratch(scratch_size(mesh));
    PointImage image = PointImage::create(DrawnImage::width, DrawnImage::height).value();
    draw_triangles(shot.projector(c, Backend::automatic), mesh, scratch, image,
                   {options.cull, options.front})
        .value();
    DrawnImage ours;
    image.read({.depth = ours.depth, .index = ours.triangle}).value();
    if (c.window_y == YDirection::down) {
        const auto row = [](auto& pixels, double y) {
            return pixels.begin() + static_cast<std::ptrdiff_t>(y * DrawnImage::width);
        };
        for (int i = 0; i < viewport.height / 2; ++i) {
            const double y = viewport.y + i;
            const double other = viewport.y + viewport.height - 1 - i;
            std::swap_ranges(row(ours.depth, y), row(ours.depth, y + 1), row(ours.depth, other));
            std::swap_ranges(row(ours.triangle, y), row(ours.triangle, y + 1),
                             row(ours.triangle, other));
        }
    }
    for (float& depth : ours.depth) {
        depth = static_cast<float>(in_opengl_window(0, 0, depth, c).z);
    }
    return ours;
}

/// A triangle as a pixel's centre sees it.
struct Encounter {
    double edge_distance = INFINITY; ///< In pixels, from the nearest line of an edge.
    double depth = 0;
    double depth_slack = 0; ///< What moving the centre by the tolerance could change.

    Encounter(const Shot& shot, const Mat4& matrix, std::uint32_t triangle, double x, double y) {
        if (triangle == PointImage::no_point) {
            return;
        }
        double corners[3][4];
        for (std::size_t i = 0; i < 12; ++i) {
            const auto& p =
                shot.model.positions[shot.model.indices[std::size_t{3} * triangle + i / 4]];
            corners[i / 4][i % 4] = matrix(i % 4, 0) * p[0] + matrix(i % 4, 1) * p[1] +
                                    matrix(i % 4, 2) * p[2] + matrix(i % 4, 3);
        }
        const double across = 2 * (x - viewport.x) / viewport.width - 1;
        const double up = 2 * (y - viewport.y) / viewport.height - 1;
        double z = 0;
        double w = 0;
        double z_per_x = 0;
        double z_per_y = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const double* const a = corners[(k + 1) % 3];
            const double* const b = corners[(k + 2) % 3];
            const double per_x = a[1] * b[3] - a[3] * b[1];
            const double per_y = a[3] * b[0] - a[0] * b[3];
            const double weight = per_x * across + per_y * up + a[0] * b[1] - a[1] * b[0];
            edge_distance =
                std::min(edge_distance, std::abs(weight) / std::hypot(2 * per_x / viewport.width,
                                                                      2 * per_y / viewport.height));
            z += weight * corners[k][2];
            w += weight * corners[k][3];
            z_per_x += 2 * per_x / viewport.width * corners[k][2];
            z_per_y += 2 * per_y / viewport.height * corners[k][2];
        }
        const double half_range = (viewport.max_depth - viewport.min_depth) / 2;
        depth = viewport.min_depth + half_range * (z / w + 1);
        depth_slack = depth_tolerance +
                      pixel_tolerance * half_range * std::hypot(z_per_x, z_per_y) / std::abs(w);
    }

    bool is_on_a_border() const {
        return edge_distance < pixel_tolerance ||
               std::min(depth - viewport.min_depth, viewport.max_depth - depth) < depth_slack;
    }
};

} // namespace

TEST_CASE("draw_triangles gives Mesa's pixels, but for ties") {
    const Conventions conventions[] = {Conventions::opengl(), Conventions::direct3d().reversed(),
                                       Conventions::vulkan(), Conventions::opengl().reversed(),
                                       Conventions::metal()};
    std::size_t shots = 0;
    std::size_t lit = 0;
    std::size_t ties = 0;
    for_each_shot([&](const Shot& shot) {
        const TriangleOptions options = {static_cast<Cull>(shots % 3)};
        const DrawnImage mesa = mesa_image(shot, options);
        const DrawnImage ours = our_image(shot, conventions[shots++ % 5], options);
        const Mat4 matrix = shot.projector(Conventions::opengl(), Backend::scalar).matrix();
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < mesa.depth.size(); ++i) {
            const bool is_same = ours.triangle[i] == mesa.triangle[i];
            const bool is_empty = ours.triangle[i] == PointImage::no_point;
            const double gap = std::abs(ours.depth[i] - mesa.depth[i]);
            lit += is_empty ? 0U : 1U;
            if (is_same && (is_empty || gap <= depth_tolerance)) {
                continue;
            }
            const std::size_t row = i / DrawnImage::width;
            const double x = static_cast<double>(i % DrawnImage::width) + 0.5;
            const double y = static_cast<double>(row) + 0.5;
            const Encounter own(shot, matrix, ours.triangle[i], x, y);
            const Encounter other(shot, matrix, mesa.triangle[i], x, y);
            const bool is_tie =
                (!is_empty && own.is_on_a_border()) ||
                (mesa.triangle[i] != PointImage::no_point && other.is_on_a_border());
            wrong += gap <= own.depth_slack + other.depth_slack || (is_tie && !is_same) ? 0U : 1U;
            ties += is_same ? 0U : 1U;
        }
        CHECK_EQ(wrong, 0);
    });
    CHECK_GT(lit, 3'000'000);
    CHECK_LT(ties, lit / 1000);
}
