// Layouts with no loop of their own go through the kernels a block at a time, on the stack.
#pragma once

#include "base/cache_line.hpp"
#include "base/range.hpp"

#include <frusta/strided.hpp>

#include <algorithm>
#include <cstring>

namespace frusta::detail {

/// Small enough that a call's blocks stay in the first-level cache.
constexpr std::size_t block_size = 256;

/// Blocks, unless everything is `direct`ly in the form that the kernel takes.
template <class Body>
void for_each_block(Range range, bool direct, Body body) {
    for_each_piece(range, direct ? range.count : block_size, body);
}

template <class T>
bool is_contiguous(const Strided<T>& view) {
    return view.stride_bytes() == sizeof(T);
}

template <class T>
T* element(const Strided<T>& view, std::size_t i) {
    return advance(view.data(), i * view.stride_bytes());
}

/// One input as an array: itself if it is contiguous, otherwise a copy of the current block.
class StagedInput {
public:
    explicit StagedInput(const Strided<const float>& view) : view_(view) {}

    bool is_direct() const { return is_contiguous(view_); }

    const float* fetch(Range range) {
        if (is_direct()) {
            return view_.data() + range.first;
        }
        const auto* from = reinterpret_cast<const std::byte*>(element(view_, range.first));
        const std::size_t stride = view_.stride_bytes();
        for (std::size_t i = 0; i < range.count; ++i) {
            std::memcpy(block_ + i, from + i * stride, sizeof(float));
        }
        return block_;
    }

private:
    Strided<const float> view_;
    alignas(cache_line) float block_[block_size];
};

/// One output as an array: itself if it is contiguous, otherwise a block that `flush` copies out.
template <class T>
class StagedOutput {
public:
    explicit StagedOutput(const Strided<T>& view) : view_(view) {}

    const Strided<T>& view() const { return view_; }
    bool is_direct() const { return is_contiguous(view_); }
    bool is_direct_or_skipped() const { return is_direct() || !view_.wanted(); }

    /// Where a kernel writes element `first`. What it writes for a skipped output is dropped.
    T* at(std::size_t first) { return is_direct() ? view_.data() + first : block_; }
    T* if_wanted(std::size_t first) { return view_.wanted() ? at(first) : nullptr; }

    void flush(Range range) {
        if (is_direct_or_skipped()) {
            return;
        }
        auto* const to = reinterpret_cast<std::byte*>(element(view_, range.first));
        const std::size_t stride = view_.stride_bytes();
        for (std::size_t i = 0; i < range.count; ++i) {
            std::memcpy(to + i * stride, block_ + i, sizeof(T));
        }
    }

private:
    Strided<T> view_;
    alignas(cache_line) T block_[block_size];
};

template <class... Staged>
bool all_direct(const Staged&... staged) {
    return (staged.is_direct() && ...);
}

template <class... T>
void flush(Range range, StagedOutput<T>&... outputs) {
    (outputs.flush(range), ...);
}

} // namespace frusta::detail
