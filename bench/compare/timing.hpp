// Checks contenders, then times them against each other.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// A ratio is the fastest `rival`'s time over a `subject`'s. An `aside` is only shown.
enum class Role { subject, rival, aside };

struct Contender {
    std::string name;
    Role role = Role::subject;
    std::size_t elements = 0;                     ///< In one call.
    std::function<void(std::size_t)> repeat = {}; ///< Makes that many calls.
    std::function<void()> check = {};     ///< Makes one, and throws if its results are wrong.
    std::function<void()> settle = [] {}; ///< Runs, untimed, before each sample.
};

/// The loop is instantiated here so that a small call does not pay for std::function.
template <class Call>
std::function<void(std::size_t)> repeated(const Call& call) {
    return [call](std::size_t times) {
        for (std::size_t i = 0; i < times; ++i) {
            static_cast<void>(call());
        }
    };
}

struct Timing {
    std::string name;
    Role role = Role::subject;
    double nanoseconds = 0; ///< For each element: the median.
};

/// Throws std::runtime_error, naming the contender, at the first wrong result.
void check_all(const std::vector<Contender>& contenders);

/// The contenders take turns, so that a change in the machine's speed touches them all.
std::vector<Timing> time_all(const std::vector<Contender>& contenders);

} // namespace bench
