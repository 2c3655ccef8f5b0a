// Plays one described call twice from the same bytes, on a SIMD backend and on the reference.
// Errors, counts and outputs must agree bit for bit.
#include "calls/trial.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace {

using namespace frusta;

void play_twice(std::span<const std::uint8_t> bytes) {
    test::Choices choices(bytes);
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
}

/// Coverage differs between CPUs, and so would the inputs that follow it. These are the same
/// everywhere. Zeros make the plainest choices, so a share of them gets past a call's checks.
void play_seeded(std::size_t inputs) {
    test::Random random(1);
    for (std::size_t i = 0; i < inputs; ++i) {
        constexpr std::size_t choosing_the_call = 6;
        const std::size_t zeros_in_eight = random.below(8);
        std::vector<std::uint8_t> bytes(choosing_the_call + random.below(512));
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            const bool zero = at >= choosing_the_call && random.below(8) < zeros_in_eight;
            bytes[at] = static_cast<std::uint8_t>(zero ? 0 : random.bits());
        }
        play_twice(bytes);
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    if (*count == 3 && std::string_view((*arguments)[1]) == "--seeded") {
        play_seeded(std::stoul((*arguments)[2]));
        std::exit(0); // NOLINT(concurrency-mt-unsafe)
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    play_twice({bytes, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
