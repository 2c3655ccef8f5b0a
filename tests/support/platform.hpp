// What the tests use, and WebAssembly lacks.
#pragma once

#include <cfenv>
#include <thread>

namespace frusta::test {

#if defined(__EMSCRIPTEN__)

/// Does its work at once.
struct Thread {
    Thread() = default;
    template <class Work, class... Arguments>
    explicit Thread(Work work, Arguments... arguments) {
        work(arguments...);
    }
    void join() {}
};

constexpr int trapping_exceptions = 0;

#else

using Thread = std::thread;

/// The floating-point exceptions that programs commonly unmask.
constexpr int trapping_exceptions = FE_DIVBYZERO | FE_INVALID;

#endif

} // namespace frusta::test
