#include "guarantees/calls.hpp"

#include <frusta/bounds_of.hpp>
#include <frusta/convex_volume.hpp>

namespace frusta::test {
namespace {

template <class Volume, class Elements>
void cull(Rehearsal& r, const Volume& volume, const Elements& elements) {
    std::vector<Containment> classes(r.count);
    r.shared("classify", [&] { return volume.classify(elements, classes); });
    r.hash(classes);

    std::vector<std::uint32_t> kept(r.count);
    const auto hash_kept = [&](std::size_t count) { r.hash(first_of(kept, count)); };
    r.hash(r.shared("count_kept", [&] { return volume.count_kept(elements); }));
    hash_kept(r.shared("cull", [&] { return volume.cull(elements, kept); }));
    r.serial("cull_in_pieces", [&] {
        return volume.cull_in_pieces(elements, std::span(kept).first(r.count / 9 + 1), hash_kept);
    });
}

void calls(Rehearsal& r) {
    const Frustum frustum = r.serial("Frustum::create", [&] {
        return Frustum::create(r.camera.matrix, r.camera.conventions, r.options);
    });
    const Cloud low = r.cloud();
    Cloud high = low;
    for (float& value : high.floats) {
        value += 0.5f;
    }
    const std::vector<float> radii(r.count, 0.5f);
    cull(r, frustum, Boxes{low.positions(), high.positions()});
    cull(r, frustum, Spheres{low.positions(), radii});

    const Frustum closed = simple_camera().frustum();
    r.serial("Frustum::corners", [&] { return closed.corners(); });
    r.serial("ConvexVolume::of", [&] { return ConvexVolume::of(frustum); });
    r.serial("ConvexVolume::create",
             [&] { return ConvexVolume::create(frustum.planes(), r.options); });
    const ConvexVolume casters = r.serial("ConvexVolume::casters", [&] {
        return ConvexVolume::casters(frustum, {0, -1, 0});
    });
    cull(r, casters, low.positions());

    const std::vector<double> doubles(low.floats.begin(), low.floats.end());
    for (const Positions& points :
         {low.positions(), Positions::packed_doubles(doubles.data(), r.count)}) {
        const Box box = r.shared("bounds_of", [&] { return bounds_of(points, r.options); });
        r.hash(box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    }
}

const Family family("bounds", calls);

} // namespace
} // namespace frusta::test
