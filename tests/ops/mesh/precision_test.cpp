// Clipping where floats run out: large primitives, deep lenses, and eyes far from the origin. The
// oracle casts rays in long double, and clips nothing.
#include "ops/mesh/support.hpp"

#include <optional>

namespace frusta::test {
namespace {

using Wide = long double;
using WidePoint = std::array<Wide, 4>;

constexpr double picture_width = 1920;
constexpr double picture_height = 1080;

Camera wide_camera(const Vec3& eye, const Vec3& along, double z_near, double z_far,
                   const Conventions& conventions = Conventions::opengl()) {
    const Vec3 target = {eye.x + along.x, eye.y + along.y, eye.z + along.z};
    return {perspective({radians(60), 16.0 / 9, z_near, z_far}, conventions).value() *
                look_at(eye, target, {0, 1, 0}, conventions).value(),
            Viewport::sized(picture_width, picture_height), conventions};
}

/// With y toward the window's larger rows, and depth from 0 to 1.
WidePoint wide_clip(const Camera& camera, const Vec3& p) {
    WidePoint clip = {};
    for (std::size_t row = 0; row < 4; ++row) {
        const auto m = [&](std::size_t column) { return Wide{camera.matrix(row, column)}; };
        clip[row] = m(0) * p.x + m(1) * p.y + m(2) * p.z + m(3);
    }
    clip[1] *= camera.conventions.clip_y == camera.conventions.window_y ? 1 : -1;
    if (camera.conventions.depth_range == DepthRange::minus_one_to_one) {
        clip[2] = (clip[2] + clip[3]) / 2;
    }
    return clip;
}

struct Hit {
    double depth;
    double inv_w;
};

/// Where the ray through a pixel meets a triangle, if that is between the near and far planes.
std::optional<Hit> cast_ray(const std::array<WidePoint, 3>& corners, double x, double y) {
    const auto across = [&](std::size_t i, std::size_t axis) {
        const Wide normalized = axis == 0 ? 2 * x / picture_width - 1 : 2 * y / picture_height - 1;
        return corners[i % 3][axis] - normalized * corners[i % 3][3];
    };
    Wide shares[3];
    for (std::size_t i = 0; i < 3; ++i) {
        shares[i] = across(i + 1, 0) * across(i + 2, 1) - across(i + 2, 0) * across(i + 1, 1);
    }
    const Wide total = shares[0] + shares[1] + shares[2];
    Wide z = 0;
    Wide w = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        if (!(shares[i] * total > 0)) {
            return std::nullopt;
        }
        z += shares[i] / total * corners[i][2];
        w += shares[i] / total * corners[i][3];
    }
    if (z < 0 || z > w) {
        return std::nullopt;
    }
    return Hit{static_cast<double>(z / w), static_cast<double>(1 / w)};
}

/// What a rasteriser would make of the pieces at a pixel.
std::optional<Hit> sample(const std::vector<ScreenTriangle>& pieces, double x, double y) {
    for (const ScreenTriangle& piece : pieces) {
        if (covers(piece, x, y)) {
            Hit hit = {0, 0};
            for (std::size_t i = 0; i < 3; ++i) {
                const auto& v = piece.vertices;
                const double share = area(v[(i + 1) % 3], v[(i + 2) % 3], x, y) / area(piece);
                hit = {hit.depth + share * v[i].depth, hit.inv_w + share * v[i].inv_w};
            }
            return hit;
        }
    }
    return std::nullopt;
}

struct Verdict {
    std::size_t lit = 0;
    std::size_t wrong = 0;
};

/// Compares a grid of pixels, but for those within a pixel of the triangle's outline.
void judge(const Camera& camera, const Cloud& triangle, const std::vector<ScreenTriangle>& pieces,
           Verdict& verdict) {
    const std::array corners = {wide_clip(camera, triangle[0]), wide_clip(camera, triangle[1]),
                                wide_clip(camera, triangle[2])};
    for (int cell = 0; cell < 48; ++cell) {
        const int row = cell / 8;
        const double x = 7.3 + 272 * (cell % 8);
        const double y = 5.6 + 213 * row;
        const std::optional<Hit> exact = cast_ray(corners, x, y);
        const auto agrees = [&](double dx, double dy) {
            return cast_ray(corners, x + dx, y + dy).has_value() == exact.has_value();
        };
        if (!(agrees(-1, -1) && agrees(-1, 1) && agrees(1, -1) && agrees(1, 1))) {
            continue;
        }
        const std::optional<Hit> drawn = sample(pieces, x, y);
        const bool right = exact && drawn ? std::abs(drawn->depth - exact->depth) < 1e-6 &&
                                                std::abs(drawn->inv_w / exact->inv_w - 1) < 1e-3
                                          : !exact && !drawn;
        verdict.lit += exact ? 1U : 0U;
        verdict.wrong += right ? 0U : 1U;
    }
}

constexpr std::uint16_t one_triangle[] = {0, 1, 2};

TEST_CASE("a large floor fills the picture at every heading, at the right depth") {
    on_every_backend([](const Options& options) {
        Verdict verdict;
        for (int heading = 0; heading < 360; heading += is_quick() ? 45 : 5) {
            const Vec3 along = {std::sin(radians(heading)), -1, std::cos(radians(heading))};
            const Camera camera = wide_camera({0, 2, 0}, along, 0.01, 1000);
            for (const double h : {5e5, 1e6, 1e8}) {
                for (const Cloud& half : {cloud_of({{-h, 0, -h}, {-h, 0, h}, {h, 0, h}}),
                                          cloud_of({{-h, 0, -h}, {h, 0, h}, {h, 0, -h}})}) {
                    const Mesh mesh = {half.positions(), one_triangle};
                    judge(camera, half, clipped(camera.projector(options), mesh, {Cull::back}),
                          verdict);
                }
            }
        }
        CHECK(verdict.lit > 1000);
        CHECK(verdict.wrong == 0);
    });
}

TEST_CASE("large triangles match a ray caster, under deep lenses and far from the origin") {
    on_every_backend([](const Options& options) {
        Random random(40);
        Verdict verdict;
        for (std::size_t round = 0; round < repetitions(400); ++round) {
            const double away = random.pick({0.0, 1e3, 1e5});
            const Vec3 eye = {away, random.between(0.5, 3), -away};
            const Vec3 along = {random.between(-1, 1), random.between(-1, 0.2), 1};
            const Camera camera = wide_camera(eye, along, 0.01, random.pick({1e3, 1e7, infinity}),
                                              random_conventions(random));
            const double size = random.pick({1e4, 1e6, 1e7});
            const double turn = random.between(0, 7);
            Cloud triangle;
            for (const double angle : {turn, turn - 2, turn - 4}) {
                triangle.add({eye.x + size * std::cos(angle), 0, eye.z + size * std::sin(angle)});
            }
            const Projector projector = camera.projector(options);
            // A corner that is in view keeps the bits of `project`, and so its error.
            const ScreenStore screen = projected(projector, triangle.positions());
            if (away > size && std::ranges::count(screen.flags(), 0) != 0) {
                continue;
            }
            const bool mirrored = camera.conventions.handedness == Handedness::left;
            const TriangleOptions upper_face = {Cull::back, mirrored ? Winding::clockwise
                                                                     : Winding::counter_clockwise};
            std::vector<double> doubles(triangle.floats.begin(), triangle.floats.end());
            const Mesh mesh = {random.one_in(2) ? triangle.positions()
                                                : Positions::packed_doubles(doubles.data(), 3),
                               one_triangle};
            judge(camera, triangle, clipped(projector, mesh, upper_face), verdict);
        }
        CHECK(verdict.lit > 200);
        CHECK(verdict.wrong == 0);
    });
}

TEST_CASE("a flag that rounding gave to every corner hides nothing") {
    on_every_backend([](const Options& options) {
        Random random(41);
        Verdict verdict;
        std::size_t flagged = 0;
        for (std::size_t round = 0; round < 4000 && flagged < 20; ++round) {
            // Floats cannot tell 0.9 of this far distance from 1.1 of it.
            const Vec3 along = {random.between(-0.1, 0.1), random.between(-0.1, 0.1), 1};
            const Camera camera = wide_camera({0, 0, 0}, along, 0.01, random.between(1.4e5, 1.6e5));
            const Cloud wall = cloud_of({{-3e4, -2e4, 125e3}, {3e4, -2e4, 125e3}, {0, 3e4, 125e3}});
            const Projector projector = camera.projector(options);
            const ScreenStore screen = projected(projector, wall.positions());
            if (std::ranges::count(screen.flags(), flag::too_far) == 3) {
                ++flagged;
                const Mesh mesh = {wall.positions(), one_triangle};
                CHECK(kept(projector, mesh, {}).size() == 1);
                CHECK(clipped_lines(projector, {wall.positions(), {one_triangle, 2}}).size() == 1);
                judge(camera, wall, clipped(projector, mesh), verdict);
            }
        }
        CHECK(verdict.lit > 20);
        CHECK(verdict.wrong == 0);
    });
}

TEST_CASE("far from the origin, a closed mesh leaves no gap at the picture's edges") {
    on_every_backend([](const Options& options) {
        Random random(42);
        std::size_t holes = 0;
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            // Here `project` is off by pixels, and flags some vertices otherwise than doubles do.
            constexpr float away = 3e5;
            Shell shell = random_shell(random, 24);
            for (float& coordinate : shell.vertices.floats) {
                coordinate += away;
            }
            const Vec3 along = {random.between(-1, 1), random.between(-0.3, 0.3), 1};
            const Camera camera = wide_camera({away, away, away}, along, 0.5, 100);
            const auto pieces = clipped(camera.projector(options), shell.mesh());
            for (int step = 0; step < 120; ++step) {
                const double x = 16 * step + 0.5;
                const double y = 9 * step + 0.5;
                const bool whole = sample(pieces, x, 0.5) && sample(pieces, x, 1079.5) &&
                                   sample(pieces, 0.5, y) && sample(pieces, 1919.5, y);
                holes += whole ? 0U : 1U;
            }
        }
        CHECK(holes == 0);
    });
}

TEST_CASE("a long line is cut where it leaves the picture") {
    on_every_backend([](const Options& options) {
        Random random(43);
        for (std::size_t round = 0; round < repetitions(100); ++round) {
            const Vec3 eye = {random.pick({0.0, 1e4}), 2, 0};
            const Camera camera = wide_camera(eye, {random.between(-0.2, 0.2), -1, 1}, 0.01, 1000);
            const double length = random.pick({1e3, 1e6, 1e8});
            const Cloud ends = cloud_of({{eye.x + 0.5, 0, -length}, {eye.x + 0.5, 0, length}});
            const auto lines =
                clipped_lines(camera.projector(options), {ends.positions(), {one_triangle, 2}});
            REQUIRE(lines.size() == 1);
            const WidePoint a = wide_clip(camera, ends[0]);
            const WidePoint b = wide_clip(camera, ends[1]);
            for (std::size_t end = 0; end < 2; ++end) {
                const Wide side = end == 0 ? -1 : 1; // The bottom edge, then the top.
                const Wide t = (a[1] - side * a[3]) / (a[1] - side * a[3] - b[1] + side * b[3]);
                const Wide w = a[3] + t * (b[3] - a[3]);
                const Wide x = 960 + 960 * (a[0] + t * (b[0] - a[0])) / w;
                CHECK(std::abs(lines[0].vertices[end].x - x) < 1e-3);
                CHECK(std::abs(lines[0].vertices[end].inv_w * w - 1) < 1e-6);
            }
        }
    });
}

TEST_CASE("survey integers and quantised vertices are cut from the values that they stand for") {
    const std::int32_t integers[] = {-30000, 0, -30000, -30000, 0, 30000, 30000, 0, 1001};
    const std::vector<std::int16_t> shorts(std::begin(integers), std::end(integers));
    const Cloud floor = cloud_of({{-48e4, 0, -48e4}, {-48e4, 0, 48e4}, {48e4, 0, 16016}});
    const Camera camera = wide_camera({0, 2, 0}, {0.3, -1, 1}, 0.01, 1000);
    on_every_backend([&](const Options& options) {
        Verdict verdict;
        for (const Positions& positions :
             {Positions::survey(integers, 3, 12, {{16, 16, 16}}),
              Positions::quantized(shorts.data(), 3, 6, Format::int16, {{16, 16, 16}})}) {
            judge(camera, floor, clipped(camera.projector(options), {positions, one_triangle}),
                  verdict);
        }
        CHECK(verdict.lit == 96);
        CHECK(verdict.wrong == 0);
    });
}

TEST_CASE("a cut that truly lies behind the eye stays there") {
    const Conventions conventions = Conventions::opengl();
    Mat4 lens = perspective({radians(90), 1, 1, infinity}, conventions).value();
    const double oblique[] = {0, 2, 1, -0.5};
    for (std::size_t column = 0; column < 4; ++column) {
        lens(2, column) = oblique[column];
    }
    const Camera camera = {lens, Viewport::sized(1000, 1000), conventions};
    const Cloud ends = cloud_of({{0.5, 1.25, -2}, {0.5, -49998.75, 107498}});
    on_every_backend([&](const Options& options) {
        const auto lines =
            clipped_lines(camera.projector(options), {ends.positions(), {one_triangle, 2}});
        REQUIRE(lines.size() == 1);
        CHECK(std::abs(lines[0].vertices[1].x - 918.18) < 0.01);
    });
}

} // namespace
} // namespace frusta::test
