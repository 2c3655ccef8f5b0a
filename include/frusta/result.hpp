// A value or a named error, without exceptions.
#pragma once

#include <frusta/error.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace frusta {

namespace detail {
[[noreturn]] FRUSTA_API void abort_with(Error error) noexcept;

/// Stands in for std::optional around a small value, which GCC would not return in a register.
template <class T>
struct PlainSlot {
    T value = {};

    constexpr T& operator*() noexcept { return value; }
    constexpr const T& operator*() const noexcept { return value; }
};

template <class T>
using Slot = std::conditional_t<sizeof(T) <= sizeof(void*) && std::is_trivially_copyable_v<T> &&
                                    std::is_default_constructible_v<T>,
                                PlainSlot<T>, std::optional<T>>;

} // namespace detail

/// Asking a failed result for its value prints `message(error())` and aborts, in every build.
template <class T>
class [[nodiscard]] Result {
public:
    /// A success.
    constexpr Result(const T& value) : value_{value} {}
    constexpr Result(T&& value) noexcept : value_{std::move(value)} {}
    /// Makes a large value where it is to lie.
    template <class... Arguments>
    constexpr explicit Result(std::in_place_t, const Arguments&... arguments)
        : value_(std::in_place, arguments...) {}
    /// `error` is not `Error::none`.
    constexpr Result(Error error) noexcept : error_(error) {
        if (has_value()) {
            detail::abort_with(error);
        }
    }

    /// Whether the call succeeded.
    constexpr bool has_value() const noexcept { return error_ == Error::none; }
    constexpr explicit operator bool() const noexcept { return has_value(); }

    /// `Error::none` if there is a value.
    constexpr Error error() const noexcept { return error_; }

    /// The value. If there is none, this aborts.
    constexpr T& value() & { return *checked(*this); }
    constexpr const T& value() const& { return *checked(*this); }
    /// By value, so that a reference bound to it outlives the temporary.
    constexpr T value() && { return std::move(*checked(*this)); }
    constexpr T value() const&& { return *checked(*this); }

    /// The same as `value()`, and checked in the same way.
    constexpr T& operator*() & { return value(); }
    constexpr const T& operator*() const& { return value(); }
    constexpr T operator*() && { return std::move(value()); }
    constexpr T* operator->() { return &value(); }
    constexpr const T* operator->() const { return &value(); }

private:
    template <class Self>
    static constexpr auto& checked(Self& self) noexcept {
        if (!self.has_value()) {
            detail::abort_with(self.error_);
        }
        return self.value_;
    }

    detail::Slot<T> value_;
    Error error_ = Error::none;
};

/// The result of a call that has nothing to return.
template <>
class [[nodiscard]] Result<void> {
public:
    /// A success.
    constexpr Result() noexcept = default;
    /// `Error::none` is a success too.
    constexpr Result(Error error) noexcept : error_(error) {}

    /// Whether the call succeeded.
    constexpr bool has_value() const noexcept { return error_ == Error::none; }
    constexpr explicit operator bool() const noexcept { return has_value(); }
    /// `Error::none` after a success.
    constexpr Error error() const noexcept { return error_; }

    /// After a failure, prints `message(error())` and aborts.
    constexpr void value() const noexcept {
        if (!has_value()) {
            detail::abort_with(error_);
        }
    }

private:
    Error error_ = Error::none;
};

} // namespace frusta
