// Calls a C++ function with arguments whose translation may have failed.
#pragma once

#include "c_api/translate.hpp"

#include <functional>
#include <type_traits>

namespace frusta::c_api {

template <class T>
Result<T> as_result(const T& value) noexcept {
    return value;
}

template <class T>
const Result<T>& as_result(const Result<T>& result) noexcept {
    return result;
}

/// What `function` returns, or the error of the first argument that is a failed Result.
template <class Function, class... Arguments>
auto attempt(Function function, const Arguments&... arguments) noexcept
    -> std::remove_cvref_t<decltype(as_result(std::invoke(function, *as_result(arguments)...)))> {
    FRUSTA_CHECK(Error::none, as_result(arguments)...);
    return std::invoke(function, *as_result(arguments)...);
}

/// For a function that returns `Result<void>`.
template <class Function, class... Arguments>
frusta_error call(Function function, const Arguments&... arguments) noexcept {
    return to_c(attempt(function, arguments...).error());
}

/// For a function that yields a value, which is written to `out` only on success.
template <class Out, class Function, class... Arguments>
frusta_error call_into(Out* out, Function function, const Arguments&... arguments) noexcept {
    if (out == nullptr) {
        return FRUSTA_ERROR_NULL_POINTER;
    }
    const auto result = attempt(function, arguments...);
    if (!result) {
        return to_c(result.error());
    }
    if constexpr (std::is_same_v<decltype(result), const Result<Out>>) {
        *out = *result;
    } else {
        *out = to_c(*result);
    }
    return FRUSTA_ERROR_NONE;
}

} // namespace frusta::c_api
