#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Cloud cloud = r.cloud();
    const Mat4 model = translation({1, 2, 3}) * scaling({1, 2, 3});
    std::vector<float> floats(4 * r.count);
    const Points out = Points::packed(floats.data(), r.count);

    r.shared("transform_to_clip", [&] {
        return transform_to_clip(r.camera.matrix, cloud.positions(),
                                 ClipPoints::packed(floats.data(), r.count), r.options);
    });
    r.hash(floats);
    r.shared("transform", [&] { return transform(model, cloud.positions(), out, r.options); });
    r.hash(floats);
    r.shared("transform_directions", [&] {
        return transform_directions(model, cloud.positions(), out, Normalize::no, r.options);
    });
    r.hash(floats);

    Cloud normals = cloud;
    std::fill_n(normals.floats.end() - 3, 3, 0.0f); // A zero vector is good input.
    r.shared("transform_normals, in place", [&] {
        return transform_normals(model, normals.positions(),
                                 Points::packed(normals.floats.data(), r.count), Normalize::yes,
                                 r.options);
    });
    r.hash(normals.floats);
}

const Family family("transform", calls);

} // namespace
} // namespace frusta::test
