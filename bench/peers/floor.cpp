// Loops that only move the bytes of a planar projection. Which is fastest depends on the machine.
#include "loops.hpp"

#ifdef __AVX__
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace bench {
namespace {

constexpr std::size_t line = 16; // Floats in a cache line.

void store_line(const float* from, float* to) {
    std::memcpy(to, from, line * sizeof(float));
}

#ifdef __SSE2__
void stream_line(const float* from, float* to) {
#ifdef __AVX512F__
    _mm512_stream_ps(to, _mm512_load_ps(from));
#elif defined(__AVX__)
    _mm256_stream_ps(to, _mm256_load_ps(from));
    _mm256_stream_ps(to + 8, _mm256_load_ps(from + 8));
#else
    for (std::size_t i = 0; i < line; i += 4) {
        _mm_stream_ps(to + i, _mm_load_ps(from + i));
    }
#endif
}
#endif

/// Copies `Together` planes at a time, prefetching `Ahead` floats ahead.
template <auto MoveLine, std::size_t Together, std::size_t Ahead = 0>
std::size_t copy_lines(const Job& shared) {
    const Job job = shared;
    const std::size_t whole = job.count - job.count % line;
    for (std::size_t first = 0; first < 3; first += Together) {
        for (std::size_t i = 0; i < whole; i += line) {
            for (std::size_t plane = first; plane < first + Together; ++plane) {
                if (Ahead != 0 && i + Ahead < whole) {
                    __builtin_prefetch(job.in[plane] + i + Ahead);
                }
                MoveLine(job.in[plane] + i, job.out[plane] + i);
            }
        }
    }
    for (std::size_t plane = 0; plane < 3; ++plane) {
        std::copy(job.in[plane] + whole, job.in[plane] + job.count, job.out[plane] + whole);
    }
#ifdef __SSE2__
    if constexpr (MoveLine == stream_line) {
        _mm_sfence();
    }
#endif
    return job.count;
}

std::size_t copy_with_memcpy(const Job& job) {
    for (std::size_t plane = 0; plane < 3; ++plane) {
        std::memcpy(job.out[plane], job.in[plane], job.count * sizeof(float));
    }
    return job.count;
}

const PeerFamily floor_peers([](const Registry& registry) {
    const auto add_copy = [&](const char* name, std::size_t (*run)(const Job&)) {
        registry.add(name, Peer{Work::copy, Layout::planar, Layout::planar, run});
    };
    add_copy("floor, memcpy", copy_with_memcpy);
    add_copy("floor, plain stores", copy_lines<store_line, 3>);
#ifdef __SSE2__
    add_copy("floor, streaming", copy_lines<stream_line, 3>);
    add_copy("floor, streaming and prefetching", copy_lines<stream_line, 3, 64>);
    add_copy("floor, streaming plane by plane", copy_lines<stream_line, 1>);
#endif
});

} // namespace
} // namespace bench
