// Where a description's decisions come from: a leaning, a seed, or a fuzzer's bytes.
#pragma once

#include "support/random.hpp"

#include <frusta/vec3.hpp>

#include <span>

namespace frusta::test {

/// Alternatives are listed from the plainest, which is timed, to the one that takes most stack.
enum class Leaning { plainest, heaviest, random };

/// A copy makes the same choices again.
class Choices {
public:
    Choices(Leaning leaning, std::uint64_t seed) : random(seed), leaning_(leaning) {}
    /// Hostile choices, which calls may refuse. Once the bytes run out, they are the plainest.
    explicit Choices(std::span<const std::uint8_t> bytes) : hostile_(true), bytes_(bytes) {
        random = Random(byte());
    }

    /// For values in bulk, whatever the leaning.
    Random random{0};

    std::size_t below(std::size_t end);
    bool flip() { return below(2) == 1; }
    /// Never under the first two leanings.
    bool one_in(std::size_t n) { return leaning_ == Leaning::random && below(n) == n - 1; }

    /// Of enumerators, a hostile choice is rarely a number that is none.
    template <class T>
    T pick(std::initializer_list<T> alternatives) {
        if constexpr (std::is_enum_v<T>) {
            if (rarely()) {
                return static_cast<T>(100 + below(100));
            }
        }
        return alternatives.begin()[below(alternatives.size())];
    }

    // Unless the choices are hostile, these give false or their argument.
    bool hostile() const { return hostile_; }
    bool rarely();
    std::size_t about(std::size_t right) { return rarely() ? any_count() : right; }
    double any(double usual);
    Vec3 any(const Vec3& usual) { return {any(usual.x), any(usual.y), any(usual.z)}; }
    double mostly(double usual) { return hostile_ && byte() >= 192 ? any(usual) : usual; }

    std::size_t any_count() { return rarely() ? 5 * below(256) : below(70); }

protected:
    std::size_t rare_choices_ = 0;

private:
    std::uint8_t byte();

    Leaning leaning_ = Leaning::random;
    bool hostile_ = false;
    std::span<const std::uint8_t> bytes_;
};

/// Zeros, powers of two at the edges of float and double, infinities and NaN.
double awkward_number(std::size_t choice);

} // namespace frusta::test
