// Results in pieces, for the calls of points and bounds.
#include "support/backends.hpp"
#include "support/pieces.hpp"
#include "support/scenes.hpp"

namespace frusta::test {
namespace {

using Numbers = std::vector<std::uint32_t>;

template <class Call>
Numbers whole(std::size_t room, Call call) {
    Numbers numbers(room);
    numbers.resize(call(numbers).value());
    REQUIRE(!numbers.empty());
    return numbers;
}

template <class Points>
void check_visible(const Projector& projector, const Points& points, std::size_t room) {
    CHECK(joined_pieces<std::uint32_t>(room, [&](Numbers& index, auto& receive) {
              return project_visible_in_pieces(projector, points, {.index = index}, receive);
          }) == whole(points.size(), [&](Numbers& index) {
              return project_visible(projector, points, {.index = index});
          }));
}

void check_pieces(const Options& options, std::size_t count, std::size_t room) {
    Random random(count + room);
    const Cloud cloud = random_cloud(random, count);
    const Projector projector = simple_camera().projector(options);
    check_visible(projector, cloud.positions(), room);
    check_visible(projector, BakedStore::create(cloud.positions()).value(), room);

    const Frustum frustum = Frustum::of(projector).value();
    const Spheres spheres = Spheres::interleaved(cloud.floats.data(), count / 2);
    CHECK(joined_pieces<std::uint32_t>(room, [&](Numbers& kept, auto& receive) {
              return frustum.cull_in_pieces(spheres, kept, receive);
          }) == whole(spheres.size(), [&](Numbers& kept) { return frustum.cull(spheres, kept); }));
}

TEST_CASE("pieces of any size add up to the whole, and stop early") {
    on_every_backend([](const Options& options) {
        for (const std::size_t room : {1U, 17U, 300U, 5000U}) {
            check_pieces(options, 3000, room);
        }
    });
}

TEST_CASE("large pieces are shared between tasks, and keep their order") {
    std::size_t loops = 0;
    auto in_reverse = [&](std::size_t count, auto body) {
        for (++loops; count != 0;) {
            body(--count);
        }
    };
    Random random(5);
    const Cloud cloud = random_cloud(random, 200'000);
    const Projector projector =
        simple_camera().projector({.parallel = ParallelFor::from(in_reverse, 2)});
    const Numbers joined = joined_pieces<std::uint32_t>(80'000, [&](Numbers& index, auto& receive) {
        return project_visible_in_pieces(projector, cloud.positions(), {.index = index}, receive);
    });
    CHECK(loops != 0);
    CHECK(joined == whole(cloud.size(), [&](Numbers& index) {
              return project_visible(simple_camera().projector(), cloud.positions(),
                                     {.index = index});
          }));
}

TEST_CASE("a piece needs room for one result") {
    const Cloud cloud = cloud_of({{0, 0, 5}});
    std::uint32_t unused = 0;
    bool called = false;
    CHECK(project_visible_in_pieces(simple_camera().projector(), cloud.positions(),
                                    {.index = {&unused, 0}}, [&](std::size_t) { called = true; })
              .error() == Error::output_too_small);
    CHECK(!called);
}

} // namespace
} // namespace frusta::test
