#include "guarantees/calls.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

void unproject_through(const Camera& camera, Rehearsal& r) {
    const Unprojector unprojector = r.serial("Unprojector::create", [&] {
        return Unprojector::create(camera.matrix, camera.viewport, camera.conventions, r.options);
    });
    r.hash(r.serial("unproject_point", [&] { return unprojector.unproject_point(10, 20, 0.5); }).x);
    r.hash(r.serial("pick_ray", [&] { return unprojector.pick_ray(10, 20); }).length);

    Cloud window;
    std::vector<float> depths;
    for (std::size_t i = 0; i < r.count; ++i) {
        window.add(
            {r.random.between(0, 800), r.random.between(0, 800), r.random.between(0.1, 0.9)});
        depths.push_back(window.floats.back());
    }
    std::vector<float> floats(3 * r.count);
    const Points out = Points::packed(floats.data(), r.count);
    r.shared("unproject", [&] { return unprojector.unproject(window.positions(), out); });
    r.hash(floats);
    const std::size_t width = std::min<std::size_t>(r.count, 700);
    const DepthImage image = {depths.data(), width, r.count / width};
    r.shared("unproject_image", [&] {
        return unprojector.unproject_image(image, out.slice(0, width * image.height));
    });
    r.hash(floats);
}

void calls(Rehearsal& r) {
    const Camera& camera = r.camera;
    // Under this lens the calls work in double.
    const Mat4 deep = orthographic({1, 1, -1e6, 1e6}, camera.conventions).value();
    unproject_through(camera, r);
    unproject_through({deep, camera.viewport, camera.conventions}, r);

    const Mat4 lenses[] = {perspective({1, 1, 1, infinity}, camera.conventions).value(),
                           orthographic({1, 1, 0, 9}, camera.conventions).value(), deep};
    for (const Mat4& lens : lenses) {
        const LinearDepth linear = r.serial("LinearDepth::create", [&] {
            return LinearDepth::create(lens, camera.viewport, camera.conventions, r.options);
        });
        r.hash(r.serial("distance", [&] { return linear.distance(0.5); }));
        std::vector<float> depths(r.count);
        std::ranges::generate(depths,
                              [&] { return static_cast<float>(r.random.between(0.1, 0.9)); });
        r.shared("distances", [&] { return linear.distances(depths, depths); });
        r.hash(depths);
    }
}

const Family family("unproject", calls);

} // namespace
} // namespace frusta::test
