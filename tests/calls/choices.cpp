#include "calls/choices.hpp"

#include "support/scenes.hpp"

namespace frusta::test {

double awkward_number(std::size_t choice) {
    constexpr double largest = std::numeric_limits<double>::max();
    constexpr double magnitudes[] = {0,        1,           0x1p-1074,      0x1p-600, 0x1p-149,
                                     0x1p-126, 0x1p-60,     0x1p-24,        0x1p24,   0x1p31,
                                     0x1p60,   0x1p126,     0x1.fffffep127, 0x1p600,  largest,
                                     infinity, not_a_number};
    const double magnitude = magnitudes[choice / 2 % std::size(magnitudes)];
    return choice % 2 == 0 ? magnitude : -magnitude;
}

std::uint8_t Choices::byte() {
    const std::uint8_t next = bytes_.empty() ? std::uint8_t{0} : bytes_.front();
    bytes_ = bytes_.subspan(bytes_.empty() ? 0 : 1);
    return next;
}

std::size_t Choices::below(std::size_t end) {
    if (leaning_ != Leaning::random) {
        return leaning_ == Leaning::plainest ? 0 : end - 1;
    }
    return hostile_ ? byte() % end : random.below(end);
}

bool Choices::rarely() {
    const bool now = hostile_ && byte() >= 252;
    rare_choices_ += now ? 1 : 0;
    return now;
}

double Choices::any(double usual) {
    const std::uint8_t kind = byte();
    if (kind < 32) {
        return usual;
    }
    if (kind < 230) {
        return kind < 200 ? static_cast<std::int8_t>(byte()) / 16.0 : awkward_number(byte());
    }
    std::uint64_t bits = 0;
    for (int i = 0; i < 8; ++i) {
        bits = bits << 8 | byte();
    }
    return kind < 245 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                      : std::bit_cast<double>(bits);
}

} // namespace frusta::test
