// Visible points, from plain and baked clouds.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <numeric>

namespace frusta::test {
namespace {

struct Visible {
    ScreenStore screen;
    std::vector<std::uint32_t> index;
};

template <class Points>
Visible visible_of(const Projector& projector, const Points& points, std::size_t room,
                   const VisibleOptions& options = {}) {
    Visible found = {ScreenStore::create(room).value(), std::vector<std::uint32_t>(room)};
    ScreenStore& s = found.screen;
    found.index.resize(*project_visible(
        projector, points, {s.x(), s.y(), s.depth(), s.inv_w(), found.index}, options));
    return found;
}

bool has_the_bits_of(const Visible& found, const ScreenStore& all) {
    for (std::size_t i = 0; i < found.index.size(); ++i) {
        if (!same_point(found.screen, i, all, found.index[i])) {
            return false;
        }
    }
    return true;
}

Cloud cloud_with_specials(Random& random, std::size_t count) {
    Cloud cloud = random_cloud(random, count);
    for (std::size_t i = 0; i < count / 200; ++i) {
        const float special = random.special();
        cloud.floats[random.below(3 * count)] = special;
    }
    return cloud;
}

TEST_CASE("with no margin, a visible point truncates to a pixel of the viewport") {
    on_every_backend([](const Options& options) {
        for (const Conventions& conventions : {Conventions::direct3d(), Conventions::opengl()}) {
            for (const Viewport& viewport : {Viewport{0, 0, 640, 480}, Viewport{9000, 70, 3, 2}}) {
                // Whole blocks of points on each side, or so near it that only rounding tells.
                Cloud cloud;
                for (const double side : {1.0, 1 - 0x1p-24, 1 - 0x1p-14, 0.99}) {
                    for (int i = 0; i < 1200; ++i) {
                        const double at = i % 2 == 0 ? side : -side;
                        cloud.add(i % 4 < 2 ? Vec3{at, 0, 0.5} : Vec3{0, at, 0.5});
                    }
                }
                const Projector projector =
                    *Projector::create(Mat4::identity(), viewport, conventions, options);
                const ScreenStore all = projected(projector, cloud.positions());
                std::vector<std::uint32_t> expected;
                for (std::uint32_t i = 0; i < cloud.size(); ++i) {
                    REQUIRE(all.flags()[i] == 0);
                    if (all.x()[i] < viewport.x + viewport.width &&
                        all.y()[i] < viewport.y + viewport.height) {
                        expected.push_back(i);
                    }
                }
                CHECK(expected.size() < cloud.size());
                CHECK(visible_of(projector, cloud.positions(), cloud.size()).index == expected);
                const BakedStore baked = *BakedStore::create(cloud.positions());
                CHECK(*count_visible(projector, baked) == expected.size());
                CHECK(visible_of(projector, baked, cloud.size()).index.size() == expected.size());
                CHECK(*count_visible(projector, baked, {.margin = 1}) == cloud.size());
            }
        }
    });
}

TEST_CASE("the visible points are the unflagged ones, in order, with the same bits") {
    on_every_backend([](const Options& options) {
        Random random(14);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Projector projector = random_camera(random).projector(options);
            const Cloud cloud = cloud_with_specials(random, 700);
            const ScreenStore all = projected(projector, cloud.positions());
            std::vector<std::uint32_t> unflagged(cloud.size());
            std::iota(unflagged.begin(), unflagged.end(), 0U);
            std::erase_if(unflagged, [&](std::uint32_t i) { return all.flags()[i] != 0; });
            REQUIRE(*count_visible(projector, cloud.positions()) == unflagged.size());

            const Visible found = visible_of(projector, cloud.positions(),
                                             random.pick({unflagged.size(), cloud.size()}));
            CHECK(found.index == unflagged);
            CHECK(has_the_bits_of(found, all));
        }
    });
}

TEST_CASE("a margin keeps points beside the viewport, but not beyond near and far") {
    on_every_backend([](const Options& options) {
        // At x = 809, 811 and -9, at y = -9 and 811, and too near.
        const Cloud cloud = cloud_of({{2.045, 0, 2},
                                      {2.055, 0, 2},
                                      {-2.045, 0, 2},
                                      {0, 2.045, 2},
                                      {0, -2.055, 2},
                                      {0, 0, 0.99}});
        const Visible found =
            visible_of(simple_camera().projector(options), cloud.positions(), 6, {10});
        CHECK(found.index == std::vector<std::uint32_t>{0, 2, 3});
        CHECK(found.screen.x()[0] == close_to(809));
    });
}

TEST_CASE("too little room is an error, and nothing is written") {
    const Cloud cloud = cloud_of({{0, 0, 2}, {0, 0, -2}, {0, 0, 3}});
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const Projector projector = simple_camera().projector();
    float x[] = {77};
    CHECK(project_visible(projector, cloud.positions(), {x}).error() == Error::output_too_small);
    CHECK(project_visible(projector, baked, {x}).error() == Error::output_too_small);
    CHECK(x[0] == 77);
}

TEST_CASE("a baked cloud returns the same points, bits and indices") {
    Random random(15);
    const Cloud cloud = cloud_with_specials(random, is_quick() ? 9000 : 60000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    REQUIRE(baked.size() == cloud.size());
    on_every_backend([&](Options options) {
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            options.streaming = random.pick({Streaming::automatic, Streaming::always});
            Camera camera = random_camera(random);
            // A smaller cloud puts more blocks wholly inside.
            const double size = random.pick({0.3, 1.0});
            camera.matrix = camera.matrix * scaling({size, size, size});
            const Projector projector = camera.projector(options);
            const VisibleOptions margin = {random.pick({0.0, 60.0})};
            const Visible plain = visible_of(projector, cloud.positions(), cloud.size(), margin);
            REQUIRE(*count_visible(projector, baked, margin) == plain.index.size());

            Visible found = visible_of(projector, baked,
                                       random.pick({plain.index.size(), cloud.size()}), margin);
            CHECK(has_the_bits_of(found, projected(projector, cloud.positions())));

            std::vector<std::uint32_t> every_other(2 * plain.index.size());
            project_visible(projector, baked,
                            {.index = {every_other.data(), plain.index.size(), 8}}, margin)
                .value();
            CHECK(
                (found.index.empty() || every_other[every_other.size() - 2] == found.index.back()));
            std::ranges::sort(found.index);
            CHECK(found.index == plain.index);
        }
    });
}

TEST_CASE("clouds that are empty, all alike or all NaN bake") {
    const Projector projector = simple_camera().projector();
    CHECK(*count_visible(projector, BakedStore{}) == 0);
    CHECK(*count_visible(projector, BakedStore::create({}).value()) == 0);
    Cloud cloud;
    while (cloud.size() < 1500) {
        cloud.add({1, 1, 2});
    }
    CHECK(*count_visible(projector, BakedStore::create(cloud.positions()).value()) == 1500);
    std::ranges::fill(cloud.floats, std::bit_cast<float>(0x7FC00000));
    CHECK(*count_visible(projector, BakedStore::create(cloud.positions()).value()) == 0);
    CHECK(BakedStore::create(Positions::packed_doubles(nullptr, 0))->size() == 0);
}

TEST_CASE("a viewport that is narrower than its rounding keeps its centre") {
    on_every_backend([](const Options& options) {
        const Viewport sliver = {1000, 0, 1e-6, 100};
        const Projector projector =
            Projector::create(Mat4::identity(), sliver, Conventions::direct3d(), options).value();
        const float center[] = {0, 0, 0.5f};
        CHECK(count_visible(projector, Positions::packed(center, 1)).value() == 1);
    });
}

} // namespace
} // namespace frusta::test
