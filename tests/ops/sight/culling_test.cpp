#include "ops/sight/views.hpp"

#include <frusta/baked_boxes.hpp>
#include <frusta/selection.hpp>

namespace frusta::test {
namespace {

using Kept = std::vector<std::uint32_t>;

/// What `list(room)` writes, in ascending order.
template <class List>
Kept kept_by(std::size_t total, List list) {
    Kept kept(total);
    kept.resize(list(kept).value());
    std::ranges::sort(kept);
    return kept;
}

TEST_CASE("a camera's volume keeps every point that it sees, and not many more") {
    Random random(3);
    for (const View& view : every_view()) {
        INFO(view.name);
        const ConvexVolume volume = ConvexVolume::of(view.camera).value();
        std::vector<Vec3> points(repetitions(20000));
        for (Vec3& point : points) {
            point = moved(view.camera.position(), 1, any_vector(random, 8));
        }
        // The last visible point between one that is and one that is not.
        std::vector<Vec3> inner(repetitions(300));
        std::ranges::generate(inner, [&] { return view.any_point(random); });
        std::vector<Vec3> trial = inner;
        for (int round = 1; round < 20; ++round) {
            const double share = std::ldexp(1.0, -round);
            for (std::size_t i = 0; i < inner.size(); ++i) {
                trial[i] = moved(inner[i], 3 * share, moved(points[i], -1, view.camera.position()));
            }
            const std::vector<Seen> seen = view.see(trial);
            for (std::size_t i = 0; i < inner.size(); ++i) {
                inner[i] = seen[i].visible ? trial[i] : inner[i];
            }
        }
        const std::size_t scattered = points.size();
        points.insert(points.end(), inner.begin(), inner.end());

        const std::vector<Seen> seen = view.see(points);
        const auto positions = Positions::interleaved_doubles(&points[0].x, points.size(), 24);
        std::vector<Containment> classes(points.size());
        REQUIRE(volume.classify(positions, classes));
        std::size_t visible = 0;
        std::size_t kept = 0;
        std::size_t lost = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            visible += i < scattered && seen[i].visible ? 1U : 0U;
            kept += i < scattered && classes[i] == Containment::crossing ? 1U : 0U;
            lost += seen[i].visible && classes[i] != Containment::crossing ? 1U : 0U;
        }
        CHECK(lost == 0);
        // Planes fit a sphere of distance worst.
        const double most = view.camera.lens().z_far != 0 ? 2.1 : 1.65;
        CHECK(static_cast<double>(kept) <= most * static_cast<double>(visible + 10));
    }
}

TEST_CASE("boxes, spheres and objects that are seen are kept, by every call alike") {
    Random random(4);
    for (const View& view : every_view()) {
        INFO(view.name);
        const std::size_t n = 100 + repetitions(200);
        std::vector<Thing> things;
        std::vector<float> rows;
        std::vector<float> balls;
        Kept seen_boxes;
        Kept seen_balls;
        for (std::uint32_t i = 0; i < n; ++i) {
            const Vec3 center = moved(view.camera.position(), 1, any_vector(random, 9));
            const Thing& thing = things.emplace_back(Thing::any(random, center, 1, true));
            const auto& m = thing.model;
            rows.insert(rows.end(), {m[9] - m[0], m[10] - m[4], m[11] - m[8], m[9] + m[0],
                                     m[10] + m[4], m[11] + m[8]});
            balls.insert(balls.end(), {m[9], m[10], m[11], std::max({m[0], m[4], m[8]})});
            for (const bool round : {false, true}) {
                if (std::ranges::any_of(view.see(thing.samples(random, 16, round)),
                                        &Seen::visible)) {
                    (round ? seen_balls : seen_boxes).push_back(i);
                }
            }
        }
        const Kept zeros(n);
        const Boxes unit = Boxes::interleaved(Thing::unit_box, 1);
        const Objects objects = {Boxes{unit.min.subset(zeros), unit.max.subset(zeros)},
                                 ModelMatrices::column_major_3x4(things[0].model.data(), n)};
        const Boxes boxes = Boxes::interleaved(rows.data(), n);
        const ConvexVolume views[] = {ConvexVolume::create({}).value(),
                                      ConvexVolume::of(view.camera).value()};
        const ConvexVolume& volume = views[1];
        const Kept of_boxes = kept_by(n, [&](Kept& to) { return volume.cull(boxes, to); });
        const Kept of_objects =
            kept_by(n, [&](Kept& to) { return cull_objects(volume, objects, to); });
        const Kept of_balls = kept_by(
            n, [&](Kept& to) { return volume.cull(Spheres::interleaved(balls.data(), n), to); });
        CHECK(std::ranges::includes(of_boxes, seen_boxes));
        CHECK(std::ranges::includes(of_objects, seen_boxes));
        CHECK(std::ranges::includes(of_balls, seen_balls));
        CHECK(of_objects.size() <= 2 * seen_boxes.size() + 10);

        const BakedBoxes tree = BakedBoxes::create(objects).value();
        CHECK(kept_by(n, [&](Kept& to) { return volume.cull(tree, to); }) == of_objects);
        Kept expected(n, 1);
        for (const std::uint32_t i : of_objects) {
            expected[i] = 3;
        }
        Kept masks(n);
        REQUIRE(view_masks(views, objects, masks));
        CHECK(masks == expected);
        Kept order(n);
        REQUIRE(view_masks(views, tree, order, masks).value() == n);
        CHECK(
            std::ranges::equal(masks, order, {}, {}, [&](std::uint32_t i) { return expected[i]; }));
    }
}

TEST_CASE("a wide camera's volume has no planes, so what needs them refuses it") {
    const ConvexVolume narrow = ConvexVolume::of(every_view()[0].camera).value();
    const ConvexVolume wide = ConvexVolume::of(every_view()[1].camera).value();
    CHECK(narrow.planes().size() == 6);
    CHECK(wide.planes().empty());
    CHECK(count_selected(wide, Positions()).error() == Error::volume_not_convex);
    const std::vector<ConvexVolume> five(5, wide);
    CHECK(view_masks(five, BakedBoxes(), {}, {}).error() == Error::too_many_views);
}

TEST_CASE("a baked cloud shows a camera the points and bits of the unbaked one") {
    Random random(6);
    std::vector<float> xyz(3 * (3000 + repetitions(16000)));
    std::ranges::generate(xyz, [&] { return 30 * random.signed_unit(); });
    const Positions points = Positions::packed(xyz.data(), xyz.size() / 3);
    const BakedStore baked = BakedStore::create(points).value();
    for (const View& view : every_view()) {
        INFO(view.name);
        const VisibleOptions how = {random.pick({0.0, 40.0})};
        const auto seen_of = [&](const auto& cloud) {
            Kept index(count_visible(view.camera, cloud, how).value());
            std::vector<float> x(index.size());
            REQUIRE(project_visible(view.camera, cloud, {.x = x, .index = index}, how).value() ==
                    x.size());
            std::vector<float> by_index(points.size(), -99);
            for (std::size_t i = 0; i < x.size(); ++i) {
                by_index[index[i]] = x[i];
            }
            return by_index;
        };
        CHECK(seen_of(baked) == seen_of(points));
    }
    CHECK(count_visible(every_view()[0].camera, {}).value() == 0); // Braces mean no positions.
}

} // namespace
} // namespace frusta::test
