// Plays one described call twice from the same bytes, on a SIMD backend and on the reference.
// Errors, counts and outputs must agree bit for bit.
#include "calls/trial.hpp"

#include <stdexcept>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace frusta;
    test::Choices choices({bytes, size});
    const std::vector<test::Description>& all = test::Descriptions::all();
    const test::Description& description = all[choices.below(all.size())];
    const std::vector<std::string> variants = description.variants();
    const std::string& variant = variants[choices.below(variants.size())];
    const std::span<const Backend> backends = available_backends();
    const Backend backend = backends[backends.size() - 1 - choices.below(backends.size())];
    const bool fused = choices.flip() && backend != Backend::sse2;
    const Arithmetic arithmetic = fused ? Arithmetic::fused : Arithmetic::unfused;
    const Streaming streaming = choices.flip() ? Streaming::always : Streaming::never;
    const std::size_t count = choices.any_count();

    // Each buffer is a heap block of exactly its size, so that AddressSanitizer sees any overrun.
    std::vector<std::vector<std::byte>> blocks;
    const auto play = [&](const Options& options) {
        const auto allocate = [&](std::size_t room, bool) {
            return blocks.emplace_back(room).data();
        };
        return description.play(
            variant, choices,
            {.options = options, .count = count, .special_values = true, .allocate = allocate});
    };
    const std::string call = test::difference(play({backend, arithmetic, streaming}),
                                              play({Backend::scalar, arithmetic}));
    if (!call.empty()) {
        throw std::logic_error(call + " differs from the reference in " + variant + ", " +
                               name(backend) + ", " + name(arithmetic));
    }
    return 0;
}
