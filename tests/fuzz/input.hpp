// A fuzzer's bytes as arguments: mostly plausible, so that calls get past their checks.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>
#include <frusta/viewport.hpp>

#include <cstddef>
#include <cstdint>

namespace frusta::fuzz {

/// Aborts, naming the guarantee, unless it holds.
void require(bool holds, const char* guarantee);

/// Zeros, powers of two at the edges of float and double, infinities and NaN.
double awkward_number(std::size_t choice);

/// Once the bytes run out, it yields zeros.
class Input {
public:
    Input(const std::uint8_t* bytes, std::size_t size) : next_(bytes), end_(bytes + size) {}

    std::uint8_t byte() { return next_ == end_ ? 0 : *next_++; }
    std::size_t below(std::size_t limit) { return byte() % limit; }
    bool flip() { return below(2) == 1; }
    bool rarely() { return byte() >= 250; }

    /// One of the first `known` enumerators, or rarely a number that is none.
    template <class Enum>
    Enum enumerator(std::size_t known) {
        return static_cast<Enum>(rarely() ? byte() : below(known));
    }

    double number();
    /// Mostly `usual` itself.
    double number_or(double usual);
    Vec3 vec3();
    Conventions conventions();
    Viewport viewport();
    /// A camera, a lens, a model matrix or none of them.
    Mat4 matrix(const Conventions& conventions);

private:
    const std::uint8_t* next_;
    const std::uint8_t* end_;
};

} // namespace frusta::fuzz
