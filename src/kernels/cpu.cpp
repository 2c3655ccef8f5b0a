// CPU detection. Built with baseline flags, like everything but the files named *_simd.cpp.
#include "kernels/cpu.hpp"

#include "base/backends.hpp"

#include <algorithm>
#include <array>
#include <bit>

#if defined(FRUSTA_X86) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(FRUSTA_X86)
#include <cpuid.h>
#include <xmmintrin.h>
#endif

namespace frusta::detail {
namespace {

struct Cpu {
    std::array<Backend, 4> backends = {Backend::scalar};
    std::size_t count = 1;
    std::size_t cache_size = std::size_t{16} << 20;
    SlowStreaming slow_streaming = SlowStreaming::nowhere;
    bool gains_from_prefetching_outputs = true;

    void add(Backend backend) {
        if (is_built(backend)) {
            backends[count++] = backend;
        }
    }
};

#if defined(FRUSTA_X86)

struct Registers {
    std::uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
};

Registers query(std::uint32_t leaf, std::uint32_t subleaf) {
    Registers r;
#if defined(_MSC_VER)
    int values[4];
    __cpuidex(values, static_cast<int>(leaf), static_cast<int>(subleaf));
    r = std::bit_cast<Registers>(values);
#else
    __cpuid_count(leaf, subleaf, r.eax, r.ebx, r.ecx, r.edx);
#endif
    return r;
}

/// Zeros for a leaf that the CPU lacks, where it would answer with another leaf's values.
Registers cpuid(std::uint32_t leaf, std::uint32_t subleaf = 0) {
    return leaf <= query(leaf & 0x80000000U, 0).eax ? query(leaf, subleaf) : Registers{};
}

/// The register sets that the operating system saves. Faults unless OSXSAVE is set.
std::uint32_t saved_state() {
#if defined(_MSC_VER)
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

template <class... Bits>
bool has(std::uint32_t word, Bits... bits) {
    return (((word >> bits & 1U) != 0) && ...);
}

std::size_t largest_cache() {
    constexpr std::uint32_t intel_leaf = 4;
    constexpr std::uint32_t amd_leaf = 0x8000001D;
    std::size_t largest = 0;
    for (const std::uint32_t leaf : {intel_leaf, amd_leaf}) {
        for (std::uint32_t index = 0; index < 8; ++index) {
            const Registers cache = cpuid(leaf, index);
            if ((cache.eax & 0x1F) == 0) {
                break;
            }
            const std::size_t ways = (cache.ebx >> 22) + 1;
            const std::size_t partitions = (cache.ebx >> 12 & 0x3FF) + 1;
            const std::size_t line = (cache.ebx & 0xFFF) + 1;
            largest = std::max(largest, ways * partitions * line * (std::size_t{cache.ecx} + 1));
        }
    }
    return largest;
}

Cpu detect() {
    enum Basic { fma = 12, movbe = 22, popcnt = 23, osxsave = 27, avx = 28, f16c = 29 };
    enum Extended {
        bmi1 = 3,
        avx2 = 5,
        bmi2 = 8,
        avx512f = 16,
        avx512dq = 17,
        avx512cd = 28,
        avx512bw = 30,
        avx512vl = 31
    };
    enum Further { lzcnt = 5 };
    enum State { xmm = 1, ymm = 2, opmask = 5, zmm_upper_halves = 6, zmm_upper_sixteen = 7 };

    const std::uint32_t basic = cpuid(1).ecx;
    const std::uint32_t extended = cpuid(7).ebx;
    const std::uint32_t state = has(basic, osxsave) ? saved_state() : 0;

    // MSVC's /arch:AVX2 may use these too. Every CPU with AVX2 has them, but an emulator need not.
    const bool has_companions =
        has(basic, movbe) && has(extended, bmi1, bmi2) && has(cpuid(0x80000001).ecx, lzcnt);

    Cpu cpu;
    cpu.add(Backend::sse2);
    if (has(basic, fma, popcnt, avx, f16c) && has(extended, avx2) && has(state, xmm, ymm) &&
        has_companions) {
        cpu.add(Backend::avx2);
        if (has(extended, avx512f, avx512dq, avx512cd, avx512bw, avx512vl) &&
            has(state, opmask, zmm_upper_halves, zmm_upper_sixteen)) {
            cpu.add(Backend::avx512);
        }
    }
    constexpr std::uint32_t amd = 0x68747541; // "Auth", of "AuthenticAMD"
    const bool is_amd = cpuid(0).ebx == amd;
    cpu.gains_from_prefetching_outputs = !is_amd;
    if (is_amd) {
        cpu.slow_streaming = has(extended, avx512f) ? SlowStreaming::just_past_loads
                                                    : SlowStreaming::at_equal_offsets;
    }
    if (const std::size_t size = largest_cache(); size != 0) {
        cpu.cache_size = size;
    }
    return cpu;
}

#else

Cpu detect() {
    Cpu cpu;
    cpu.add(Backend::neon);
    cpu.add(Backend::wasm);
    return cpu;
}

#endif

const Cpu& this_cpu() {
    static const Cpu cpu = detect();
    return cpu;
}

} // namespace

SlowStreaming slow_streaming() noexcept {
    return this_cpu().slow_streaming;
}

void finish_streaming() noexcept {
#if defined(FRUSTA_X86)
    _mm_sfence();
#endif
}

bool gains_from_prefetching_outputs() noexcept {
    return this_cpu().gains_from_prefetching_outputs;
}

std::size_t last_level_cache_size() noexcept {
    return this_cpu().cache_size;
}

} // namespace frusta::detail

std::span<const frusta::Backend> frusta::available_backends() noexcept {
    const detail::Cpu& cpu = detail::this_cpu();
    return {cpu.backends.data(), cpu.count};
}
