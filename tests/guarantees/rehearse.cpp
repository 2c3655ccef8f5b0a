#include "guarantees/rehearse.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

std::vector<Family>& families() {
    static std::vector<Family> list;
    return list;
}

Camera camera_off_the_origin() {
    Camera camera = simple_camera();
    camera.matrix = camera.matrix * translation({1, 0, 4});
    return camera;
}

/// One of each shape of matrix. A spare lane of zeros has w = 0 for an eye at the origin.
std::vector<Camera> cameras() {
    const Conventions conventions = Conventions::direct3d();
    Camera oblique = simple_camera();
    oblique.matrix(2, 0) = 0.01;
    return {camera_off_the_origin(),
            simple_camera(),
            simple_camera(conventions.reversed(), infinity),
            oblique,
            {orthographic({12, 9, 0, 20}, conventions).value(), oblique.viewport, conventions}};
}

/// Counts the loops that it passes on.
struct CountedLoops {
    ParallelFor inner;
    std::size_t loops = 0;

    ParallelFor parallel_for() {
        const auto run = [](void* context, std::size_t count, ParallelFor::Task task, void* job) {
            auto& self = *static_cast<CountedLoops*>(context);
            ++self.loops;
            self.inner.run(self.inner.context, count, task, job);
        };
        return {run, this, inner.workers};
    }
};

void check_same_bits(const Family& family, Options options, const ParallelFor& parallel) {
    INFO(describe(options));
    Rehearsal alone(options, camera_off_the_origin(), Rehearsal::large_count,
                    [](const Call& call) { call.run(); });
    family.calls(alone);

    CountedLoops counted = {parallel};
    options.parallel = counted.parallel_for();
    options.streaming = Streaming::always;
    Rehearsal together(options, alone.camera, alone.count, [&](const Call& call) {
        counted.loops = 0;
        call.run();
        CHECK_MESSAGE((call.kind != Call::Kind::shared || counted.loops != 0),
                      std::string(call.name), " did not use the parallel-for");
    });
    family.calls(together);

    REQUIRE(together.hashes().size() == alone.hashes().size());
    for (std::size_t i = 0; i < alone.hashes().size(); ++i) {
        const auto& expected = alone.hashes()[i];
        CHECK_MESSAGE(together.hashes()[i].second.value() == expected.second.value(),
                      expected.first);
    }
}

} // namespace

Family::Family(const char* family_name, Calls family_calls)
    : name(family_name), calls(family_calls) {
    families().push_back(*this);
}

Cloud Rehearsal::cloud() {
    Cloud points = random_cloud(random, count);
    std::ranges::copy(cloud_of({{0.5, 0.25, 3}}).floats, points.floats.begin());
    return points;
}

void Rehearsal::require_success(const char* name, Error error) {
    REQUIRE_MESSAGE(error == Error::none, std::string(name));
}

void for_each_family(const std::function<void(const Family&)>& body) {
    REQUIRE(!families().empty());
    for (const Family& family : families()) {
        SUBCASE(family.name) {
            body(family);
        }
    }
}

void watch_every_call(const Watcher& watcher) {
    for_each_family([&](const Family& family) {
        on_every_backend([&](Options options) {
            const std::vector<Camera> all = cameras();
            for (std::size_t camera = 0; camera < all.size(); ++camera) {
                for (const std::size_t count : {1U, 3U, 21U, 300U}) {
                    INFO("camera ", camera, ", count ", count);
                    Rehearsal rehearsal(options, all[camera], count, watcher);
                    family.calls(rehearsal);
                }
            }
            // The two arithmetics split a job alike, so one of them is enough.
            if (options.arithmetic == Arithmetic::unfused) {
                options.parallel = tasks_in_turn();
                options.streaming = Streaming::always;
                Rehearsal rehearsal(options, simple_camera(), Rehearsal::large_count, watcher);
                family.calls(rehearsal);
            }
        });
    });
}

void check_same_bits_with(const ParallelFor& parallel) {
    for_each_family([&](const Family& family) {
        // Without a count of workers, the job is split in another way.
        check_same_bits(family, every_backend().front(), {parallel.run, parallel.context, 0});
        check_same_bits(family, every_backend().back(), parallel);
    });
}

ParallelFor tasks_in_turn() {
    const auto run = [](void*, std::size_t count, ParallelFor::Task task, void* job) {
        for (std::size_t i = 0; i < count; ++i) {
            task(job, i);
        }
    };
    return {run, nullptr, 2};
}

} // namespace frusta::test
