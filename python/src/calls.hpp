// What surrounds a call to the library: its errors, the GIL, and threads.
#pragma once

#include "module.hpp"

#include <frusta/options.hpp>
#include <frusta/result.hpp>

#include <exception>

namespace frusta::python {

/// Carries an error out to `raise_failure`. It can be thrown without the GIL.
struct Failure {
    Error error;
};

/// A translator for nanobind: turns a Failure into the Python exception that fits it.
void raise_failure(const std::exception_ptr& thrown, void* unused);

template <class T>
T checked(Result<T> result) {
    if (!result) {
        throw Failure{result.error()};
    }
    return std::move(result).value();
}

/// Lets other Python threads run while it lives.
class ReleasedGil {
public:
    ReleasedGil() : state_(PyEval_SaveThread()) {}
    ReleasedGil(const ReleasedGil&) = delete;
    ReleasedGil& operator=(const ReleasedGil&) = delete;
    ~ReleasedGil();

private:
    PyThreadState* state_;
};

inline constexpr nb::call_guard<ReleasedGil> without_gil = {};

inline constexpr std::size_t most_threads = 256;

/// `options`, on this many threads. The result borrows nothing, so a camera may keep it.
Options on_threads(std::size_t threads, Options options = {});

} // namespace frusta::python
