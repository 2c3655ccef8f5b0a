// frusta returns its errors; the demo throws them, and main() prints them.
#pragma once

#include <frusta/result.hpp>

#include <stdexcept>

namespace demo {

template <class T>
T checked(frusta::Result<T>&& result) {
    if (!result) {
        throw std::runtime_error(frusta::message(result.error()));
    }
    return std::move(result).value();
}

} // namespace demo
