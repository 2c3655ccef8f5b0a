#include "support/arena.hpp"
#include "support/scenes.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

std::vector<float> copy_of(std::span<const float> span) {
    return {span.begin(), span.end()};
}

TEST_CASE("stores are aligned and zeroed, at every size") {
    for (const std::size_t count : {1U, 17U, 512U, 1024U, 200000U}) {
        const ScreenStore screen = ScreenStore::create(count).value();
        const VertexStore store = VertexStore::create(count).value();
        for (const auto plane : {store.x(), store.z(), screen.x(), screen.y(), screen.inv_w()}) {
            CHECK(plane.size() == count);
            CHECK(reinterpret_cast<std::uintptr_t>(plane.data()) % 64 == 0);
            CHECK(plane.back() == 0);
        }
        CHECK(screen.flags().back() == 0);
    }
}

TEST_CASE("resizing keeps what remains and zeroes the rest") {
    Arena arena;
    const Cloud cloud = cloud_of({{1, 2, 3}, {4, 5, 6}});
    VertexStore store = VertexStore::create(cloud.positions(), arena.allocator()).value();
    store.resize(1).value();
    store.resize(2).value();
    CHECK(copy_of(store.y()) == std::vector<float>{2, 0});
    store.resize(3).value();
    CHECK(copy_of(store.z()) == std::vector<float>{3, 0, 0});

    ScreenStore screen = ScreenStore::create(1, arena.allocator()).value();
    screen.flags()[0] = 9;
    screen.resize(5000).value();
    CHECK(screen.flags()[0] == 9);
    CHECK(screen.flags()[4999] == 0);
}

TEST_CASE("a store is updated whole or by range") {
    VertexStore store = VertexStore::create(3).value();
    const Cloud cloud = cloud_of({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    const double distant[] = {1e9 + 0.25, 0, 0};
    store.update(cloud.positions()).value();
    store.update(1, cloud.positions().slice(0, 1)).value();
    store.update_relative(2, Positions::packed_doubles(distant, 1), {1e9, 0, 0}).value();
    CHECK(store.update(cloud.positions().slice(0, 2)).error() == Error::count_mismatch);
    CHECK(store.update(1, cloud.positions()).error() == Error::slice_out_of_range);
    CHECK(store.update_relative(0, cloud.positions(), {}).error() == Error::unsupported_format);
    CHECK(copy_of(store.x()) == std::vector<float>{1, 1, 0.25f});

    store.update(Positions::planar(store.y(), store.x(), store.z())).value();
    CHECK(copy_of(store.y()) == std::vector<float>{1, 1, 0.25f});
    CHECK(copy_of(store.x()) == std::vector<float>{2, 2, 0});
}

TEST_CASE("a store may be updated from a view of itself") {
    constexpr std::uint32_t count = 100;
    VertexStore store = VertexStore::create(count).value();
    std::vector<std::uint32_t> reversed(count);
    std::vector<float> expected(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        reversed[i] = count - 1 - i;
        expected[reversed[i]] = store.z()[i] = static_cast<float>(i);
    }
    store.update(store.subset(reversed)).value();
    CHECK(copy_of(store.z()) == expected);

    store.update(1, store.slice(0, count - 1)).value();
    expected.insert(expected.begin(), count - 1);
    expected.pop_back();
    CHECK(copy_of(store.z()) == expected);
}

TEST_CASE("memory goes back to the allocator that it came from") {
    Arena first;
    Arena second;
    {
        VertexStore a = VertexStore::create(10, first.allocator()).value();
        a = VertexStore::create(20, second.allocator()).value();
        CHECK(first.in_use == 0);
        a.resize(1000).value();
        CHECK(second.in_use >= 12000);
    }
    CHECK(second.in_use == 0);
}

TEST_CASE("a failed allocation is an error, and changes nothing") {
    Arena arena;
    arena.successes_left = 1;
    VertexStore store =
        VertexStore::create(cloud_of({{1, 2, 3}}).positions(), arena.allocator()).value();
    CHECK(store.resize(1000).error() == Error::out_of_memory);
    CHECK(store.resize(SIZE_MAX / 4).error() == Error::size_overflow);
    CHECK(copy_of(store.y()) == std::vector<float>{2});
    CHECK(ScreenStore::create(1, arena.allocator()).error() == Error::out_of_memory);
    CHECK(ScreenStore::create(1, {.allocate = Arena::allocate}).error() ==
          Error::incomplete_allocator);
}

TEST_CASE("baking takes at most three times the points' memory") {
    Random random(24);
    const Cloud cloud = random_cloud(random, 20000);
    Arena arena;
    const BakedStore baked = BakedStore::create(cloud.positions(), arena.allocator()).value();
    CHECK(arena.peak <= 3 * cloud.floats.size() * sizeof(float));
}

TEST_CASE_TEMPLATE("appending moves a store only now and then", Store, VertexStore, ScreenStore) {
    Arena arena;
    Store store = Store::create(0, arena.allocator()).value();
    for (std::size_t step = 1; step <= 1000; ++step) {
        store.resize(100 * step).value();
        store.y()[100 * step - 1] = static_cast<float>(step);
    }
    CHECK(SIZE_MAX - arena.successes_left <= 20);
    CHECK(store.y()[99] == 1);
    CHECK(store.y()[99998] == 0);
}

TEST_CASE_TEMPLATE("reserved room is used without moving", Store, VertexStore, ScreenStore) {
    Arena arena;
    Store store = Store::create(1, arena.allocator()).value();
    store.y()[0] = 7;
    store.reserve(5000).value();
    CHECK(store.size() == 1);
    const float* const first = store.y().data();

    arena.successes_left = 0;
    store.reserve(10).value();
    store.resize(5000).value();
    CHECK(store.reserve(5001).error() == Error::out_of_memory);
    CHECK(store.reserve(SIZE_MAX).error() == Error::size_overflow);
    CHECK(store.capacity() == 5000);
    CHECK(store.y().data() == first);
    CHECK(store.y()[0] == 7);
    CHECK(store.y()[4999] == 0);
}

TEST_CASE("a store that cannot double grows by what is asked") {
    Arena arena;
    VertexStore store = VertexStore::create(100000, arena.allocator()).value();
    arena.largest_block = arena.in_use * 3 / 2;
    CHECK(store.resize(110000).has_value());
    CHECK(store.capacity() == 110000);
}

} // namespace
} // namespace frusta::test
