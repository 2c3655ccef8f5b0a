// The backends that a test runs on.
#pragma once

#include <frusta/options.hpp>
#include <frusta/result.hpp>

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace frusta {

inline doctest::String toString(Error error) { // NOLINT(readability-identifier-naming): doctest's
    return message(error);
}

namespace test {

inline std::string environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

/// FRUSTA_TEST_QUICK cuts the repetitions, for emulators.
inline bool is_quick() {
    static const bool quick = !environment("FRUSTA_TEST_QUICK").empty();
    return quick;
}

inline std::size_t repetitions(std::size_t full) {
    return is_quick() ? (full + 15) / 16 : full;
}

inline bool offers_fused(Backend backend) {
    return backend != Backend::sse2 && backend != Backend::wasm;
}

/// Each available backend with each arithmetic that it has. FRUSTA_TEST_BACKEND keeps only one.
inline std::vector<Options> every_backend() {
    const std::string only = environment("FRUSTA_TEST_BACKEND");
    std::vector<Options> all;
    for (const Backend backend : available_backends()) {
        for (const Arithmetic arithmetic : {Arithmetic::unfused, Arithmetic::fused}) {
            const bool exists = offers_fused(backend) || arithmetic != Arithmetic::fused;
            if (exists && (only.empty() || only == name(backend))) {
                all.push_back({backend, arithmetic});
            }
        }
    }
    REQUIRE_MESSAGE(!all.empty(), "FRUSTA_TEST_BACKEND names no available backend");
    return all;
}

/// Within `tolerance` times one more than the value: a thousandth of a pixel at 800.
inline doctest::Approx close_to(double value, double tolerance = 1.25e-6) {
    return doctest::Approx(value).epsilon(tolerance);
}

inline std::string describe(const Options& options) {
    return std::string(name(options.backend)) + ", " + name(options.arithmetic);
}

/// Calls `body(options)` for each, naming it in any failure.
template <class Body>
void on_every_backend(Body body) {
    for (const Options& options : every_backend()) {
        INFO(describe(options));
        body(options);
    }
}

} // namespace test
} // namespace frusta
