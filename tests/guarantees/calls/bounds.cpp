#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

template <class Volumes>
void cull(Rehearsal& r, const Frustum& frustum, const Volumes& volumes) {
    std::vector<Containment> classes(r.count);
    r.shared("classify", [&] { return frustum.classify(volumes, classes); });
    r.hash(classes);

    std::vector<std::uint32_t> kept(r.count);
    const auto hash_kept = [&](std::size_t count) { r.hash(first_of(kept, count)); };
    r.hash(r.shared("count_kept", [&] { return frustum.count_kept(volumes); }));
    hash_kept(r.shared("cull", [&] { return frustum.cull(volumes, kept); }));
    r.serial("cull_in_pieces", [&] {
        return frustum.cull_in_pieces(volumes, std::span(kept).first(r.count / 9 + 1), hash_kept);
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
}

const Family family("bounds", calls);

} // namespace
} // namespace frusta::test
