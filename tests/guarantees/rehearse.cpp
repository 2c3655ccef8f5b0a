#include "guarantees/rehearse.hpp"

#include <algorithm>
#include <map>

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

/// The two arithmetics split a job alike, so one of them is enough.
std::vector<Options> backends_for_large_calls() {
    std::vector<Options> backends = every_backend();
    std::erase_if(backends,
                  [](const Options& each) { return each.arithmetic == Arithmetic::fused; });
    return {is_quick() ? backends.end() - 1 : backends.begin(), backends.end()};
}

void rehearse_small(const Family& family, const Watcher& watcher) {
    const std::vector<Camera> all = cameras();
    on_every_backend([&](Options options) {
        for (std::size_t camera = 0; camera < all.size(); ++camera) {
            for (const std::size_t count : {1U, 3U, 21U, 300U}) {
                if (count < 300 || camera == 1 || !is_quick()) {
                    INFO("camera ", camera, ", count ", count);
                    options.streaming = count < 300 ? Streaming::automatic : Streaming::always;
                    Rehearsal rehearsal(options, all[camera], count, watcher);
                    family.calls(rehearsal);
                }
            }
        }
    });
}

/// Run once, for all the tests of threads.
const Rehearsal& on_one_thread(const Family& family) {
    static std::map<std::string, Rehearsal> done;
    if (!done.contains(family.name)) {
        Rehearsal alone(every_backend().back(), camera_off_the_origin(), Rehearsal::large_count,
                        [](const Call& call) { call.run(); });
        family.calls(alone);
        done.emplace(family.name, std::move(alone));
    }
    return done.at(family.name);
}

void check_same_bits(const Family& family, const ParallelFor& parallel) {
    const Rehearsal& alone = on_one_thread(family);
    Options options = alone.options;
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

void watch_small_calls(const Watcher& watcher) {
    for_each_family([&](const Family& family) { rehearse_small(family, watcher); });
}

void watch_every_call(const Watcher& watcher) {
    for_each_family([&](const Family& family) {
        rehearse_small(family, watcher);
        for (Options options : backends_for_large_calls()) {
            INFO(describe(options));
            options.parallel = tasks_in_turn();
            options.streaming = Streaming::always;
            Rehearsal rehearsal(options, simple_camera(), Rehearsal::large_count, watcher);
            family.calls(rehearsal);
        }
    });
}

void check_same_bits_with(const ParallelFor& parallel) {
    for_each_family([&](const Family& family) { check_same_bits(family, parallel); });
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
