// The box around a batch of positions.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/bounds_of.hpp>

#include <cmath>

namespace frusta::test {
namespace {

using Ends = std::array<double, 6>;

Ends ends_of(const Positions& positions, const Options& options) {
    const auto [low, high] = bounds_of(positions, options).value();
    return {low.x, low.y, low.z, high.x, high.y, high.z};
}

TEST_CASE("the box around positions finds an extreme wherever it lies") {
    on_every_backend([](const Options& options) {
        Random random(35);
        for (const std::size_t place : {0U, 15U, 255U, 256U, 299U}) {
            Cloud cloud = random_cloud(random, 300);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                cloud.floats[3 * place + axis] = static_cast<float>(10 + axis);
                cloud.floats[3 * (299 - place) + axis] = -static_cast<float>(20 + axis);
            }
            CHECK(ends_of(cloud.positions(), options) == Ends{-20, -21, -22, 10, 11, 12});
        }
    });
}

TEST_CASE("positions that are not finite are left out, and none leave an empty box") {
    on_every_backend([](const Options& options) {
        const Cloud cloud = cloud_of({{not_a_number, 9, 9}, {-9, -infinity, 9}, {1, -0.0, 3}});
        const Ends empty = {infinity, infinity, infinity, -infinity, -infinity, -infinity};
        CHECK(ends_of(cloud.positions(), options) == Ends{1, 0, 3, 1, 0, 3});
        CHECK(!std::signbit(ends_of(cloud.positions(), options)[1]));
        CHECK(ends_of(cloud.positions().slice(0, 2), options) == empty);
        CHECK(ends_of({}, options) == empty);
    });
    CHECK(bounds_of(Positions::packed(nullptr, 1)).error() == Error::null_pointer);
}

TEST_CASE("the box around doubles is not rounded to floats") {
    on_every_backend([](const Options& options) {
        const double packed[] = {623456.789, 1e300, 0.1, 623456.788, 2, 0.2, 7, not_a_number, 7};
        const Positions positions = Positions::packed_doubles(packed, 3);
        CHECK(ends_of(positions, options) == Ends{623456.788, 2, 0.1, 623456.789, 1e300, 0.2});
        const std::uint16_t second[] = {1};
        CHECK(ends_of(positions.subset(second), options)[3] == 623456.788);
        const std::span all(packed);
        CHECK(ends_of(Positions::planar_doubles(all.first(2), all.subspan(2, 2), all.subspan(4, 2)),
                      options) == Ends{623456.789, 0.1, 0.2, 1e300, 623456.788, 2});
    });
}

} // namespace
} // namespace frusta::test
