#include "guarantees/rehearse.hpp"
#include "support/backends.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace frusta::test {
namespace {

/// Three new threads for each loop, taking tasks from the last to the first.
struct Threads {
    std::size_t loops = 0;

    template <class Body>
    void operator()(std::size_t count, Body body) {
        ++loops;
        std::atomic<std::size_t> taken = 0;
        const auto work = [&] {
            for (std::size_t i = taken++; i < count; i = taken++) {
                body(count - 1 - i);
            }
        };
        const std::jthread threads[] = {std::jthread(work), std::jthread(work), std::jthread(work)};
    }
};

TEST_CASE("every call gives the same bits on many threads as on one") {
    Threads threads;
    check_same_bits_with(ParallelFor::from(threads, 3));
}

TEST_CASE("every call gives the same bits when its tasks run in turn") {
    check_same_bits_with(tasks_in_turn());
}

TEST_CASE("every call gives the same bits when its tasks run in reverse") {
    auto in_reverse = [](std::size_t count, auto body) {
        while (count != 0) {
            body(--count);
        }
    };
    check_same_bits_with(ParallelFor::from(in_reverse)); // No count of workers: another split.
}

TEST_CASE("small jobs stay on the calling thread") {
    Random random(27);
    Threads threads;
    const Projector projector = simple_camera().projector({.parallel = ParallelFor::from(threads)});
    projected(projector, random_cloud(random, 60000).positions());
    CHECK(threads.loops == 0);
    projected(projector, random_cloud(random, 66000).positions());
    CHECK(threads.loops == 1);
}

TEST_CASE("too little room is found before any thread writes") {
    Random random(28);
    Threads threads;
    const Projector projector = simple_camera().projector({.parallel = ParallelFor::from(threads)});
    const Cloud cloud = random_cloud(random, 100000);
    const std::vector<float> untouched(*count_visible(projector, cloud.positions()) - 1, 77);
    std::vector<float> x = untouched;
    CHECK(project_visible(projector, cloud.positions(), {x}).error() == Error::output_too_small);
    CHECK(x == untouched);
}

// Under ThreadSanitizer, this also finds a load that runs on into the next task's first vertex.
TEST_CASE("tasks keep off each other's outputs between their inputs") {
    struct Vertex {
        float out[3];
        float in[3];
    };
    Threads threads;
    std::vector<Vertex> vertices(65536 + 64, {{}, {0, 0, 5}});
    const auto in = Positions::interleaved(vertices[0].in, vertices.size(), sizeof(Vertex));
    const auto out = Points::interleaved(vertices[0].out, vertices.size(), sizeof(Vertex));
    const auto all_have_x = [&](float x) {
        return std::ranges::all_of(vertices, [&](const Vertex& v) { return v.out[0] == x; });
    };
    on_every_backend([&](Options options) {
        options.parallel = ParallelFor::from(threads, 3);
        transform(translation({7, 0, 0}), in, out, options).value();
        CHECK(all_have_x(7));
        simple_camera().projector(options).project(in, {out.x, out.y, out.z}).value();
        CHECK(all_have_x(400));
    });
    CHECK(threads.loops != 0);
}

TEST_CASE("one projector serves many threads at once") {
    Random random(29);
    const Cloud cloud = random_cloud(random, 3000);
    const Projector projector = simple_camera().projector();
    ScreenStore screen = ScreenStore::create(cloud.size()).value();
    Threads{}(30, [&](std::size_t i) {
        projector.project(cloud.positions().slice(100 * i, 100), screen.slice(100 * i, 100))
            .value();
    });
    CHECK(same_points(screen, projected(projector, cloud.positions())));
}

} // namespace
} // namespace frusta::test
