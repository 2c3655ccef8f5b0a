// Culled and clipped triangles and lines against Mesa's, on every backend. The two may cut a
// polygon into different triangles, so each source's corners and signed area are compared.
#include "camera/support.hpp"
#include "oracles/mesa.hpp"

#include <frusta/lines.hpp>

using namespace frusta;
using namespace frusta::oracles;

namespace {

using Corners = std::vector<Corner>;

constexpr double weight_tolerance = 1e-3;
constexpr double inv_w_tolerance = 1e-4;

// Where an edge grazes the near or far plane, a rounding of its depth slides the cut a long way.
constexpr double depth_cut_slack = 5;

// Between them, each member of Conventions takes both values, and y is flipped 0, 1 and 2 times.
constexpr Conventions presets[] = {Conventions::opengl(), Conventions::direct3d().reversed(),
                                   Conventions::vulkan()};

double pixels_between(const Corner& a, const Corner& b) {
    return std::hypot(a.window.x - b.window.x, a.window.y - b.window.y);
}

bool is_cut(const Corner& corner) {
    return std::max({corner.weights.x, corner.weights.y, corner.weights.z}) < 1;
}

/// As a share of the tolerances.
double corner_error(const Corner& a, const Corner& b) {
    using camera_tests::gap;
    const bool is_depth_cut = is_cut(a) && is_cut(b) && is_on_near_or_far(a.window);
    const double slack = is_depth_cut ? depth_cut_slack : 1;
    return std::max({window_error(a.window, b.window) / slack,
                     gap(a.weights, b.weights) / weight_tolerance,
                     gap(a.inv_w / b.inv_w, 1) / inv_w_tolerance});
}

/// The error of the corner of `these` that `those` match least well.
double worst_match(const Corners& these, const Corners& those) {
    double worst = 0;
    for (const Corner& corner : these) {
        double best = camera_tests::infinity;
        for (const Corner& other : those) {
            best = std::min(best, corner_error(corner, other));
        }
        worst = std::max(worst, best);
    }
    return worst;
}

struct Area {
    double value = 0;     ///< Positive if counter-clockwise.
    double tolerance = 0; ///< What moving every edge by the pixel tolerance could change it by.
};

Area area_of(const Corners& triangles) {
    Area area;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const Corner& from = triangles[i];
        const Corner& to = triangles[i % 3 == 2 ? i - 2 : i + 1];
        area.value += (from.window.x * to.window.y - to.window.x * from.window.y) / 2;
        area.tolerance += pixels_between(from, to) * pixel_tolerance;
    }
    return area;
}

double area_error(const Corners& ours, const Corners& theirs) {
    const Area a = area_of(ours);
    const Area b = area_of(theirs);
    return std::abs(a.value - b.value) / std::max(a.tolerance, b.tolerance);
}

double triangle_error(const Corners& ours, const Corners& theirs) {
    const double of_area = area_error(ours, theirs);
    // Rounding decides whether a sliver is drawn at all.
    return ours.empty() || theirs.empty()
               ? of_area
               : std::max({of_area, worst_match(ours, theirs), worst_match(theirs, ours)});
}

double line_error(const Corners& ours, const Corners& theirs) {
    if (ours.empty() || theirs.empty()) {
        const Corners& only = ours.empty() ? theirs : ours;
        return pixels_between(only[0], only[1]) / pixel_tolerance;
    }
    if (ours.size() != theirs.size()) {
        return camera_tests::infinity;
    }
    return std::max(corner_error(ours[0], theirs[0]), corner_error(ours[1], theirs[1]));
}

template <class Primitive>
Pieces by_source(const std::vector<Primitive>& primitives, std::size_t sources,
                 const Conventions& c) {
    Pieces pieces(sources);
    for (const Primitive& primitive : primitives) {
        for (const ScreenVertex& v : primitive.vertices) {
            pieces.at(primitive.source)
                .push_back({in_opengl_window(v.x, v.y, v.depth, c), v.inv_w, to_vec3(v.weights)});
        }
    }
    return pieces;
}

/// Calls `clip` with a projector for each preset and backend, and compares what it returns.
template <class Clip>
void compare(const Shot& shot, const Pieces& mesa, const Clip& clip,
             double (*error_of)(const Corners&, const Corners&)) {
    for (const Conventions& c : presets) {
        for (const Backend backend : available_backends()) {
            INFO("preset ", &c - presets, " on ", doctest::String(name(backend)));
            const Pieces ours = by_source(clip(shot.projector(c, backend)), mesa.size(), c);
            double worst = 0;
            std::size_t worst_source = 0;
            for (std::size_t i = 0; i < mesa.size(); ++i) {
                const bool drawn = !ours[i].empty() || !mesa[i].empty();
                if (const double error = drawn ? error_of(ours[i], mesa[i]) : 0; error > worst) {
                    worst = error;
                    worst_source = i;
                }
            }
            CAPTURE(worst_source);
            CHECK_LE(worst, 1);
        }
    }
}

/// How many sources have a corner that clipping made.
std::ptrdiff_t count_cut(const Pieces& pieces) {
    return std::ranges::count_if(
        pieces, [](const Corners& corners) { return std::ranges::any_of(corners, is_cut); });
}

/// `front_facing` must follow the winding of the picture that Mesa drew.
void check_facing(const std::vector<ScreenTriangle>& triangles, const Pieces& mesa, Winding front) {
    const double sign = front == Winding::counter_clockwise ? 1 : -1;
    CHECK(std::ranges::none_of(triangles, [&](const ScreenTriangle& triangle) {
        const Area area = area_of(mesa[triangle.source]);
        return (triangle.front_facing ? sign : -sign) * area.value < -area.tolerance;
    }));
}

} // namespace

TEST_CASE("clip_triangles agrees with Mesa, in what it culls, cuts and calls the front") {
    const TriangleOptions choices[] = {{Cull::none, Winding::counter_clockwise},
                                       {Cull::back, Winding::counter_clockwise},
                                       {Cull::front, Winding::counter_clockwise},
                                       {Cull::back, Winding::clockwise}};
    for_each_shot([&](const Shot& shot) {
        const Mesh mesh = {shot.positions(), shot.model.indices};
        std::vector<float> scratch(scratch_size(mesh));
        for (const TriangleOptions& options : choices) {
            INFO("cull ", options.cull, ", front ", options.front);
            const Pieces mesa = mesa_triangles(shot, options);
            if (options.cull == Cull::none) {
                CHECK_GT(count_cut(mesa), 0);
            }
            const auto clip = [&](const Projector& projector) {
                std::vector<ScreenTriangle> out(
                    count_clipped_triangles(projector, mesh, scratch, options).value());
                out.resize(clip_triangles(projector, mesh, scratch, out, options).value());
                check_facing(out, mesa, options.front);
                return out;
            };
            compare(shot, mesa, clip, triangle_error);
        }
    });
}

// Mesa clamps at each pixel and splits nothing, so only what is covered can be compared.
TEST_CASE("with depth clamped, clip_triangles covers what Mesa does") {
    constexpr TriangleOptions clamping = {.depth_clamp = true};
    for_each_shot([&](const Shot& shot) {
        const Mesh mesh = {shot.positions(), shot.model.indices};
        std::vector<float> scratch(scratch_size(mesh));
        const auto clip = [&](const Projector& projector) {
            std::vector<ScreenTriangle> out(
                count_clipped_triangles(projector, mesh, scratch, clamping).value());
            clip_triangles(projector, mesh, scratch, out, clamping).value();
            return out;
        };
        compare(shot, mesa_triangles(shot, clamping), clip, area_error);
    });
}

TEST_CASE("clip_lines agrees with Mesa") {
    for_each_shot([](const Shot& shot) {
        // An edge of each triangle, and long chords, which cross several planes and pass the eye.
        const std::vector<std::uint32_t>& corners = shot.model.indices;
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            const std::size_t other = i % 30 == 0 ? (i * 7919 + 1) % corners.size() : i + 1;
            indices.insert(indices.end(), {corners[i], corners[other]});
        }
        const Mesh mesh = {shot.positions(), indices};
        std::vector<float> scratch(scratch_size(mesh));
        const Pieces mesa = mesa_lines(shot, indices);
        CHECK_GT(count_cut(mesa), 0);
        const auto clip = [&](const Projector& projector) {
            std::vector<ScreenLine> out(mesa.size());
            out.resize(clip_lines(projector, mesh, scratch, out).value());
            return out;
        };
        compare(shot, mesa, clip, line_error);
    });
}
