// frusta returns its errors; the demo throws them, and main() prints them.
#pragma once

#include <frusta/pieces.hpp>
#include <frusta/result.hpp>

#include <exception>
#include <stdexcept>

namespace demo {

template <class T>
T checked(frusta::Result<T>&& result) {
    if (!result) {
        throw std::runtime_error(frusta::message(result.error()));
    }
    return std::move(result).value();
}

/// Runs `call(receiver)`, and gives each of its pieces to `take(count)`. No exception may pass
/// through frusta, so one from `take` stops the call, and is thrown again after it.
template <class Call, class Take>
void for_each_piece(Call call, Take take) {
    std::exception_ptr failure;
    checked(call(frusta::PieceReceiver([&](std::size_t count) {
        try {
            take(count);
        } catch (...) {
            failure = std::current_exception();
        }
        return failure == nullptr;
    })));
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace demo
