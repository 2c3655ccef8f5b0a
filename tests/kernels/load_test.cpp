// The load stage, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("any positions, loaded") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Positions positions = trial.positions(n);
        const Points out = {trial.output<float>(n), trial.output<float>(n), trial.output<float>(n)};
        transform(Mat4::identity(), positions, out, trial.options).value();
    });
}

TEST_CASE("a bad index is found wherever it lies") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count + 1;
        const Positions all = trial.planar(9);
        const Projector projector = simple_camera().projector(trial.options);
        const auto try_with = [&]<class Index>(Index bad) {
            auto* indices =
                reinterpret_cast<Index*>(trial.input(n, sizeof bad, sizeof bad, sizeof bad));
            std::memset(indices, 0, n * sizeof bad);
            indices[trial.random.below(n)] = bad;
            REQUIRE(projector.project(all.subset({indices, n}), {}).error() ==
                    Error::index_out_of_range);
        };
        try_with(trial.random.pick<std::uint16_t>({9, 0x8000, 0xFFFF}));
        try_with(trial.random.pick<std::uint32_t>({9, 0x10000, 0x80000000, 0xFFFFFFFF}));
    });
}

} // namespace
} // namespace frusta::test
