// A borrowed array whose elements may lie any number of bytes apart.
#pragma once

#include <frusta/detail/views.hpp>
#include <frusta/error.hpp>

#include <span>

namespace frusta {

/// An output, or with a const T an input. The gaps between outputs are never written.
template <class T>
class Strided {
public:
    /// An output that is not wanted. A view of an empty range is not the same: it is an output
    /// with room for nothing.
    constexpr Strided() noexcept = default;

    /// Borrows `count` elements. The stride is at least the size of one.
    constexpr Strided(T* first, std::size_t count, std::size_t stride_bytes = sizeof(T)) noexcept
        : first_(first), count_(count), stride_(stride_bytes), wanted_(true) {}

    /// From a vector, an array or a span; not from a temporary that owns its elements.
    template <detail::RangeOf<T> Range>
    requires detail::Lends<Range>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint excludes Strided
    constexpr Strided(Range&& range) noexcept : Strided(std::data(range), std::size(range)) {}

    /// One call's output as the next one's input.
    template <class Mutable>
    requires std::is_same_v<const Mutable, T>
    constexpr Strided(const Strided<Mutable>& other) noexcept
        : first_(other.data()), count_(other.size()), stride_(other.stride_bytes()),
          wanted_(other.wanted()), fault_(other.fault()) {}

    /// The first element.
    constexpr T* data() const noexcept { return first_; }
    /// In elements.
    constexpr std::size_t size() const noexcept { return count_; }
    /// From the start of one element to that of the next.
    constexpr std::size_t stride_bytes() const noexcept { return stride_; }
    /// False only for a default-constructed view.
    constexpr bool wanted() const noexcept { return wanted_; }

    /// The error that any call given this view returns, because of how the view was made.
    constexpr Error fault() const noexcept { return fault_; }

    /// A range past the end gives a view that calls refuse with `Error::slice_out_of_range`.
    Strided slice(std::size_t first, std::size_t count) const noexcept {
        if (!wanted_ || fault_ != Error::none) {
            return *this;
        }
        if (!detail::slice_fits(first, count, count_)) {
            Strided refused(nullptr, 0, 0);
            refused.fault_ = Error::slice_out_of_range;
            return refused;
        }
        return {detail::advance(first_, first * stride_), count, stride_};
    }

private:
    T* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
    bool wanted_ = false;
    Error fault_ = Error::none;
};

} // namespace frusta
