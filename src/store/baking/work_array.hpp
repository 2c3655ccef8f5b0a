// The arrays that baking allocates.
#pragma once

#include "base/checks.hpp"
#include "base/range.hpp"

#include <frusta/detail/columns.hpp>

namespace frusta::detail {

/// Makes room for `count` plain values in one column of words. They start unset.
template <class T>
Result<void> resize_for(Columns& words, std::size_t count) {
    FRUSTA_CHECK(unless(count <= PTRDIFF_MAX / sizeof(T), Error::size_overflow));
    return words.resize(divide_up(count * sizeof(T), sizeof(float)), Columns::NewElements::unset);
}

/// Such an array from the caller's allocator, which baking needs only while it runs.
template <class T>
class BakingArray {
public:
    explicit BakingArray(const Allocator& allocator) : bytes_(1, 0, allocator) {}

    Result<void> allocate(std::size_t count) { return resize_for<T>(bytes_, count); }

    T* data() const { return bytes_.column<T>(0).data(); }
    T& operator[](std::size_t i) const { return data()[i]; }

private:
    Columns bytes_;
};

} // namespace frusta::detail
