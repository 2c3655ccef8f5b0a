// Pieces in one pass, from kernels that cannot stop where the output is full.
//
// A step takes as many inputs as will probably fit, going by the step before. Near the end of a
// piece it writes to arrays on the stack, and its results are copied to this piece and the next.
#pragma once

#include "base/cache_line.hpp"
#include "exec/compaction.hpp"
#include "exec/outlet.hpp"

#include <frusta/strided.hpp>

#include <span>

namespace frusta::detail {

/// For jobs whose inputs each yield one result at most.
class Spill {
public:
    using Write = decltype(Compaction::write);

    /// `memory` starts a cache line. One result takes at most `bytes_each` in all its arrays, and
    /// at least 64 fit.
    Spill(std::span<std::byte> memory, std::size_t bytes_each)
        : unused_(memory.data()), size_(memory.size() / bytes_each / cache_line * cache_line) {}

    /// The array on the stack for one of the caller's. It is skipped if that is.
    template <class T>
    Strided<T> stand_in_for(const Strided<T>& out) {
        static_assert(sizeof(T) == 4 || sizeof(T) == 8);
        if (!out.wanted()) {
            return {};
        }
        T* const first = reinterpret_cast<T*>(unused_);
        arrays_[count_++] = {unused_, reinterpret_cast<std::byte*>(out.data()), out.stride_bytes(),
                             sizeof(T)};
        contiguous_ = contiguous_ && out.stride_bytes() == sizeof(T);
        unused_ += size_ * sizeof(T);
        return {first, size_};
    }

    /// As a `Pour`. `write` writes to the caller's arrays, and `spill` to those that stand in.
    void pour(Range inputs, Outlet& outlet, Write write, Write spill) const noexcept;

private:
    struct Array {
        const std::byte* from;
        std::byte* to;
        std::size_t stride;
        std::size_t bytes_each;
    };

    void copy(std::size_t first, Range place) const;

    std::byte* unused_;
    std::size_t size_;
    Array arrays_[5];
    std::size_t count_ = 0;
    bool contiguous_ = true;
};

} // namespace frusta::detail
