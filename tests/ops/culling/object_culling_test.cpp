// Culling objects against one view and many.
#include "ops/culling/scene.hpp"
#include "support/backends.hpp"

#include <frusta/object_culling.hpp>

#include <algorithm>

namespace frusta::test {
namespace {

using Kept = std::vector<std::uint32_t>;

Kept kept_of(const ConvexVolume& volume, const Objects& objects) {
    Kept kept(count_kept_objects(volume, objects).value());
    CHECK(cull_objects(volume, objects, kept).value() == kept.size());
    return kept;
}

template <class Bounds>
Kept kept_of(const ConvexVolume& volume, const Bounds& bounds) {
    Kept kept(bounds.size());
    kept.resize(volume.cull(bounds, kept).value());
    return kept;
}

template <class Bounds>
Kept marked_in(std::span<const ConvexVolume> views, const Bounds& bounds, std::size_t view) {
    Kept masks(bounds.size(), ~0U);
    view_masks(views, bounds, masks).value();
    Kept marked;
    for (std::uint32_t i = 0; i < masks.size(); ++i) {
        if ((masks[i] >> view & 1) != 0) {
            marked.push_back(i);
        }
    }
    return marked;
}

ConvexVolume view_of(const Camera& camera, const Options& options = {}) {
    return ConvexVolume::of(camera.frustum(options)).value();
}

long double height_over(const Plane& plane, const ExactPoint& p) {
    return plane.normal.x * p[0] + plane.normal.y * p[1] + plane.normal.z * p[2] + plane.offset;
}

TEST_CASE(
    "no object that reaches every plane is dropped, and none whose world box misses one is kept") {
    on_every_backend([](const Options& options) {
        Random random(41);
        std::size_t lost = 0;
        std::size_t loose = 0;
        std::size_t dropped = 0;
        for (std::size_t round = 0; round < repetitions(48); ++round) {
            const double away = random.pick({0.0, 1e3, 1e5});
            const ObjectScene scene = random_objects(random, 100, {away, -away, 0});
            Camera camera = random_camera(random);
            camera.matrix = camera.matrix * translation({-away, away, 0});
            const auto planes = camera.frustum().planes();
            const Kept kept =
                kept_of(ConvexVolume::create(planes, options).value(), scene.objects());
            for (std::uint32_t i = 0; i < scene.size(); ++i) {
                long double object_reach = std::numeric_limits<long double>::max();
                long double box_reach = std::numeric_limits<long double>::max();
                for (const Plane& plane : planes) {
                    const Vec3& n = plane.normal;
                    const ExactPoint corner = {scene.farthest(i, {n.x, 0, 0})[0],
                                               scene.farthest(i, {0, n.y, 0})[1],
                                               scene.farthest(i, {0, 0, n.z})[2]};
                    object_reach = std::min(object_reach, height_over(plane, scene.farthest(i, n)));
                    box_reach = std::min(box_reach, height_over(plane, corner));
                }
                const bool is_kept = std::ranges::binary_search(kept, i);
                lost += !is_kept && object_reach >= 0 ? 1U : 0U;
                loose += is_kept && box_reach < -4e-6 * (away + 1000) ? 1U : 0U;
                dropped += is_kept ? 0U : 1U;
            }
        }
        CHECK(lost == 0);
        CHECK(loose == 0);
        CHECK(dropped > repetitions(48) * 10);
    });
}

TEST_CASE("an object that only touches a plane is kept") {
    on_every_backend([](const Options& options) {
        Random random(42);
        std::size_t lost = 0;
        for (std::size_t round = 0; round < repetitions(1000); ++round) {
            const ObjectScene scene =
                random_objects(random, 1, {random.pick({0.0, 1e4, 1e7}), 0, 0});
            // Along an axis, the world box has no slack to hide a rounding in.
            const Vec3 normal = random.pick({any_direction(random), Vec3{1, 0, 0}, Vec3{0, -1, 0}});
            const auto offset =
                static_cast<double>(-height_over({normal, 0}, scene.farthest(0, normal)));
            const Plane touching[] = {{normal, offset}};
            lost += 1 - count_kept_objects(ConvexVolume::create(touching, options).value(),
                                           scene.objects())
                            .value();
        }
        CHECK(lost == 0);
    });
}

TEST_CASE("an object is kept if projecting it shows a vertex, however the roundings fall") {
    on_every_backend([](const Options& options) {
        Random random(43);
        std::size_t seen = 0;
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            const Camera camera = random_camera(random);
            const Cloud places = points_at_the_edges(camera, random, 100);
            const double pivot = random.pick({1.0, 1e4});
            const Cloud vertex = cloud_of({{pivot, pivot, pivot}});
            ObjectScene scene;
            for (std::size_t i = 0; i < places.size(); ++i) {
                const Vec3 axis = any_direction(random);
                scene.add({vertex[0], vertex[0]}, 0,
                          translation(places[i]) * *rotation(axis, 1) *
                              translation({-pivot, -pivot, -pivot}));
            }
            std::vector<Summary> summaries(scene.size());
            project_instances(camera.projector(options), vertex.positions(), scene.models(), {},
                              summaries)
                .value();
            const Kept kept = kept_of(view_of(camera, options), scene.objects());
            for (std::uint32_t i = 0; i < scene.size(); ++i) {
                if (summaries[i].any == 0) {
                    ++seen;
                    CHECK(std::ranges::binary_search(kept, i));
                }
            }
        }
        CHECK(seen > repetitions(32) * 10);
    });
}

TEST_CASE("a turned sphere is culled as a sphere, and a stretched one no looser than its box") {
    on_every_backend([](const Options& options) {
        ObjectScene scene = {.round = true, .boxes = {}, .radii = {}, .matrices = {}};
        scene.add({}, 1, translation({-0.8, -0.8, 0}) * *rotation({1, 2, 3}, 1));
        scene.add({}, 1, translation({-0.7, -0.7, 0}) * *rotation({1, 2, 3}, 1));
        scene.add({}, 1, translation({-2, -2, 0}) * scaling({1, 1, 100}));
        const Plane diagonal[] = {{{1, 1, 0}, 0}};
        CHECK(kept_of(ConvexVolume::create(diagonal, options).value(), scene.objects()) == Kept{1});
    });
}

TEST_CASE("masks and lists agree, for 32 views of any arithmetic") {
    const std::vector<Options> backends = every_backend();
    Random random(44);
    for (std::size_t round = 0; round < repetitions(8); ++round) {
        const ObjectScene scene = random_objects(random, 333);
        const Boxes boxes = Boxes::interleaved(scene.boxes.data(), scene.size());
        const Spheres spheres = {boxes.min, scene.radii};
        std::vector<ConvexVolume> views;
        for (std::size_t v = 0; v < max_views; ++v) {
            const Options& options = backends[(round + v * (round % 2)) % backends.size()];
            const Frustum frustum = random_camera(random).frustum(options);
            views.push_back(v % 2 == 0
                                ? ConvexVolume::of(frustum).value()
                                : ConvexVolume::casters(frustum, any_direction(random)).value());
        }
        for (const std::size_t v : {0U, 1U, 18U, 31U}) {
            CHECK(kept_of(views[v], scene.objects()) == marked_in(views, scene.objects(), v));
            CHECK(kept_of(views[v], boxes) == marked_in(views, boxes, v));
            CHECK(kept_of(views[v], spheres) == marked_in(views, spheres, v));
        }
        CHECK(marked_in(std::span(views).first(5), scene.objects(), 5).empty());
        CHECK(marked_in({}, scene.objects(), 0).empty());
    }
}

TEST_CASE("each view keeps its own arithmetic, even where only a rounding decides") {
    Random random(45);
    const Plane slope[] = {{{0.3, 0.5, 0.7}, -1}};
    const ConvexVolume views[] = {
        ConvexVolume::create(slope, {Backend::scalar, Arithmetic::fused}).value(),
        ConvexVolume::create(slope, {Backend::scalar, Arithmetic::unfused}).value()};
    ObjectScene scene;
    for (std::size_t i = 0; i < 5000; ++i) {
        const double x = random.between(1, 2);
        scene.add({}, 0, translation({x, 1, (0.5 - 0.3 * x) / 0.7 - random.between(0, 1e-5)}));
    }
    CHECK(kept_of(views[0], scene.objects()) != kept_of(views[1], scene.objects()));
    CHECK(marked_in(views, scene.objects(), 0) == kept_of(views[0], scene.objects()));
    CHECK(marked_in(views, scene.objects(), 1) == kept_of(views[1], scene.objects()));
}

TEST_CASE("every layout of matrices gives the same objects") {
    on_every_backend([](const Options& options) {
        Random random(46);
        const ObjectScene scene = random_objects(random, 150);
        const ConvexVolume view = view_of(simple_camera(), options);
        std::vector<float> rows;
        std::vector<float> short_columns;
        for (std::size_t i = 0; i < scene.matrices.size(); ++i) {
            rows.push_back(scene.matrices[i / 16 * 16 + i % 4 * 4 + i % 16 / 4]);
            if (i % 4 != 3) {
                short_columns.push_back(scene.matrices[i]);
            }
        }
        for (const ModelMatrices& models :
             {ModelMatrices::row_major_4x4(rows.data(), 150),
              ModelMatrices::row_major_3x4(rows.data(), 150, 64),
              ModelMatrices::column_major_3x4(short_columns.data(), 150)}) {
            CHECK(kept_of(view, scene.objects_under(models)) == kept_of(view, scene.objects()));
        }
    });
}

TEST_CASE("a NaN anywhere in an object keeps it, and so does a transposed matrix") {
    on_every_backend([](const Options& options) {
        const ConvexVolume view = view_of(simple_camera(), options);
        const Mat4 behind = translation({0, 0, -50});
        for (const bool round : {false, true}) {
            ObjectScene scene = {.round = round, .boxes = {}, .radii = {}, .matrices = {}};
            const Box box = {{-1, -1, -1}, {1, 1, 1}};
            Mat4 rounded = behind;
            rounded(3, 0) = 5e-8;
            scene.add(box, 1, rounded);
            scene.add({{-1, -1, -11}, {1, 1, -9}}, 1, transpose(behind));
            scene.add({{not_a_number, 0, 0}, {}}, 1, behind);
            scene.add({{}, {0, infinity, 0}}, not_a_number, behind);
            for (std::size_t k = 0; k < 16; ++k) {
                Mat4 spoilt = behind;
                spoilt(k % 4, k / 4) = not_a_number;
                scene.add(box, 1, spoilt);
            }
            const Kept kept = kept_of(view, scene.objects());
            CHECK(kept.size() == scene.size() - 1);
            CHECK(kept.front() == 1);
        }
    });
}

TEST_CASE("bad objects and views are refused before anything is written") {
    Random random(47);
    const ObjectScene scene = random_objects(random, 4);
    const std::vector<ConvexVolume> views(max_views + 1, ConvexVolume::create({}).value());
    const auto one = std::span(views).first(1);
    const Objects uneven = scene.objects_under(scene.models().slice(0, 3));
    const Objects nowhere = scene.objects_under(ModelMatrices::row_major_3x4(nullptr, 4));
    Kept out(4, 77);
    CHECK(view_masks(views, scene.objects(), out).error() == Error::too_many_views);
    CHECK(view_masks(one, uneven, out).error() == Error::count_mismatch);
    CHECK(view_masks(one, scene.objects().slice(0, 3), out).error() == Error::count_mismatch);
    CHECK(cull_objects(one[0], uneven, out).error() == Error::count_mismatch);
    CHECK(cull_objects(one[0], nowhere, out).error() == Error::null_pointer);
    CHECK(cull_objects(one[0], scene.objects().slice(2, 3), out).error() ==
          Error::slice_out_of_range);
    CHECK(cull_objects(one[0], scene.objects(), std::span(out).first(3)).error() ==
          Error::output_too_small);
    CHECK(out == Kept(4, 77));
}

} // namespace
} // namespace frusta::test
