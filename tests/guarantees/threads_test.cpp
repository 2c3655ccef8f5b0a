#include "calls/guarded_memory.hpp"
#include "guarantees/rehearse.hpp"
#include "support/point_clouds.hpp"
#include "support/suspending_loop.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

// The tasks are dealt before the threads start. A shared counter would order them, or let one
// thread take them all, and ThreadSanitizer would then see no race.
TEST_CASE("every call gives the same bits on many threads as on one") {
    check_same_bits_with(dealing_threads(3), {Leaning::plainest, Leaning::heaviest});
}

TEST_CASE("every call gives the same bits when its tasks run in reverse") {
    auto in_reverse = [](std::size_t count, auto body) {
        while (count != 0) {
            body(--count);
        }
    };
    // No count of workers: another split.
    check_same_bits_with(ParallelFor::from(in_reverse), {Leaning::plainest});
}

#if defined(FRUSTA_TEST_CAN_SUSPEND)
TEST_CASE("every call gives the same bits when each task stops until the others have finished") {
    SuspendingLoop loop;
    check_same_bits_with(ParallelFor::from(loop, 2), {Leaning::plainest});
}
#endif

TEST_CASE("small jobs stay on the calling thread") {
    Random random(27);
    std::size_t loops = 0;
    auto counted = [&](std::size_t count, auto body) {
        for (++loops; count != 0;) {
            body(--count);
        }
    };
    const Projector projector = simple_camera().projector({.parallel = ParallelFor::from(counted)});
    projected(projector, random_cloud(random, 60000).positions());
    CHECK(loops == 0);
    projected(projector, random_cloud(random, 66000).positions());
    CHECK(loops == 1);
}

TEST_CASE("too little room is found before any thread writes") {
    Random random(28);
    const Projector projector = simple_camera().projector({.parallel = dealing_threads(0)});
    const Cloud cloud = random_cloud(random, 100000);
    const std::vector<float> untouched(*count_visible(projector, cloud.positions()) - 1, 77);
    std::vector<float> x = untouched;
    CHECK(project_visible(projector, cloud.positions(), {x}).error() == Error::output_too_small);
    CHECK(x == untouched);
}

// A load that runs on past a task's last vertex races with the next task's first store, and changes
// no result. So the two tasks meet at a page's edge, and each runs while the other's pages fault.
TEST_CASE("a task touches no byte of another's vertices") {
    struct Vertex {
        float out[3];
        float in[3];
    };
    constexpr std::size_t half = 32768; // As many vertices fill whole pages.
    const std::span<std::byte> memory = guarded_region(0, 2 * half * sizeof(Vertex));
    const std::span vertices(reinterpret_cast<Vertex*>(memory.data()), 2 * half);
    const auto in = Positions::interleaved(vertices[0].in, vertices.size(), sizeof(Vertex));
    const auto out = Points::interleaved(vertices[0].out, vertices.size(), sizeof(Vertex));
    std::size_t tasks = 0;
    auto fenced = [&](std::size_t count, auto body) {
        for (std::size_t task = 0; task < 2 && count == 2; ++task, ++tasks) {
            const auto other = std::as_writable_bytes(vertices.subspan((1 - task) * half, half));
            set_usable(other, false);
            body(task);
            set_usable(other, true);
        }
    };
    const auto both_tasks_wrote = [&](float x) {
        return std::exchange(tasks, 0) == 2 &&
               std::ranges::all_of(vertices, [&](const Vertex& v) { return v.out[0] == x; });
    };
    std::ranges::fill(vertices, Vertex{{}, {0, 0, 5}});
    on_every_backend([&](Options options) {
        options.parallel = ParallelFor::from(fenced, 2);
        transform(translation({7, 0, 0}), in, out, options).value();
        CHECK(both_tasks_wrote(7));
        simple_camera().projector(options).project(in, {out.x, out.y, out.z}).value();
        CHECK(both_tasks_wrote(400));
    });
}

TEST_CASE("one projector serves many threads at once") {
    Random random(29);
    const Cloud cloud = random_cloud(random, 3000);
    const Projector projector = simple_camera().projector();
    ScreenStore screen = ScreenStore::create(cloud.size()).value();
    auto part = [&](std::size_t i) {
        projector.project(cloud.positions().slice(100 * i, 100), screen.slice(100 * i, 100))
            .value();
    };
    const auto task = [](void* job, std::size_t i) { (*static_cast<decltype(part)*>(job))(i); };
    dealing_threads(3).run(nullptr, 30, task, &part);
    CHECK(same_points(screen, projected(projector, cloud.positions())));
}

} // namespace
} // namespace frusta::test
