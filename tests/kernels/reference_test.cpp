// Every described call gives the reference's bits on every backend, between guard pages.
#include "calls/arguments.hpp"
#include "support/backends.hpp"

#include <algorithm>
#include <numeric>

namespace frusta::test {
namespace {

/// Plays each count at each placement in memory. The variants take turns.
void compare_with_reference(const Description& description) {
    const std::vector<Options> backends = every_backend();
    const std::vector<std::string> variants = description.variants();
    const auto compare = [&](std::size_t count, std::size_t placement) {
        Random random(count * 100 + placement);
        const Choices choices(Leaning::random, random.bits());
        const std::string& variant = variants[random.below(variants.size())];
        const Streaming streaming = random.one_in(3) ? Streaming::always : Streaming::automatic;
        const auto play = [&](Backend backend, Arithmetic arithmetic) {
            const Options options = {backend, arithmetic, streaming};
            INFO(variant, ", count ", count, ", placement ", placement, ", ", describe(options));
            return description.play(variant, choices, {options, count, placement, true});
        };
        for (const Arithmetic arithmetic : {Arithmetic::unfused, Arithmetic::fused}) {
            const Transcript expected = play(Backend::scalar, arithmetic);
            for (const Options& options : backends) {
                if (options.backend != Backend::scalar && options.arithmetic == arithmetic) {
                    const std::string call =
                        difference(play(options.backend, arithmetic), expected);
                    REQUIRE_MESSAGE(call.empty(), call, " differs in ", variant, ", count ", count,
                                    ", placement ", placement, ", ", describe(options));
                }
            }
        }
    };
    std::vector<std::size_t> counts(71);
    std::iota(counts.begin(), counts.end(), std::size_t{0});
    counts.insert(counts.end(), {255, 256, 257, 1031, 4099});
    for (const std::size_t count : std::span(counts).first(counts.size() - (is_quick() ? 1 : 0))) {
        for (std::size_t placement = 0; placement <= Setting::at_the_end; ++placement) {
            // A quick run gives each count one placement, and most of them the end. Long runs start
            // and end as short ones do, so they get a few.
            const std::size_t quick = count % 3 == 0 ? count % 16 : Setting::at_the_end;
            if (is_quick() ? placement == quick : count < 1000 || placement % 5 == 1) {
                compare(count, placement);
            }
        }
    }
}

TEST_CASE("every call equals the reference") {
    REQUIRE(!Descriptions::all().empty());
    for (const Description& description : Descriptions::all()) {
        if (description.large_count != 0) {
            SUBCASE(description.names) {
                compare_with_reference(description);
            }
        }
    }
}

// The kernel of world_spheres fills plain arrays itself, and leaves any other layout to the write
// kernel.
TEST_CASE("the write kernel puts in any layout what a call puts in arrays") {
    const auto write = [](Trial& t) {
        const std::size_t n = t.count;
        const Objects objects(Spheres{planar(t, n), any_floats(t, n)}, any_models(t, n));
        const std::span<float> arrays[] = {t.array<float>(n), t.array<float>(n), t.array<float>(n),
                                           t.array<float>(n)};
        SERIAL(world_spheres(objects, {{arrays[0], arrays[1], arrays[2]}, arrays[3]}, t.options));
        const ClipPoints out = float_outputs(t, n, t.flip());
        SERIAL(world_spheres(objects, {{out.x, out.y, out.z}, out.w}, t.options));
        const Strided<float> views[] = {out.x, out.y, out.z, out.w};
        for (std::size_t k = 0; k < 4; ++k) {
            for (std::size_t i = 0; i < views[k].size(); ++i) {
                t.require(canonical_bits(at(views[k], i)) == canonical_bits(arrays[k][i]),
                          "the layout changes no bit");
            }
        }
    };
    compare_with_reference({"write", write});
}

TEST_CASE("a bad index is found wherever it lies") {
    const auto bad_index = [](Trial& t) {
        const std::size_t n = t.count + 1;
        const Positions all = planar(t, 9);
        const Projector projector = simple_camera().projector(t.options);
        const auto try_with = [&]<class Index>(Format of_its_size, Index bad) {
            auto* const indices = t.input(n, of_its_size, 1).at<Index>();
            std::fill_n(indices, n, Index{0});
            indices[t.below(n)] = bad;
            t.require(projector.project(all.subset({indices, n}), {}).error() ==
                          Error::index_out_of_range,
                      "a bad index is refused");
        };
        try_with(Format::uint16, t.pick<std::uint16_t>({9, 0x8000, 0xFFFF}));
        try_with(Format::float32, t.pick<std::uint32_t>({9, 0x10000, 0x80000000, 0xFFFFFFFF}));
    };
    compare_with_reference({"bad_index", bad_index});
}

} // namespace
} // namespace frusta::test
