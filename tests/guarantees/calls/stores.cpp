#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Cloud cloud = r.cloud();
    const std::vector<double> floats(cloud.floats.begin(), cloud.floats.end());
    const Positions doubles = Positions::packed_doubles(floats.data(), r.count);

    r.allocating("ScreenStore::create", [&] { return ScreenStore::create(r.count); });
    VertexStore store =
        r.allocating("VertexStore::create", [&] { return VertexStore::create(cloud.positions()); });
    r.serial("update", [&] { return store.update(cloud.positions()); });
    r.serial("update_relative", [&] { return store.update_relative(0, doubles, {1, 2, 3}); });
    r.hash(store.x());
    r.serial("resize, smaller", [&] { return store.resize(r.count - 1); });
    r.allocating("reserve", [&] { return store.reserve(r.count + 9); });
    r.serial("resize, within the capacity", [&] { return store.resize(r.count + 9); });
}

const Family family("stores", calls);

} // namespace
} // namespace frusta::test
