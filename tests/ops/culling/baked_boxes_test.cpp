#include "ops/culling/scene.hpp"
#include "support/arena.hpp"
#include "support/point_clouds.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

using KeptSet = std::vector<std::uint32_t>;

KeptSet baked_list(const CullingVolume& volume, const BakedBoxes& baked) {
    KeptSet kept(baked.size());
    kept.resize(volume.cull(baked, kept).value());
    return kept;
}

/// In the order of the input, as the unbaked call gives them.
std::vector<std::uint32_t> baked_masks(std::span<const ConvexVolume> views,
                                       const BakedBoxes& baked) {
    KeptSet kept(baked.size());
    std::vector<std::uint32_t> masks(baked.size());
    std::vector<std::uint32_t> each(baked.size());
    const std::size_t count = view_masks(views, baked, kept, masks).value();
    for (std::size_t i = 0; i < count; ++i) {
        each[kept[i]] = masks[i];
    }
    CHECK(count + static_cast<std::size_t>(std::ranges::count(each, 0U)) == each.size());
    return each;
}

/// The camera's view, the casters of its shadows, and some planes through `place`.
std::vector<ConvexVolume> views_around(const Camera& camera, const Vec3& place, Random& random,
                                       const Options& options) {
    std::vector<Plane> planes(random.pick<std::size_t>({0, 1, 3, 32}));
    for (Plane& plane : planes) {
        const Vec3 n = random.one_in(3) ? Vec3{0, -1, 0} : any_direction(random);
        plane = {n, random.pick({0.0, 6.0}) - (n.x * place.x + n.y * place.y + n.z * place.z)};
    }
    const Frustum frustum = camera.frustum(options);
    return {*ConvexVolume::of(frustum), *ConvexVolume::casters(frustum, any_direction(random)),
            *ConvexVolume::create(planes, {.arithmetic = Arithmetic::unfused})};
}

template <class Bounds>
void check_same_sets(const Bounds& bounds, const Camera& camera, const Vec3& place,
                     Random& random) {
    const BakedBoxes baked = BakedBoxes::create(bounds).value();
    REQUIRE(baked.size() == bounds.size());
    on_every_backend([&](const Options& options) {
        const std::vector<ConvexVolume> views = views_around(camera, place, random, options);
        std::vector<std::uint32_t> masks(bounds.size());
        view_masks(views, bounds, masks).value();
        CHECK(baked_masks(views, baked) == masks);

        KeptSet expected;
        for (std::uint32_t i = 0; i < masks.size(); ++i) {
            expected.insert(expected.end(), masks[i] & 1, i);
        }
        KeptSet kept = baked_list(camera.frustum(options), baked);
        std::ranges::sort(kept);
        CHECK(kept == expected);
    });
}

Vec3 any_place(Random& random) {
    const double far_off = random.pick({0.0, 0.0, 3e4, 4e6});
    return {far_off, -far_off / 3, far_off / 7};
}

Camera camera_at(const Vec3& place, Random& random) {
    Camera camera = random_camera(random);
    camera.matrix = camera.matrix * translation({-place.x, -place.y, -place.z});
    return camera;
}

/// Within a few times the room that culling leaves for rounding.
float nudged(double value, Random& random) {
    return static_cast<float>(value * (1 + random.between(-1, 1) * random.pick({0.0, 3e-6, 1e-5})));
}

TEST_CASE("baked boxes give exactly the unbaked set") {
    Random random(224);
    for (std::size_t round = 0; round < repetitions(32); ++round) {
        const Vec3 place = any_place(random);
        const Camera camera = camera_at(place, random);
        const auto count = random.pick<std::size_t>({1, 17, 256, 257, 1500, 4200});
        const Cloud edges =
            points_at_the_edges(camera, random, random.pick({count, count / 50 + 1}));
        const double size = random.pick({0.0, 0.0, 0.3});
        const bool only_edges = random.one_in(3); // Then whole groups lie within rounding.
        std::vector<float> floats(6 * count);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 p = only_edges || random.one_in(3) ? edges[random.below(edges.size())]
                                                          : Vec3{place.x + random.between(-20, 20),
                                                                 place.y + random.between(-20, 20),
                                                                 place.z + random.between(-20, 20)};
            const double side = random.one_in(60) ? random.pick({-9.0, 30.0, 1e9, 3e38}) : size;
            const double low[] = {p.x, p.y, p.z};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                floats[6 * i + axis] = nudged(low[axis], random);
                floats[6 * i + 3 + axis] =
                    floats[6 * i + axis] + static_cast<float>(side * random.between(0, 1));
            }
            if (random.one_in(100)) {
                floats[6 * i + random.below(6)] = random.special();
            }
        }
        check_same_sets(Boxes::interleaved(floats.data(), count), camera, place, random);
    }
}

TEST_CASE("baked objects give exactly the unbaked set, in either arithmetic") {
    Random random(225);
    for (std::size_t round = 0; round < repetitions(24); ++round) {
        const Vec3 place = any_place(random);
        const Camera camera = camera_at(place, random);
        ObjectScene scene = random_objects(random, random.pick<std::size_t>({3, 400}), place);
        // Specks on the sides, whose own origins are far away, so that their doubt is large.
        const Cloud edges = points_at_the_edges(camera, random, 200);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const double pivot = random.pick({0.0, 1e3, 1e5});
            const auto moved = [&](double value, double by) {
                return nudged(value - by, random) + pivot * random.between(-3e-6, 3e-6);
            };
            scene.add({{pivot, 0, 0}, {pivot, 0, 0}}, 0,
                      translation(
                          {moved(edges[i].x, pivot), moved(edges[i].y, 0), moved(edges[i].z, 0)}));
        }
        for (std::size_t i = 0; i < scene.size(); i += 1 + random.below(40)) {
            scene.matrices[16 * i + random.below(16)] = random.special();
            scene.matrices[16 * random.below(scene.size()) + 15] = random.pick({1.1f, 1.25f, 0.8f});
            scene.boxes[random.below(scene.boxes.size())] = random.special();
        }
        const std::vector<std::uint32_t> some = {2, 90, 2, 17, 202, 0};
        check_same_sets(round % 8 == 1 ? scene.objects().subset(some) : scene.objects(), camera,
                        place, random);
    }
}

TEST_CASE("boxes that coincide, or that are all not finite, are baked and kept") {
    for (const double value : {5.0, infinity, not_a_number}) {
        const std::vector<double> same(700, value);
        const Positions corners = Positions::planar_doubles(same, same, same);
        const BakedBoxes baked = BakedBoxes::create({corners, corners}).value();
        CHECK(baked_list(simple_camera().frustum(), baked).size() == same.size());
    }
}

TEST_CASE("threads change neither the tree nor the list, for 32 views") {
    Random random(226);
    const Cloud cloud = random_cloud(random, 70001);
    const Boxes boxes = {cloud.positions(), cloud.positions()};
    const BakedBoxes alone = BakedBoxes::create(boxes).value();
    std::size_t loops = 0;
    auto counted = [&](std::size_t count, auto body) {
        ++loops;
        const auto task = [](void* job, std::size_t i) { (*static_cast<decltype(body)*>(job))(i); };
        dealing_threads(3).run(nullptr, count, task, &body);
    };
    const Options threads = {.parallel = ParallelFor::from(counted, 3)};
    const BakedBoxes shared = BakedBoxes::create(boxes, {}, threads).value();
    CHECK(std::exchange(loops, 0) != 0);

    std::vector<ConvexVolume> views;
    views.reserve(max_views);
    for (std::size_t v = 0; v < max_views; ++v) {
        views.push_back(*ConvexVolume::of(random_camera(random).frustum()));
    }
    const auto listed = [&](const BakedBoxes& baked, std::size_t room) {
        std::pair<KeptSet, KeptSet> out = {KeptSet(room), KeptSet(room)};
        const std::size_t count = view_masks(views, baked, out.first, out.second).value();
        out.first.resize(count);
        out.second.resize(count);
        return out;
    };
    views[0] = *ConvexVolume::of(simple_camera().frustum());
    const auto expected = listed(alone, boxes.size());
    views[0] = *ConvexVolume::of(simple_camera().frustum(threads));
    CHECK(listed(shared, boxes.size()) == expected);
    CHECK(listed(shared, expected.first.size()) == expected);
    CHECK(loops == 3);

    std::vector<std::uint32_t> masks(boxes.size());
    view_masks(views, boxes, masks).value();
    CHECK(baked_masks(views, shared) == masks);
}

TEST_CASE("baking boxes takes the memory that is stated, and a failure leaves none behind") {
    Random random(227);
    const ObjectScene scene = random_objects(random, 8192);
    const auto check_memory = [&](const auto& bounds, std::size_t bytes_each) {
        Arena arena;
        const BakedBoxes baked = BakedBoxes::create(bounds, arena.allocator()).value();
        CHECK(arena.in_use <= bytes_each * scene.size() + 4096);
        CHECK(arena.peak <= (bytes_each + 32) * scene.size() + 4096);
        for (std::size_t request = 0; request < arena.requests; ++request) {
            Arena failing;
            failing.refused = request;
            CHECK(BakedBoxes::create(bounds, failing.allocator()).error() == Error::out_of_memory);
            CHECK(failing.in_use == 0);
        }
    };
    check_memory(Boxes::interleaved(scene.boxes.data(), scene.size()), 34);
    check_memory(scene.objects(), 122);
}

TEST_CASE("baked boxes refuse what the unbaked calls do, and may be empty") {
    const Cloud cloud = cloud_of({{0, 0, 5}, {0, 0, 6}, {0, 0, -5}});
    const Positions points = cloud.positions();
    CHECK(BakedBoxes::create({points, points.slice(0, 2)}).error() == Error::count_mismatch);
    BakedBoxes baked = BakedBoxes::create({points, points}).value();
    std::vector views(max_views + 1, *ConvexVolume::of(simple_camera().frustum()));
    KeptSet one = {7};
    KeptSet three = {7, 7, 7};
    CHECK(views[0].cull(baked, one).error() == Error::output_too_small);
    CHECK(view_masks(views, baked, three, three).error() == Error::too_many_views);
    views.pop_back();
    CHECK(view_masks(views, baked, three, one).error() == Error::count_mismatch);
    CHECK((one == KeptSet{7} && three == KeptSet{7, 7, 7}));
    CHECK(view_masks({}, baked, one, one).value() == 0);

    const BakedBoxes moved = std::move(baked);
    CHECK(baked_list(views[0], moved).size() == 2);
    // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move): it is promised empty
    CHECK(views[0].cull(baked, one).value() + baked.size() == 0);
    CHECK(BakedBoxes::create(Boxes{}).value().size() == 0);
}

} // namespace
} // namespace frusta::test
