// Baking: what it keeps, how tight its blocks are, and the memory that it takes.
#include "support/arena.hpp"
#include "support/point_clouds.hpp"

#include <cmath>
#include <cstring>

namespace frusta::test {
namespace {

/// The points in the order of their indices, as bits.
std::vector<std::array<std::uint32_t, 5>> bits_by_index(const PointList& points) {
    std::vector<std::array<std::uint32_t, 5>> rows;
    rows.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        rows.push_back({points.index[i], canonical_bits(points.x[i]), canonical_bits(points.y[i]),
                        canonical_bits(points.depth[i]), canonical_bits(points.inv_w[i])});
    }
    std::ranges::sort(rows);
    return rows;
}

void check_same_when_baked(Random& random, const Positions& positions, const Vec3& origin) {
    const BakedStore baked = BakedStore::create(positions, {}).value();
    REQUIRE(baked.size() == positions.size());
    on_every_backend([&](const Options& options) {
        Camera camera = random_camera(random);
        const double size = random.pick({0.3, 1.0}); // A smaller cloud has blocks wholly inside.
        camera.matrix = camera.matrix * scaling({size, size, size}) *
                        translation({-origin.x, -origin.y, -origin.z});
        const PointList plain(camera.projector(options), positions);
        REQUIRE(plain.size() > 0);
        CHECK(bits_by_index(PointList(camera.projector(options), baked)) == bits_by_index(plain));
    });
}

TEST_CASE("doubles keep their bits, however far from the origin") {
    Random random(151);
    const Cloud cloud = awkward_cloud(random, 40000);
    for (const Vec3& origin : {Vec3{}, Vec3{623456.789, 5.4e6, 300}, Vec3{1e14, -3e13, 0}}) {
        std::vector<double> doubles = doubles_around(origin, cloud);
        doubles[30] = 1e308;
        doubles[33] = -1e308;
        check_same_when_baked(random, Positions::packed_doubles(doubles.data(), 40000), origin);
    }
}

TEST_CASE("survey records keep their bits") {
    Random random(152);
    constexpr std::size_t count = 20000;
    constexpr std::size_t record = 21;
    std::vector<std::byte> records(count * record);
    for (std::size_t i = 0; i < 3 * count; ++i) {
        const auto millimetres = static_cast<std::int32_t>(123448789 + random.below(16000));
        std::memcpy(&records[i / 3 * record + i % 3 * 4], &millimetres, 4);
    }
    const SurveyScale scale = {{0.001, 0.001, 0.001}, {500000, 5e6, 0}};
    check_same_when_baked(random, Positions::survey(records.data(), count, record, scale),
                          {623456.789, 5123456.789, 123456.789});
}

TEST_CASE("clouds of one place, one line or every magnitude bake") {
    Random random(153);
    const auto check_shape = [&](auto point_at) {
        Cloud cloud;
        for (std::size_t i = 0; i < 40000; ++i) {
            cloud.add(point_at());
        }
        const Projector projector = simple_camera().projector();
        const PointList plain(projector, cloud.positions());
        REQUIRE(plain.size() > 0);
        CHECK(bits_by_index(PointList(projector, *BakedStore::create(cloud.positions()))) ==
              bits_by_index(plain));
    };
    const auto any_size = [&] {
        return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(277)) - 149);
    };
    check_shape([] { return Vec3{1, 1, 2}; });
    check_shape([&] { return Vec3{0, 0, random.pick({2.0, 2.0, 2.0, -2.0})}; });
    check_shape([&] { return Vec3{random.between(-9, 9), 0, 3}; });
    check_shape([&] { return Vec3{any_size(), 0, 2}; });
    check_shape([&] { return Vec3{any_size(), any_size(), any_size()}; });
}

TEST_CASE("threads and backends bake the same store") {
    Random random(154);
    const Cloud cloud = awkward_cloud(random, 150000);
    const Projector projector = simple_camera().projector();
    const auto order_with = [&](const Options& options) {
        return PointList(projector, *BakedStore::create(cloud.positions(), {}, options)).index;
    };
    const std::vector<std::uint32_t> alone = order_with({Backend::scalar});
    CHECK(order_with({.parallel = dealing_threads(2)}) == alone);
    CHECK(order_with({.parallel = dealing_threads(0)}) == alone);
}

/// The share of the points whose block is wider than `width` on some axis.
double share_in_wide_blocks(const BakedStore& baked, float width) {
    const detail::Columns& blocks = baked.internal_cloud().blocks;
    std::size_t wide = 0;
    for (std::size_t block = 0, first = 0; block < blocks.size(); ++block) {
        const auto extent = [&](std::size_t axis) {
            return blocks.column<float>(3 + axis)[block] - blocks.column<float>(axis)[block];
        };
        const std::size_t end = blocks.column<std::uint32_t>(6)[block];
        wide += std::max({extent(0), extent(1), extent(2)}) > width ? end - first : 0;
        first = end;
    }
    return static_cast<double>(wide) / static_cast<double>(baked.size());
}

TEST_CASE("blocks stay tight in an uneven cloud with far outliers") {
    Random random(155);
    // Two squares, 1 and 0.001 wide, with 50,000 points each: 1024 of them span a seventh.
    Cloud cloud;
    for (std::size_t i = 0; i < 101000; ++i) {
        const Vec3 unit = {random.between(0, 1), random.between(0, 1), random.between(-1, 1)};
        const double size = i % 101 == 0 ? std::pow(10, random.between(1, 30)) : 1;
        cloud.add(i % 101 < 51 ? Vec3{size * unit.x + 2, size * unit.y, (size - 1) * unit.z}
                               : Vec3{unit.x / 1000, unit.y / 1000, 0});
    }
    const std::vector<double> doubles = doubles_around({5e5, 5e6, 0}, cloud);
    for (const Positions& positions :
         {cloud.positions(), Positions::packed_doubles(doubles.data(), cloud.size())}) {
        const BakedStore baked = BakedStore::create(positions).value();
        CHECK(share_in_wide_blocks(baked, 0.3F) < 0.03);
        CHECK(share_in_wide_blocks(baked, 0.0003F) < 0.53);
        CHECK(baked.internal_cloud().blocks.size() < cloud.size() / 200);
    }
}

TEST_CASE("whichever allocation fails, baking says so and keeps nothing") {
    Random random(156);
    const Cloud cloud = random_cloud(random, 3000);
    Arena counting;
    BakedStore::create(cloud.positions(), counting.allocator()).value();
    REQUIRE(counting.requests > 3);
    for (std::size_t request = 0; request < counting.requests; ++request) {
        Arena arena;
        arena.refused = request;
        CHECK(BakedStore::create(cloud.positions(), arena.allocator()).error() ==
              Error::out_of_memory);
        CHECK(arena.in_use == 0);
    }
}

TEST_CASE("baking a large cloud takes no more than the manual says") {
    Random random(157);
    const Cloud cloud = random_cloud(random, 600000);
    auto in_turn = [](std::size_t count, auto body) {
        while (count != 0) {
            body(--count);
        }
    };
    for (const std::size_t workers : {1U, 4U}) {
        Arena arena;
        const Options options = {.parallel = ParallelFor::from(in_turn, workers)};
        BakedStore baked =
            BakedStore::create(cloud.positions(), arena.allocator(), options).value();
        CHECK(arena.in_use < cloud.size() * 65 / 4);
        CHECK(arena.peak < cloud.size() * 19 + (workers << 20));
        baked = {};
        CHECK(arena.in_use == 0);
    }
}

TEST_CASE("baking ends even if the points stop being finite meanwhile") {
    Random random(158);
    Cloud cloud = random_cloud(random, 20000);
    auto spoiling = [&](std::size_t count, auto body) {
        while (count != 0) {
            body(--count);
        }
        cloud.floats[30] = std::numeric_limits<float>::infinity();
        cloud.floats[61] = std::numeric_limits<float>::quiet_NaN();
    };
    const Options options = {.parallel = ParallelFor::from(spoiling, 2)};
    CHECK(BakedStore::create(cloud.positions(), {}, options).value().size() == cloud.size());
}

} // namespace
} // namespace frusta::test
