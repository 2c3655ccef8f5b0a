// Checks contenders, then times them against each other.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// A ratio is the fastest time in one of the other roles, over a subject's.
enum class Role {
    subject,
    rival,    ///< A candidate for the best code that does the job without frusta.
    usual,    ///< What most programs run.
    baseline, ///< Any other yardstick, such as the floor, or frusta on one thread.
    aside,    ///< Only shown.
};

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

/// The outputs that the contenders of one case share.
struct Outputs {
    std::size_t elements = 0;    ///< What a call's time is divided by.
    std::function<void()> spoil; ///< Overwrites them, so that none passes on another's work.
    std::function<void(std::size_t written)> judge; ///< Throws std::runtime_error if wrong.
};

/// `call` returns how many elements it wrote.
template <class Call>
Contender contender(const std::string& name, Role role, const Outputs& outputs, const Call& call) {
    Contender made = {name, role, outputs.elements, repeated(call)};
    made.check = [outputs, call] {
        outputs.spoil();
        outputs.judge(call());
    };
    return made;
}

struct Timing {
    std::string name;
    Role role = Role::subject;
    double nanoseconds = 0; ///< For each element: the median.
};

enum class Effort {
    check,  ///< No timing, and small sizes.
    glance, ///< A few very short samples, for a survey of many cases.
    quick,  ///< Short samples, of only the contenders that may decide a ratio.
    full,
};

/// Throws std::runtime_error, naming the contender, at the first wrong result. Otherwise the
/// contenders take turns, so that a change in the machine's speed touches them all.
std::vector<Timing> check_and_time(const std::vector<Contender>& contenders, Effort effort);

} // namespace bench
