// Which vertices a camera sees, against a ray to each.
#include "ops/raster/ray_caster.hpp"

namespace frusta::test {
namespace {

constexpr std::size_t vertex_image_side = 200;

/// Whether a triangle crosses the line from `from` to `to`, short of its end.
bool is_blocked(const Soup& soup, const Vec3& from, const Vec3& to) {
    const auto volume = [](const Vec3& o, const Vec3& a, const Vec3& b, const Vec3& c) {
        const double u[] = {a.x - o.x, a.y - o.y, a.z - o.z};
        const double v[] = {b.x - o.x, b.y - o.y, b.z - o.z};
        return (u[1] * v[2] - u[2] * v[1]) * (c.x - o.x) +
               (u[2] * v[0] - u[0] * v[2]) * (c.y - o.y) +
               (u[0] * v[1] - u[1] * v[0]) * (c.z - o.z);
    };
    for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
        const Vec3& a = soup.vertices[soup.indices[i]];
        const Vec3& b = soup.vertices[soup.indices[i + 1]];
        const Vec3& c = soup.vertices[soup.indices[i + 2]];
        const double side = volume(from, to, a, b);
        if (side * volume(from, to, b, c) > 0 && side * volume(from, to, c, a) > 0 &&
            volume(to, a, b, c) / volume(from, a, b, c) < -1e-9) {
            return true;
        }
    }
    return false;
}

struct Mistakes {
    std::size_t hidden = 0;
    std::size_t seen = 0;
};

/// The camera is at z = -14 and looks along z, with or without an eye.
Mistakes mistakes_in(const Soup& soup, const CameraRef& camera, bool has_an_eye) {
    const PointImage image =
        image_of_mesh(camera, soup.mesh(), vertex_image_side, vertex_image_side);
    std::vector<Sight> sights(soup.vertices.size());
    find_hidden(camera, positions_of(soup.vertices), image, sights).value();
    Mistakes mistakes;
    for (std::size_t i = 0; i < sights.size(); ++i) {
        const Vec3& p = soup.vertices[i];
        const bool blocked =
            is_blocked(soup, has_an_eye ? Vec3{0, 0, -14} : Vec3{p.x, p.y, -14}, p);
        REQUIRE(sights[i] != Sight::out_of_view);
        mistakes.hidden += sights[i] == Sight::hidden && !blocked ? 1U : 0U;
        mistakes.seen += sights[i] == Sight::seen && blocked ? 1U : 0U;
    }
    return mistakes;
}

template <class Check>
void through_each_camera(Check check) {
    const Conventions conventions = Conventions::direct3d().reversed();
    const auto projector = [&](const Mat4& lens) {
        return Projector::create(lens * translation({0, 0, 14}), Viewport::sized(200, 200),
                                 conventions)
            .value();
    };
    check(projector(*perspective({radians(45), 1, 0.01, 1000}, conventions)), true);
    check(projector(*orthographic({11, 11, 0, 50}, conventions)), false);
    for (const Distortion& distortion :
         {Distortion::opencv({-0.28, 0.07, 0.002, 0}), Distortion::fisheye({0.05, 0, 0, 0})}) {
        check(*CalibratedCamera::create({250, 250, 99.2, 100.4, 0, 200, 200}, distortion,
                                        {.translation = {0, 0, 14}}),
              true);
    }
}

TEST_CASE(
    "the vertices of a lumpy solid are seen as rays see them, but for a few at its outlines") {
    Random random(191);
    Soup soup = Soup::of(random_shell(random, 16));
    for (Vec3& p : soup.vertices) { // No ray then runs along a seam.
        p = {0.8 * p.x + 0.6 * p.z + 0.13, p.y + 0.07, 0.8 * p.z - 0.6 * p.x};
        p = {p.x, 0.96 * p.y + 0.28 * p.z, 0.96 * p.z - 0.28 * p.y};
    }
    through_each_camera([&](const CameraRef& camera, bool has_an_eye) {
        const Mistakes mistakes = mistakes_in(soup, camera, has_an_eye);
        CHECK(mistakes.hidden + mistakes.seen <= soup.vertices.size() / 60);
    });
}

TEST_CASE(
    "a sheet hides none of its own vertices at any slope, and all that are two pixels behind it") {
    Random random(192);
    for (const double slope : {0.0, 0.7, -6.0}) {
        const auto on_sheet = [&](double x, double y, double behind) {
            return Vec3{x / 4, y, slope * x / 4 + behind};
        };
        Soup soup;
        soup.add({on_sheet(-3, -3, 0), on_sheet(3, -3, 0), on_sheet(3, 3, 0)});
        soup.add({on_sheet(-3, -3, 0), on_sheet(3, 3, 0), on_sheet(-3, 3, 0)});
        for (std::size_t i = 0; i < 200; ++i) {
            const double behind = slope == 0 && i % 2 == 0 ? 0.12 : 0;
            soup.vertices.push_back(
                on_sheet(random.between(-2.7, 2.7), random.between(-2.7, 2.7), behind));
        }
        through_each_camera([&](const CameraRef& camera, bool has_an_eye) {
            const Mistakes mistakes = mistakes_in(soup, camera, has_an_eye);
            CHECK(mistakes.hidden + mistakes.seen == 0);
        });
    }
}

} // namespace
} // namespace frusta::test
