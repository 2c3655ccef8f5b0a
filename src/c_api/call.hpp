// Calls a C++ function with arguments whose translation may have failed.
#pragma once

#include "c_api/translate.hpp"

#include <type_traits>

/// An overloaded function, and an overloaded member function, as values that can be passed.
#define FRUSTA_OVERLOADED(name) [](auto&... arguments) { return name(arguments...); }
#define FRUSTA_OVERLOADED_MEMBER(name) [](auto& self, auto&... rest) { return self.name(rest...); }

namespace frusta::c_api {

/// An argument that is passed by reference, since a Result cannot hold one.
template <class T>
struct Borrowed {
    T* object;
};

template <class T>
Error argument_error(const T& /*plain value*/) noexcept {
    return Error::none;
}

template <class T>
Error argument_error(const Result<T>& result) noexcept {
    return result.error();
}

template <class T>
const T& argument_value(const T& value) noexcept {
    return value; // NOLINT(bugprone-return-const-ref-from-parameter): used within the call
}

template <class T>
const T& argument_value(const Result<T>& result) noexcept {
    return *result;
}

template <class T>
T& argument_value(const Result<Borrowed<T>>& result) noexcept {
    return *result->object;
}

/// As std::invoke, whose header takes longer to compile than most files here.
template <class Function, class First, class... Rest>
auto invoke_with(Function function, First& first, Rest&... rest) noexcept {
    if constexpr (std::is_member_function_pointer_v<Function>) {
        return (first.*function)(rest...);
    } else {
        return function(first, rest...);
    }
}

template <class T>
struct AsResult {
    using Type = Result<T>;
};

template <class T>
struct AsResult<Result<T>> {
    using Type = Result<T>;
};

/// What `function` returns, or the error of the first argument that is a failed Result.
template <class Function, class... Arguments>
auto attempt(Function function, const Arguments&... arguments) noexcept ->
    typename AsResult<decltype(invoke_with(function, argument_value(arguments)...))>::Type {
    FRUSTA_CHECK(argument_error(arguments)...);
    return invoke_with(function, argument_value(arguments)...);
}

/// An aggregate of the arguments, or the error of the first that is a failed Result.
template <class Aggregate, class... Arguments>
Result<Aggregate> assemble(const Arguments&... arguments) noexcept {
    return attempt([](const auto&... members) { return Aggregate{members...}; }, arguments...);
}

/// For a function that returns `Result<void>`.
template <class Function, class... Arguments>
frusta_error call(Function function, const Arguments&... arguments) noexcept {
    return to_c(attempt(function, arguments...).error());
}

template <class Out>
Error check_destination(const Out* out) noexcept {
    if constexpr (requires { out->struct_size; }) {
        return check_sized(out);
    } else {
        return unless(out != nullptr, Error::null_pointer);
    }
}

template <class Value, class Out>
void deliver(const Value& value, Out* out) noexcept {
    if constexpr (std::is_same_v<Value, Out>) {
        *out = value;
    } else if constexpr (requires { std::size(value); }) {
        for (const auto& element : value) {
            deliver(element, out++);
        }
    } else {
        *out = to_c(value);
    }
}

/// For a function that yields a value or an array, which is written to `out` only on success.
template <class Out, class Function, class... Arguments>
frusta_error call_into(Out* out, Function function, const Arguments&... arguments) noexcept {
    if (const Error error = check_destination(out); error != Error::none) {
        return to_c(error);
    }
    const auto result = attempt(function, arguments...);
    if (result) {
        deliver(*result, out);
    }
    return to_c(result.error());
}

/// The same for a summary, which the caller need not want.
template <class... Arguments>
frusta_error call_into_summary(frusta_summary* summary, const Arguments&... arguments) noexcept {
    frusta_summary unwanted;
    return call_into(summary == nullptr ? &unwanted : summary, arguments...);
}

} // namespace frusta::c_api
