// A borrowed index buffer.
#pragma once

#include <frusta/strided.hpp>

namespace frusta {

namespace detail {
template <class Range>
concept IndexRange = Lends<Range> &&
    (RangeOf<Range, const std::uint8_t> || RangeOf<Range, const std::uint16_t> ||
     RangeOf<Range, const std::uint32_t>);
} // namespace detail

/// Contiguous 8-, 16- or 32-bit indices. Every call checks them all before it writes anything.
class Indices {
public:
    /// No indices.
    constexpr Indices() noexcept = default;
    /// Borrows `count` indices.
    Indices(const std::uint8_t* first, std::size_t count) noexcept
        : bytes_(reinterpret_cast<const std::byte*>(first), count, sizeof(*first)) {}
    Indices(const std::uint16_t* first, std::size_t count) noexcept
        : bytes_(reinterpret_cast<const std::byte*>(first), count, sizeof(*first)) {}
    Indices(const std::uint32_t* first, std::size_t count) noexcept
        : bytes_(reinterpret_cast<const std::byte*>(first), count, sizeof(*first)) {}

    /// From a vector, an array or a span of any of these types; not from a temporary that owns its
    /// elements.
    template <detail::IndexRange Range>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint excludes Indices
    Indices(Range&& range) noexcept : Indices(std::data(range), std::size(range)) {}

    /// In indices, not in bytes.
    constexpr std::size_t size() const noexcept { return bytes_.size(); }

    /// A range of them, as `Strided::slice` takes it.
    Indices slice(std::size_t first, std::size_t count) const noexcept {
        Indices part;
        part.bytes_ = bytes_.slice(first, count);
        return part;
    }

    /// Not part of the API. The stride is the width of an index.
    constexpr const Strided<const std::byte>& internal_bytes() const noexcept { return bytes_; }

private:
    Strided<const std::byte> bytes_;
};

} // namespace frusta
