// Replaces operator new for the whole test program, to count its uses.
#include "base/attributes.hpp"
#include "guarantees/rehearse.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

/// Keeps malloc's own pointer just before the block, since Windows has no aligned_alloc.
FRUSTA_NOINLINE void* counted(std::size_t bytes, std::align_val_t wanted = std::align_val_t{16}) {
    ++frusta::test::allocations;
    const std::size_t alignment = std::max(static_cast<std::size_t>(wanted), sizeof(void*));
    std::size_t room = bytes + alignment;
    auto* const whole = static_cast<void**>(std::malloc(sizeof(void*) + room));
    if (whole == nullptr) {
        std::abort();
    }
    void* block = whole + 1;
    static_cast<void**>(std::align(alignment, bytes, block, room))[-1] = whole;
    return block;
}

FRUSTA_NOINLINE void release(void* block) {
    if (block != nullptr) {
        std::free(static_cast<void**>(block)[-1]);
    }
}

} // namespace

// Every form, since a sanitizer's runtime does not pass one on to another as the standard's do.
// clang-format off
using std::align_val_t;
using std::nothrow_t;
void* operator new(std::size_t n) { return counted(n); }
void* operator new[](std::size_t n) { return counted(n); }
void* operator new(std::size_t n, const nothrow_t&) noexcept { return counted(n); }
void* operator new[](std::size_t n, const nothrow_t&) noexcept { return counted(n); }
void* operator new(std::size_t n, align_val_t a) { return counted(n, a); }
void* operator new[](std::size_t n, align_val_t a) { return counted(n, a); }
void* operator new(std::size_t n, align_val_t a, const nothrow_t&) noexcept { return counted(n, a); }
void* operator new[](std::size_t n, align_val_t a, const nothrow_t&) noexcept { return counted(n, a); }
void operator delete(void* p) noexcept { release(p); }
void operator delete[](void* p) noexcept { release(p); }
void operator delete(void* p, std::size_t) noexcept { release(p); }
void operator delete[](void* p, std::size_t) noexcept { release(p); }
void operator delete(void* p, const nothrow_t&) noexcept { release(p); }
void operator delete[](void* p, const nothrow_t&) noexcept { release(p); }
void operator delete(void* p, align_val_t) noexcept { release(p); }
void operator delete[](void* p, align_val_t) noexcept { release(p); }
void operator delete(void* p, std::size_t, align_val_t) noexcept { release(p); }
void operator delete[](void* p, std::size_t, align_val_t) noexcept { release(p); }
void operator delete(void* p, align_val_t, const nothrow_t&) noexcept { release(p); }
void operator delete[](void* p, align_val_t, const nothrow_t&) noexcept { release(p); }
// clang-format on
