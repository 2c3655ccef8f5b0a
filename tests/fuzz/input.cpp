#include "input.hpp"

#include <frusta/lenses.hpp>
#include <frusta/look_at.hpp>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <limits>

namespace frusta::fuzz {

void require(bool holds, const char* guarantee) {
    if (!holds) {
        std::fprintf(stderr, "broken guarantee: %s\n", guarantee);
        std::abort();
    }
}

double awkward_number(std::size_t choice) {
    using Limits = std::numeric_limits<double>;
    constexpr double magnitudes[] = {0,
                                     1,
                                     0x1p-1074,
                                     0x1p-600,
                                     0x1p-149,
                                     0x1p-126,
                                     0x1p-60,
                                     0x1p-24,
                                     0x1p24,
                                     0x1p31,
                                     0x1p60,
                                     0x1p126,
                                     0x1.fffffep127,
                                     0x1p600,
                                     Limits::max(),
                                     Limits::infinity(),
                                     Limits::quiet_NaN()};
    const double magnitude = magnitudes[choice / 2 % std::size(magnitudes)];
    return choice % 2 == 0 ? magnitude : -magnitude;
}

double Input::number() {
    const std::uint8_t kind = byte();
    if (kind < 200) {
        return static_cast<std::int8_t>(byte()) / 16.0;
    }
    if (kind < 230) {
        return awkward_number(byte());
    }
    std::uint64_t bits = 0;
    for (int i = 0; i < 8; ++i) {
        bits = bits << 8 | byte();
    }
    return kind < 245 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                      : std::bit_cast<double>(bits);
}

double Input::number_or(double usual) {
    return byte() < 192 ? usual : number();
}

Vec3 Input::vec3() {
    return {number(), number(), number()};
}

Conventions Input::conventions() {
    return {enumerator<Handedness>(2), enumerator<DepthRange>(2), flip(), enumerator<YDirection>(2),
            enumerator<YDirection>(2)};
}

Viewport Input::viewport() {
    return {number_or(0), number_or(0), number_or(640), number_or(480), number_or(0), number_or(1)};
}

Mat4 Input::matrix(const Conventions& conventions) {
    Mat4 matrix = Mat4::identity();
    const auto apply = [&](const Result<Mat4>& factor) {
        matrix = factor ? matrix * *factor : matrix;
    };
    const std::size_t lens = below(3);
    if (lens == 0) {
        apply(
            perspective({number_or(1.5), number_or(1), number_or(0.5), number_or(6)}, conventions));
    } else if (lens == 1) {
        apply(orthographic({number_or(8), number_or(8), number_or(-4), number_or(4)}, conventions));
    }
    if (flip()) {
        const Vec3 eye = vec3();
        apply(look_at(eye, {0, 0, 1}, {0, 1, 0}, conventions));
    }
    for (std::size_t changes = flip() ? below(17) : 0; changes > 0; --changes) {
        const std::size_t at = below(16);
        matrix(at % 4, at / 4) = number();
    }
    return matrix;
}

} // namespace frusta::fuzz
