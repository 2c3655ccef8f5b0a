#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Camera& camera = r.camera;
    const Projector created = r.serial("Projector::create", [&] {
        return Projector::create(camera.matrix, camera.viewport, camera.conventions, r.options);
    });
    const Projector projector = r.serial("with_model", [&] {
        return created.with_model(scaling({1, 0.5, 1}));
    });

    const Cloud cloud = r.cloud();
    const VertexStore planar = VertexStore::create(cloud.positions()).value();
    const std::vector<double> doubles(cloud.floats.begin(), cloud.floats.end());
    std::vector<std::int16_t> shorts(3 * r.count);
    std::vector<std::uint32_t> indices(r.count);
    for (std::size_t i = 0; i < shorts.size(); ++i) {
        shorts[i] = static_cast<std::int16_t>(r.random.bits() | 1);
        indices[i / 3] = static_cast<std::uint32_t>(r.random.below(r.count));
    }
    constexpr std::size_t record_bytes = 13;
    std::vector<std::uint8_t> records(record_bytes * r.count);
    for (std::uint8_t& byte : records) {
        byte = static_cast<std::uint8_t>(r.random.bits());
    }
    const std::pair<const char*, Positions> inputs[] = {
        {"project, packed", cloud.positions()},
        {"project, planar", planar},
        {"project, doubles", Positions::packed_doubles(doubles.data(), r.count)},
        {"project, quantised",
         Positions::quantized(shorts.data(), r.count, 6, Format::snorm16, {{8, 8, 8}})},
        {"project, survey records",
         Positions::survey(records.data(), r.count, record_bytes, {{0x1p-28, 0x1p-28, 0x1p-28}})},
        {"project, a subset", cloud.positions().subset(indices)},
    };
    ScreenStore screen = ScreenStore::create(r.count).value();
    for (const auto& input : inputs) {
        r.hash(r.shared(input.first, [&] { return projector.project(input.second, screen); }),
               screen);
    }

    Cloud in_place = cloud;
    r.shared("project, in place", [&] {
        return projector.project(in_place.positions(),
                                 ScreenPoints::packed(in_place.floats.data(), r.count));
    });
    r.hash(in_place.floats);
}

const Family family("project", calls);

} // namespace
} // namespace frusta::test
