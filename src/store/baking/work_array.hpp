// Memory that baking needs only while it runs.
#pragma once

#include "base/checks.hpp"
#include "base/range.hpp"

#include <frusta/detail/columns.hpp>

namespace frusta::detail {

/// An array of plain values from the caller's allocator. They start unset.
template <class T>
class BakingArray {
public:
    explicit BakingArray(const Allocator& allocator) : bytes_(1, 0, allocator) {}

    Result<void> allocate(std::size_t count) {
        FRUSTA_CHECK(unless(count <= PTRDIFF_MAX / sizeof(T), Error::size_overflow));
        return bytes_.resize(divide_up(count * sizeof(T), sizeof(float)),
                             Columns::NewElements::unset);
    }

    T* data() const { return bytes_.column<T>(0).data(); }
    T& operator[](std::size_t i) const { return data()[i]; }

private:
    Columns bytes_;
};

} // namespace frusta::detail
