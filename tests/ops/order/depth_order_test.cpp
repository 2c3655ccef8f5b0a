#include "ops/culling/scene.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace frusta::test {
namespace {

using Order = std::vector<std::uint32_t>;

template <class Things, class How = SortOptions>
Order sorted(const Projector& projector, const Things& things, const How& how = {}) {
    Order scratch;
    Order order;
    if constexpr (std::is_same_v<Things, Mesh>) {
        scratch.resize(sort_scratch_size(things));
        order.resize(things.triangle_count());
    } else {
        scratch.resize(sort_scratch_size(things.size()));
        order.resize(things.size());
    }
    order.resize(sort_by_depth(projector, things, scratch, order, how).value());
    return order;
}

Order visible(const Projector& projector, const Positions& points, double margin = 0) {
    Order kept(points.size());
    kept.resize(project_visible(projector, points, {.index = kept}, {margin}).value());
    return kept;
}

template <class DistanceOf>
Order stably_sorted(Order kept, bool back_to_front, DistanceOf distance_of) {
    std::ranges::sort(kept, {}, [&](std::uint32_t i) {
        return std::pair(back_to_front ? -distance_of(i) : distance_of(i), i);
    });
    return kept;
}

/// Knows its own direction of view, which the library has to find in the matrix.
struct Viewer {
    Camera camera;
    Vec3 forward;

    explicit Viewer(Random& random) {
        const Conventions conventions = random_conventions(random);
        forward = any_direction(random);
        const Vec3 eye = {-5 * forward.x, -5 * forward.y, -5 * forward.z};
        const double z_far = random.pick({12.0, 1e6});
        const Mat4 lens = random.one_in(2) ? *perspective({1.3, 1.2, 0.1, z_far}, conventions)
                                           : *orthographic({12, 9, -z_far, z_far}, conventions);
        camera = {lens * *look_along(eye, forward, {0.01, 1, 0}, conventions),
                  random_viewport(random), conventions};
    }

    double distance(const Vec3& p) const {
        return forward.x * p.x + forward.y * p.y + forward.z * p.z;
    }
};

Vec3 mean_of(std::initializer_list<Vec3> points) {
    const auto share = static_cast<double>(points.size());
    Vec3 sum;
    for (const Vec3& p : points) {
        sum = {sum.x + p.x, sum.y + p.y, sum.z + p.z};
    }
    return {sum.x / share, sum.y / share, sum.z / share};
}

/// Repeats make ties.
Order any_choice(Random& random, std::size_t count) {
    Order chosen(count);
    std::ranges::generate(chosen, [&] { return static_cast<std::uint32_t>(random.below(count)); });
    return chosen;
}

TEST_CASE("points come nearest first, and equally near ones by their index in both directions") {
    const Cloud cloud =
        cloud_of({{0, 0, 9}, {1, 0, 4}, {0, 0, -1}, {0, 0, 2}, {-1, 1, 4}, {4.4, 0, 4}});
    const Projector projector = simple_camera().projector();
    CHECK(sorted(projector, cloud.positions()) == Order{3, 1, 4, 0});
    CHECK(sorted(projector, cloud.positions(), {.back_to_front = true}) == Order{0, 1, 4, 3});
    CHECK(sorted(projector, cloud.positions(), {.margin = 41}) == Order{3, 1, 4, 5, 0});
    CHECK(sorted(projector, cloud.positions(), {.margin = 39}) == Order{3, 1, 4, 0});
    CHECK(sorted(projector, Positions{}).empty());
}

TEST_CASE("the order is that of the distances, under any lens and conventions") {
    Random random(220);
    for (std::size_t i = 0; i < repetitions(48); ++i) {
        const Viewer viewer(random);
        const Cloud cloud = random_cloud(random, random.pick<std::size_t>({5, 60, 2000}));
        const Order chosen = any_choice(random, cloud.size());
        const Positions points = cloud.positions().subset(chosen);
        const SortOptions how = {random.one_in(2), random.pick({0.0, 50.0})};
        on_every_backend([&](const Options& options) {
            const Projector projector = viewer.camera.projector(options);
            CHECK(
                sorted(projector, points, how) ==
                stably_sorted(visible(projector, points, how.margin), how.back_to_front,
                              [&](std::uint32_t k) { return viewer.distance(cloud[chosen[k]]); }));
        });
    }
}

// Each of these defeats a step of the sort, and leaves the work to the next.
TEST_CASE("any spread of distances is sorted exactly, on any threads") {
    Random random(221);
    const auto whole_below = [&](std::size_t end) {
        return static_cast<double>(random.below(end));
    };
    const auto power_below = [&](std::size_t end) {
        return std::ldexp(1.0, static_cast<int>(random.below(end)));
    };
    const std::function<double()> spreads[] = {
        [&] { return random.between(1, 100); },
        [&] { return 7.0; },
        [&] { return 2 + whole_below(5); },
        [&] { return 2 + whole_below(9000); },
        [&] { return random.one_in(20) ? random.between(2, 1e12) : random.between(5, 5.001); },
        [&] {
            return random.pick({2.0, 1e9, 1e30}) * (1 + 0x1p-52 * whole_below(2000));
        },
        [&] { return 1 + whole_below(4000) + 0x1p-38 * whole_below(9); },
        [&] { return random.between(1, 2) * power_below(100); },
        [&] { return 2 + random.between(1, 2) / power_below(52); },
    };
    const Camera camera = simple_camera(Conventions::direct3d().reversed(), infinity);
    for (const auto& spread : spreads) {
        const std::vector<double> zeros(17000);
        std::vector<double> z(zeros.size());
        std::ranges::generate(z, spread);
        const Positions points = Positions::planar_doubles(zeros, zeros, z);
        const SortOptions how = {random.one_in(2)};
        Order all(z.size());
        std::iota(all.begin(), all.end(), 0);
        const Order expected = stably_sorted(all, how.back_to_front, [&](auto i) { return z[i]; });
        CHECK(sorted(camera.projector(), points, how) == expected);
        CHECK(sorted(camera.projector({.parallel = dealing_threads(3)}), points, how) == expected);
    }
}

TEST_CASE("a millimetre tells points apart, where neither depths nor floats can") {
    const Cloud cloud = cloud_of({{0, 0, 0.002}, {0, 0, 0.003}, {0, 0, -0.001}, {0, 0, 0.001}});
    for (const Conventions& conventions :
         {Conventions::direct3d(), Conventions::direct3d().reversed()}) {
        for (const Mat4& lens : {*perspective({1, 1, 0.1, infinity}, conventions),
                                 *orthographic({2, 2, -1e20, 1e20}, conventions)}) {
            const Camera camera = {lens * translation({0, 0, 2e5}), Viewport::sized(9, 9),
                                   conventions};
            CHECK(sorted(camera.projector(), cloud.positions()) == Order{2, 3, 0, 1});
        }
    }
}

TEST_CASE("a flat layer keeps the order of its indices under a camera that was turned to face it") {
    const Cloud cloud = cloud_of({{0, 0, 1}, {1, 0, -2}, {0, 0, 3}, {1, 0, 0}});
    const Conventions conventions = Conventions::direct3d();
    const double c = std::cos(radians(90));
    const double rows[] = {1, 0, 0, 0, /**/ 0, c, -1, 0, /**/ 0, 1, c, 5, /**/ 0, 0, 0, 1};
    const Camera camera = {*orthographic({10, 10, 0, 10}, conventions) * Mat4::from_row_major(rows),
                           Viewport::sized(9, 9), conventions};
    CHECK(sorted(camera.projector(), cloud.positions()) == Order{0, 1, 2, 3});
}

TEST_CASE("a large sphere at the edge is kept, and one that is not finite is nearest") {
    const auto nan = static_cast<float>(not_a_number);
    const float rows[] = {0,      0, 9,  1, /**/ 7, 0, 5, 2, /**/ 7, 0, 5, 1, /**/ 0, nan, 7, 1,
                          /**/ 0, 0, -1, 3};
    const Spheres spheres = Spheres::interleaved(rows, 5);
    const Projector projector = simple_camera().projector();
    CHECK(sorted(projector, spheres) == Order{3, 4, 1, 0});
    CHECK(sorted(projector, spheres, {.back_to_front = true}) == Order{0, 1, 4, 3});
    CHECK(sorted(projector, spheres, {.margin = 100}) == Order{3, 4, 1, 2, 0});
}

TEST_CASE("bounds and objects are those that a cull keeps, by their centres") {
    Random random(222);
    for (std::size_t i = 0; i < repetitions(32); ++i) {
        const Viewer viewer(random);
        const Projector projector = viewer.camera.projector();
        const Frustum frustum = viewer.camera.frustum();
        const ObjectScene scene = random_objects(random, 300);
        const auto local_center = [&](std::uint32_t k) {
            const float* box = &scene.boxes[std::size_t{6} * k];
            const Vec3 low = {box[0], box[1], box[2]};
            return scene.round ? low : mean_of({low, {box[3], box[4], box[5]}});
        };
        const SortOptions how = {random.one_in(2)};
        const Order model_of = any_choice(random, scene.size());
        const Order chosen = any_choice(random, scene.size());
        const Objects objects = scene.objects_under(scene.models().subset(model_of)).subset(chosen);
        Order kept(scene.size());
        kept.resize(cull_objects(frustum, objects, kept).value());
        CHECK(sorted(projector, objects, how) ==
              stably_sorted(kept, how.back_to_front, [&](std::uint32_t k) {
                  const std::array<double, 4> world =
                      exact_clip(scene.model(model_of[chosen[k]]), local_center(chosen[k]));
                  return viewer.distance({world[0], world[1], world[2]});
              }));

        kept.resize(scene.size());
        kept.resize(scene.round ? *frustum.cull(objects.spheres(), kept)
                                : *frustum.cull(objects.boxes(), kept));
        CHECK((scene.round ? sorted(projector, objects.spheres(), how)
                           : sorted(projector, objects.boxes(), how)) ==
              stably_sorted(kept, how.back_to_front,
                            [&](std::uint32_t k) { return viewer.distance(local_center(k)); }));
    }
}

TEST_CASE("triangles are those that a cull keeps, by their centres, in any topology") {
    Random random(223);
    for (std::size_t i = 0; i < repetitions(32); ++i) {
        const Viewer viewer(random);
        const Projector projector = viewer.camera.projector();
        // With so few vertices, many triangles have the same corners in another order.
        const Cloud cloud = random_cloud(random, random.pick<std::size_t>({8, 200}));
        std::vector<std::uint16_t> indices(900);
        const Mesh mesh = {cloud.positions(), indices,
                           random.pick({Topology::list, Topology::strip, Topology::fan}),
                           random.one_in(2), -3};
        for (std::uint16_t& index : indices) {
            const bool restarts = mesh.primitive_restart && random.one_in(40);
            index = static_cast<std::uint16_t>(restarts ? 0xFFFF : 3 + random.below(cloud.size()));
        }
        const TriangleSortOptions how = {
            random.one_in(2), random.pick({Cull::none, Cull::back}),
            random.pick({Winding::clockwise, Winding::counter_clockwise})};
        std::vector<float> scratch(scratch_size(mesh));
        Order kept(mesh.triangle_count());
        kept.resize(cull_triangles(projector, mesh, scratch, kept, {how.cull, how.front}).value());
        std::vector<double> distances(mesh.triangle_count());
        for (const std::uint32_t k : kept) {
            const std::array<std::uint32_t, 3> at = mesh.triangle_vertices(k).value();
            distances[k] = viewer.distance(mean_of({cloud[at[0]], cloud[at[1]], cloud[at[2]]}));
        }
        CHECK(
            sorted(projector, mesh, how) ==
            stably_sorted(kept, how.back_to_front, [&](std::uint32_t k) { return distances[k]; }));
    }
}

TEST_CASE("too little scratch or room is refused, and nothing is written") {
    const Cloud cloud = cloud_of({{0, 0, 9}, {0, 1, -1}, {1, 0, 2}});
    const Positions points = cloud.positions();
    const Mesh mesh = Mesh::unindexed(points);
    const Projector projector = simple_camera().projector();
    Order scratch(sort_scratch_size(mesh) - 1);
    Order order = {7, 7};
    const auto error_of = [&](const auto& things, std::size_t words, std::size_t room,
                              const auto& how) {
        return sort_by_depth(projector, things, std::span(scratch).first(words),
                             std::span(order).first(room), how)
            .error();
    };
    const std::size_t enough = sort_scratch_size(points.size());
    CHECK(error_of(points, enough - 1, 2, SortOptions{}) == Error::scratch_too_small);
    CHECK(error_of(Boxes{points, points}, enough - 1, 2, SortOptions{}) ==
          Error::scratch_too_small);
    CHECK(error_of(mesh, scratch.size(), 2, TriangleSortOptions{}) == Error::scratch_too_small);
    CHECK(error_of(points, enough, 1, SortOptions{}) == Error::output_too_small);
    CHECK(error_of(Boxes{points, points}, enough, 2, SortOptions{.margin = -1}) ==
          Error::invalid_margin);
    CHECK(order == Order{7, 7});
    CHECK(error_of(points, enough, 2, SortOptions{}) == Error::none);
    CHECK(order == Order{2, 0});
    CHECK(sort_scratch_size(SIZE_MAX / 2) == SIZE_MAX);
}

} // namespace
} // namespace frusta::test
