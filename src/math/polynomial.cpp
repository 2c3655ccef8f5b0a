#include "math/polynomial.hpp"

#include <algorithm>

namespace frusta::detail {

double Polynomial::operator()(double x) const {
    double sum = 0;
    for (std::size_t i = size; i-- > 0;) {
        sum = sum * x + terms[i];
    }
    return sum;
}

Polynomial Polynomial::derivative() const {
    Polynomial slope;
    for (std::size_t i = 1; i < size; ++i) {
        slope.terms[i - 1] = static_cast<double>(i) * terms[i];
    }
    return slope;
}

// A polynomial is monotonic between the roots of its derivative, so each of those stretches holds
// at most one root, which bisection finds. No root is missed, however close it is to the next.
PolynomialRoots sign_changes(const Polynomial& polynomial, double end) {
    PolynomialRoots roots;
    if (std::all_of(polynomial.terms.begin() + 1, polynomial.terms.end(),
                    [](double term) { return term == 0; })) {
        return roots;
    }
    const PolynomialRoots turns = sign_changes(polynomial.derivative(), end);
    for (std::size_t i = 0; i <= turns.count; ++i) {
        double low = i == 0 ? 0 : turns.values[i - 1];
        double high = i == turns.count ? end : turns.values[i];
        const bool starts_positive = polynomial(low) > 0;
        if (starts_positive == (polynomial(high) > 0)) {
            continue;
        }
        constexpr int halvings = 72;
        for (int step = 0; step < halvings; ++step) {
            const double middle = (low + high) / 2;
            ((polynomial(middle) > 0) == starts_positive ? low : high) = middle;
        }
        roots.values[roots.count++] = low;
    }
    return roots;
}

} // namespace frusta::detail
