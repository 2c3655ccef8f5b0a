#include "guarantees/rehearse.hpp"

#include <map>

namespace frusta::test {
namespace {

/// One of each shape of matrix. A spare lane of zeros has w = 0 for an eye at the origin.
std::vector<Camera> cameras() {
    const Conventions conventions = Conventions::direct3d();
    Camera off_the_origin = simple_camera();
    off_the_origin.matrix = off_the_origin.matrix * translation({1, 0, 4});
    Camera oblique = simple_camera();
    oblique.matrix(2, 0) = 0.01;
    return {simple_camera(),
            off_the_origin,
            simple_camera(conventions.reversed(), infinity),
            oblique,
            {orthographic({12, 9, 0, 20}, conventions).value(), oblique.viewport, conventions}};
}

/// Few enough pixels, and enough rows, for two threads to share a large cloud.
constexpr PixelGrid image = {64, 64};

Transcript play_large(const Variant& variant, Leaning leaning, Setting setting) {
    static const Shell shell = [] {
        Random random(26);
        Shell made = random_shell(random, 96);
        for (float& coordinate : made.vertices.floats) {
            coordinate += 0.01F; // No vertex lies in the plane of an eye at the origin.
        }
        return made;
    }();
    setting.count = variant.description.large_count;
    setting.camera = simple_camera();
    setting.image = image;
    setting.shape = &shell;
    return variant.description.play(variant.name, {leaning, 26}, setting);
}

/// Played once, for all the tests of threads.
const Transcript& on_one_thread(const Variant& variant, Leaning leaning) {
    static std::map<std::pair<std::string, Leaning>, Transcript> done;
    Transcript& transcript = done[{variant.name, leaning}];
    if (transcript.empty()) {
        const Options options = {every_backend().back().backend, Arithmetic::unfused};
        transcript = play_large(variant, leaning, {options});
    }
    return transcript;
}

} // namespace

void for_each_variant(Borrowed<void, const Variant&> body) {
    REQUIRE(!Descriptions::all().empty());
    for (const Description& description : Descriptions::all()) {
        for (const std::string& name : description.variants()) {
            SUBCASE(name.c_str()) {
                body({description, name});
            }
        }
    }
}

void rehearse_small(const Variant& variant, Setting setting) {
    constexpr std::size_t counts[] = {1, 3, 21, 300};
    const std::vector<Camera> all = cameras();
    const std::size_t sizes = variant.description.large_count != 0 ? std::size(counts) : 1;
    setting.image = image;
    std::uint64_t seed = 0;
    on_every_backend([&](const Options& options) {
        for (std::size_t i = 0; i < all.size() * sizes * 3; ++i) {
            const std::size_t leaning = i % 3;
            const std::size_t size = i / 3 % sizes;
            const std::size_t camera = i / 3 / sizes;
            // With less to learn or less time, the leanings take turns after the first camera.
            const bool brief = is_quick() || !setting.judged;
            if (brief && camera != 0 && (counts[size] == 300 || leaning != (camera + size) % 3)) {
                continue;
            }
            INFO("camera ", camera, ", count ", counts[size], ", leaning ", leaning);
            setting.options = options;
            setting.options.streaming =
                counts[size] < 300 ? Streaming::automatic : Streaming::always;
            setting.count = counts[size];
            setting.camera = all[camera];
            variant.description.play(variant.name, {static_cast<Leaning>(leaning), ++seed},
                                     setting);
        }
    });
}

void check_large(const Variant& variant, Leaning leaning, Setting setting) {
    if (variant.description.large_count == 0) {
        return;
    }
    INFO(describe(setting.options), ", large, leaning ", static_cast<int>(leaning));
    struct Counted {
        ParallelFor inner;
        std::size_t loops = 0;
    } counted = {setting.options.parallel};
    const auto run = [](void* context, std::size_t count, ParallelFor::Task task, void* job) {
        auto& self = *static_cast<Counted*>(context);
        ++self.loops;
        self.inner.run(self.inner.context, count, task, job);
    };
    setting.options.parallel = {run, &counted, counted.inner.workers};
    setting.options.streaming = Streaming::always;
    setting.watch = [&counted, inner = setting.watch](const Call& call) {
        counted.loops = 0;
        inner(call);
        CHECK_MESSAGE(((call.kind & Call::threaded) == 0 || counted.loops != 0),
                      std::string(call.name), " did not use the parallel-for");
    };
    const std::string call =
        difference(play_large(variant, leaning, setting), on_one_thread(variant, leaning));
    CHECK_MESSAGE(call.empty(), call, " differs from one thread");
}

void check_same_bits_with(const ParallelFor& parallel, std::initializer_list<Leaning> leanings) {
    const Options options = {every_backend().back().backend, Arithmetic::unfused, {}, parallel};
    for_each_variant([&](const Variant& variant) {
        for (const Leaning leaning : leanings) {
            check_large(variant, leaning, {options});
        }
    });
}

} // namespace frusta::test
