// Each example checks its own result, so that it can run as a test.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>

inline void expect(bool holds, const char* claim) {
    if (!holds) {
        std::fprintf(stderr, "It is not so that %s.\n", claim);
        std::exit(EXIT_FAILURE);
    }
}

inline bool about(double value, double expected, double tolerance = 1e-3) {
    return std::abs(value - expected) <= tolerance;
}
