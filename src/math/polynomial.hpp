// Small polynomials in double, and their real roots.
#pragma once

#include <array>
#include <cstddef>

namespace frusta::detail {

struct Polynomial {
    static constexpr std::size_t size = 8;
    std::array<double, size> terms = {}; ///< The constant first.

    double operator()(double x) const;
    Polynomial derivative() const;
};

/// In ascending order.
struct PolynomialRoots {
    std::array<double, Polynomial::size> values = {};
    std::size_t count = 0;

    const double* begin() const { return values.data(); }
    const double* end() const { return values.data() + count; }
};

/// Where the polynomial changes sign between 0 and `end`. Each value lies just before its change.
PolynomialRoots sign_changes(const Polynomial& polynomial, double end);

} // namespace frusta::detail
