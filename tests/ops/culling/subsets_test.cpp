// What one call on objects keeps, the next takes. And what a projector prepares changes no result.
#include "ops/culling/scene.hpp"
#include "support/backends.hpp"

#include <bit>

namespace frusta::test {
namespace {

using ResultWords = std::vector<std::uint32_t>;

/// What every call on objects gives.
ResultWords results_for(const Projector& projector, const Objects& objects) {
    const std::size_t n = objects.size();
    const Options& options = projector.options();
    const Frustum frustum = Frustum::of(projector).value();
    const ConvexVolume views[] = {ConvexVolume::of(frustum).value()};
    std::vector<float> floats(16 * n);
    const auto column = [&](std::size_t i) { return Strided<float>(&floats[i], n, 64); };
    world_boxes(objects, WorldBoxes::interleaved(floats.data(), n, 64), options).value();
    world_spheres(objects, {{column(6), column(7), column(8)}, column(9)}, options).value();
    screen_sizes(projector, objects, column(10)).value();
    nearest_w(projector, objects, column(11)).value();
    project_objects(projector, objects, {column(12), column(13), column(14), column(15)}).value();

    ResultWords words(n);
    view_masks(views, objects, words).value();
    ResultWords kept(n);
    const auto add_kept = [&](std::size_t count) {
        words.insert(words.end(), kept.data(), kept.data() + count);
    };
    add_kept(cull_objects(frustum, objects, kept).value());
    add_kept(cull_by_size(projector, objects, 30, kept).value());
    for (const float value : floats) {
        words.push_back(std::bit_cast<std::uint32_t>(value));
    }
    return words;
}

/// Copies of the objects that `numbers` name.
ObjectScene copies_of(const ObjectScene& scene, std::span<const std::uint32_t> numbers) {
    ObjectScene copies;
    copies.round = scene.round;
    for (const std::size_t i : numbers) {
        const float* box = &scene.boxes[6 * i];
        copies.add({{box[0], box[1], box[2]}, {box[3], box[4], box[5]}}, scene.radii[i],
                   scene.model(i));
    }
    return copies;
}

ResultWords numbers_below(Random& random, std::size_t count, std::size_t end) {
    ResultWords numbers(count);
    for (std::uint32_t& number : numbers) {
        number = static_cast<std::uint32_t>(random.below(end));
    }
    return numbers;
}

TEST_CASE("a subset of objects gives what a copy of them does, in every call") {
    on_every_backend([](const Options& options) {
        Random random(51);
        for (const bool round : {false, true}) {
            ObjectScene scene = random_objects(random, 200);
            scene.round = round;
            const Projector projector = random_camera(random).projector(options);
            const ResultWords chosen = numbers_below(random, 150, scene.size());
            const ObjectScene copies = copies_of(scene, chosen);
            const ResultWords expected = results_for(projector, copies.objects());
            CHECK(results_for(projector, scene.objects().subset(chosen)) == expected);
            CHECK(results_for(projector, copies.objects_under(scene.models().subset(chosen))) ==
                  expected);
            CHECK(results_for(projector, scene.objects().subset(chosen).slice(70, 9)) ==
                  results_for(projector, copies.objects().slice(70, 9)));

            // Objects that share their bounds, of which a cull kept some.
            const Boxes all = Boxes::interleaved(scene.boxes.data(), scene.size());
            const Boxes shared = {all.min.subset(chosen), all.max.subset(chosen)};
            const ModelMatrices models = scene.models().subset(chosen);
            const Objects listed = round ? Objects(Spheres{shared.min, copies.radii}, models)
                                         : Objects(shared, models);
            const ResultWords kept = numbers_below(random, 70, chosen.size());
            CHECK(results_for(projector, listed.subset(kept)) ==
                  results_for(projector, copies_of(copies, kept).objects()));
        }
    });
}

TEST_CASE("a subset of objects that names a missing one, or is nested, is refused") {
    Random random(52);
    const ObjectScene scene = random_objects(random, 3);
    const Frustum frustum = simple_camera().frustum();
    const std::uint16_t first[] = {0};
    const std::uint16_t fourth[] = {3};
    const Objects all = scene.objects();
    CHECK(count_kept_objects(frustum, all.subset(fourth)).error() == Error::index_out_of_range);
    CHECK(count_kept_objects(frustum, all.subset(first).subset(first)).error() ==
          Error::unsupported_format);
    CHECK(count_kept_objects(frustum, all.subset(first).slice(1, 1)).error() ==
          Error::slice_out_of_range);
    CHECK(count_kept_objects(frustum, scene.objects_under(scene.models().subset(first))).error() ==
          Error::count_mismatch);
}

TEST_CASE("what a camera prepares is what a projector with a model works out") {
    Random random(53);
    for (std::size_t round = 0; round < repetitions(48); ++round) {
        const ObjectScene scene = random_objects(random, 20);
        const Projector camera = random_camera(random).projector();
        const Projector unprepared = camera.with_model(Mat4::identity()).value();
        CHECK(results_for(camera, scene.objects()) == results_for(unprepared, scene.objects()));

        const auto planes = Frustum::of(camera).value().planes();
        const auto others = Frustum::of(unprepared).value().planes();
        for (std::size_t i = 0; i < 6; ++i) {
            CHECK(
                (planes[i].normal.y == others[i].normal.y && planes[i].offset == others[i].offset));
        }
        const double far_off[] = {1e3, 2, 3};
        const float radius[] = {1};
        float sizes[2];
        screen_sizes(camera, Spheres{Positions::packed_doubles(far_off, 1), radius}, {sizes, 1})
            .value();
        screen_sizes(unprepared, Spheres{Positions::packed_doubles(far_off, 1), radius},
                     {sizes + 1, 1})
            .value();
        CHECK(sizes[0] == sizes[1]);
    }
}

} // namespace
} // namespace frusta::test
