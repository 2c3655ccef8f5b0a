// An allocator for the tests of stores.
#pragma once

#include "support/backends.hpp"

#include <frusta/allocator.hpp>

#include <algorithm>
#include <map>
#include <new>

namespace frusta::test {

/// Counts what is in use, and fails on request.
struct Arena {
    std::map<void*, std::size_t> blocks;
    std::size_t in_use = 0;
    std::size_t peak = 0;
    std::size_t successes_left = SIZE_MAX;
    std::size_t requests = 0;
    std::size_t refused = SIZE_MAX; ///< The number of one request that fails.
    std::size_t largest_block = SIZE_MAX;

    Allocator allocator() { return {allocate, deallocate, this}; }

    static void* allocate(void* context, std::size_t bytes, std::size_t alignment) {
        Arena& arena = *static_cast<Arena*>(context);
        if (arena.requests++ == arena.refused || arena.successes_left == 0 ||
            bytes > arena.largest_block) {
            return nullptr;
        }
        --arena.successes_left;
        void* block = ::operator new (bytes, std::align_val_t{alignment});
        std::fill_n(static_cast<char*>(block), bytes, 1);
        arena.blocks[block] = bytes;
        arena.in_use += bytes;
        arena.peak = std::max(arena.peak, arena.in_use);
        return block;
    }

    static void deallocate(void* context, void* block, std::size_t bytes, std::size_t alignment) {
        Arena& arena = *static_cast<Arena*>(context);
        CHECK(arena.blocks[block] == bytes);
        arena.in_use -= bytes;
        ::operator delete (block, std::align_val_t{alignment});
    }
};

} // namespace frusta::test
