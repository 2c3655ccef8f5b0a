#include "calls/values.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace frusta::test {
namespace {

/// Fills `memory` with values of `format`, of which floats and doubles are `next()`.
template <class Next>
void generate(std::span<std::byte> memory, Format format, bool finite, Random& random, Next next) {
    const std::size_t size = bytes_of(format);
    for (std::size_t at = 0; at + size <= memory.size(); at += size) {
        const double wide = next();
        const auto narrow = static_cast<float>(wide);
        // Finite halves are kept below 16, and off zero.
        const std::uint64_t bits =
            format == Format::float16 && finite ? (random.bits() & 0x8FFF) + 0x3C00 : random.bits();
        const void* value = format == Format::float32 ? static_cast<const void*>(&narrow) : &bits;
        std::memcpy(&memory[at], format == Format::float64 ? &wide : value, size);
    }
}

/// Copying from these is far quicker than drawing each value, above all under an emulator.
const std::vector<std::byte>& pool(Format format, std::size_t special_share) {
    static std::vector<std::byte> pools[4][4];
    const auto kind = std::min<std::size_t>(static_cast<std::size_t>(format), 3);
    std::vector<std::byte>& values = pools[kind][special_share];
    if (values.empty()) {
        Random random(4 * kind + special_share);
        values.resize(std::size_t{64} << 10);
        generate(values, static_cast<Format>(kind), special_share == 0, random, [&] {
            const double wobble = kind != 1 || random.one_in(4) ? 1 : random.between(1, 1.0001);
            if (special_share > 1 && random.one_in(special_share == 2 ? 40 : 4)) {
                return random.special() * wobble;
            }
            const bool whole = special_share != 0 && random.one_in(4);
            return wobble *
                   (whole ? static_cast<double>(random.below(7)) - 2 : 8.0 * random.signed_unit());
        });
    }
    return values;
}

} // namespace

std::size_t bytes_of(Format format) {
    constexpr std::size_t sizes[] = {4, 8, 2, 1, 1, 2, 2, 1, 1, 2, 2};
    const auto index = static_cast<std::size_t>(format);
    return index < std::size(sizes) ? sizes[index] : 1;
}

void fill(std::span<std::byte> memory, Format format, std::size_t special_share, Choices& choices) {
    Random& random = choices.random;
    if (choices.hostile()) { // A few of the fuzzer's bytes stand for many values.
        const std::size_t awkward_in_256 = choices.flip() ? choices.below(256) : 0;
        const std::size_t steps = choices.flip() ? 8 : std::size_t{8} << 20;
        const double scale = choices.mostly(1);
        return generate(memory, format, false, random, [&] {
            const double part =
                static_cast<double>(random.below(steps + 1)) / static_cast<double>(steps);
            return random.below(256) < awkward_in_256 ? awkward_number(random.below(256))
                                                      : (8 * part - 4) * scale;
        });
    }
    constexpr std::size_t run = 2048;
    const std::vector<std::byte>& values = pool(format, special_share);
    for (std::size_t at = 0; at < memory.size(); at += run) {
        const std::size_t from = 8 * random.below((values.size() - run) / 8);
        std::memcpy(&memory[at], &values[from], std::min(run, memory.size() - at));
    }
}

} // namespace frusta::test
