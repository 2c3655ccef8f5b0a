// The list of calls that the tests in this folder hold to guarantees 2 and 6: the same bits on any
// threads, no allocation, no change of floating-point mode, no trap, and a bounded stack.
//
// To add a family, write calls/FAMILY.cpp. CMake finds it, and nothing else names it:
//
//     void calls(Rehearsal& rehearsal) {
//         const Cloud cloud = rehearsal.cloud();       // Prepare buffers outside the calls.
//         std::vector<float> x(rehearsal.count);
//         const Thing thing = rehearsal.serial("Thing::create", [&] {
//             return Thing::create(rehearsal.camera.matrix, rehearsal.options);
//         });
//         rehearsal.hash(rehearsal.shared("Thing::apply", [&] { return thing.apply(...); }));
//         rehearsal.hash(x);                           // Only elements that have a meaning.
//     }
//     const Family family("things", calls);
//
// It runs many times, with every backend and several cameras, at counts from 1 to 70,001. Give it
// good input only, and one call for each path through the code. Each lambda holds the library's
// call and nothing else. `frusta_guarantees_tests -sc=things` runs one family.
#pragma once

#include "support/pinned_hash.hpp"
#include "support/scenes.hpp"

#include <functional>
#include <ranges>
#include <string>
#include <type_traits>

namespace frusta::test {

/// One call of the library, as a test sees it.
struct Call {
    enum class Kind { shared, serial, allocating };

    const char* name;
    Kind kind;
    std::function<void()> run;
};

/// Runs the call once, and checks what it did.
using Watcher = std::function<void(const Call&)>;

/// What a family is given for one run of its calls.
class Rehearsal {
public:
    /// Enough projected vertices for two tasks.
    static constexpr std::size_t large_count = 70001;

    const Options options;
    const Camera camera; ///< Sees a part of the cube from -8 to 8.
    const std::size_t count;
    Random random{26};

    Rehearsal(const Options& given, const Camera& view, std::size_t elements, Watcher watcher)
        : options(given), camera(view), count(elements), watcher_(std::move(watcher)) {}

    Projector projector() const { return camera.projector(options); }

    /// `count` points in that cube, the first of them in view.
    Cloud cloud();

    /// A call that must use the parallel-for at `large_count`. These three return what `call`
    /// returns, or the value in it if that is a Result.
    template <class Function>
    auto shared(const char* name, Function call) {
        return watched(name, Call::Kind::shared, call);
    }
    /// A call that may stay on the calling thread, such as a set-up or `_in_pieces` call.
    template <class Function>
    auto serial(const char* name, Function call) {
        return watched(name, Call::Kind::serial, call);
    }
    /// A call of a store that must allocate.
    template <class Function>
    auto allocating(const char* name, Function call) {
        return watched(name, Call::Kind::allocating, call);
    }

    /// Takes numbers, enumerations, summaries, screen stores, and ranges of those.
    template <class... Values>
    void hash(const Values&... values) {
        (hash_one(values), ...);
    }

    /// For each call, its name and a hash of what was added from its start to the next call's.
    const std::vector<std::pair<std::string, pinned::Hash>>& hashes() const { return hashes_; }

private:
    template <class Function>
    auto watched(const char* name, Call::Kind kind, Function& call) {
        hashes_.emplace_back(name, pinned::Hash());
        using Returned = decltype(call());
        if constexpr (std::is_void_v<Returned>) {
            watcher_({name, kind, call});
        } else {
            std::optional<Returned> result;
            watcher_({name, kind, [&] { result.emplace(call()); }});
            if constexpr (requires { result->error(); }) {
                require_success(name, result->error());
                return std::move(*result).value();
            } else {
                return Returned(std::move(*result));
            }
        }
    }

    template <class Value>
    void hash_one(const Value& value) {
        pinned::Hash& sum = hashes_.back().second;
        if constexpr (std::ranges::range<Value>) {
            for (const auto& element : value) {
                hash_one(element);
            }
        } else if constexpr (std::is_same_v<Value, ScreenStore>) {
            sum.add(value, value.size());
        } else if constexpr (std::is_same_v<Value, Summary>) {
            hash(value.any, value.all);
        } else if constexpr (std::is_same_v<Value, float>) {
            sum.add_float(value);
        } else if constexpr (std::is_same_v<Value, double>) {
            sum.add(std::bit_cast<std::uint64_t>(value));
        } else {
            sum.add(static_cast<std::uint64_t>(value));
        }
    }

    static void require_success(const char* name, Error error);

    Watcher watcher_;
    std::vector<std::pair<std::string, pinned::Hash>> hashes_;
};

/// The first `count` elements of a vector or span.
template <class Elements>
auto first_of(const Elements& elements, std::size_t count) {
    return std::span(elements).first(count);
}

/// A constant of this type puts its family on the list.
struct Family {
    using Calls = void (*)(Rehearsal&);

    Family(const char* family_name, Calls family_calls);

    const char* name;
    Calls calls;
};

} // namespace frusta::test
