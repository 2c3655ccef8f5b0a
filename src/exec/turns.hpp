// How threads agree on where each one's results go: a chained scan.
//
// Threads claim small chunks of the input in order. A chunk's place in the output is where the
// chunk before it ends, so each waits for its turn, and passes the turn on as soon as it knows its
// own size. The wait is short and cannot deadlock: an earlier chunk has been claimed, so some
// thread is working on it at this moment, whatever the caller's pool does with the other tasks.
#pragma once

#include "base/cache_line.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>

namespace frusta::detail {

struct Turns {
    alignas(cache_line) std::atomic<std::size_t> claimed = 0;
    alignas(cache_line) std::atomic<std::size_t> current = 0;
    std::size_t results = 0; ///< Of the chunks before the current one.
};

class Turn {
public:
    /// Claims the next chunk.
    explicit Turn(Turns& turns)
        : turns_(turns), chunk_(turns.claimed.fetch_add(1, std::memory_order_relaxed)) {}

    std::size_t chunk() const { return chunk_; }
    bool has_come() const { return turns_.current.load(std::memory_order_acquire) == chunk_; }

    /// Returns how many results lie before this chunk's.
    std::size_t wait() const {
        // Yielding is slow, and pays only if the other thread has lost its core.
        constexpr int patient_looks = 20000;
        for (int looks = 0; !has_come(); looks = std::min(looks + 1, patient_looks)) {
            if (looks == patient_looks) {
                std::this_thread::yield();
            }
        }
        return turns_.results;
    }

    /// Called once, after `wait`.
    void pass(std::size_t results) const {
        turns_.results += results;
        turns_.current.store(chunk_ + 1, std::memory_order_release);
    }

private:
    Turns& turns_;
    std::size_t chunk_;
};

} // namespace frusta::detail
