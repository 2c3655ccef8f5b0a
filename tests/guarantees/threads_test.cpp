#include "guarantees/every_call.hpp"
#include "support/backends.hpp"
#include "support/scenes.hpp"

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
    const std::vector<Options> backends = every_backend();
    for (Options options : {backends.front(), backends.back()}) {
        INFO(describe(options));
        const std::vector<std::uint64_t> expected = hashes_of_every_call(options);
        Threads threads;
        options.parallel = ParallelFor::from(threads, options.backend == Backend::scalar ? 0 : 3);
        options.streaming = Streaming::always;
        CHECK(hashes_of_every_call(options) == expected);
        CHECK(threads.loops >= large_calls);
    }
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
