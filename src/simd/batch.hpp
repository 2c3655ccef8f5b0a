// The vocabulary of SIMD code: registers, and the batch of elements that fills one.
//
// SIMD code is compiled once for each instruction set, and lives in that set's own namespace,
// FRUSTA_ISA, so that the linker cannot hand one set's copy of a function to another. For the same
// reason it calls no inline function from outside, not even std::min.
//
// Locals of class type are not const: GCC 12 keeps those in memory rather than in registers.
#pragma once

#include FRUSTA_ISA_HEADER

namespace frusta::detail::FRUSTA_ISA {

using Floats = Isa::Floats;
using Ints = Isa::Ints;
using Mask = Isa::Mask;
using Quad = Isa::Quad;

/// The floats in a register.
constexpr std::size_t width = Isa::width;

// Code whose bits depend on the arithmetic is a template on Fused or Unfused, named Math.

struct RoundingTwice {
    FRUSTA_INLINE static Floats mul_add(Floats a, Floats b, Floats c) { return a * b + c; }
};

template <class Set>
struct RoundingOnce {
    FRUSTA_INLINE static Floats mul_add(Floats a, Floats b, Floats c) { return Set::fma(a, b, c); }
};

// A set with one arithmetic has it under both names. Dispatch never asks that set for the other.
using Fused = std::conditional_t<has_fma(Isa::backend), RoundingOnce<Isa>, RoundingTwice>;
using Unfused = std::conditional_t<has_unfused_kernels(Isa::backend), RoundingTwice, Fused>;

FRUSTA_INLINE Ints as_ints(Floats value) {
    return std::bit_cast<Ints>(value);
}

FRUSTA_INLINE Floats as_floats(Ints value) {
    return std::bit_cast<Floats>(value);
}

FRUSTA_INLINE Mask as_mask(typename Ints::batch_bool_type mask) {
    return std::bit_cast<Mask>(mask);
}

/// `select` for integers, by a mask from a comparison of floats.
FRUSTA_INLINE Ints select_ints(Mask mask, Ints set, Ints clear) {
    // As floats: xsimd 8.1's select for AVX-512 integers does not compile unoptimised.
    return as_ints(xsimd::select(mask, as_floats(set), as_floats(clear)));
}

/// 0, 1, 2, ...
FRUSTA_INLINE Ints lane_numbers() {
    static constexpr std::int32_t numbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    return Ints::load_unaligned(numbers);
}

/// `width` elements from `first` on.
struct Whole {
    static constexpr bool whole = true;
    static constexpr std::size_t count = width;
    std::size_t first;

    /// The element that a lane stands for.
    FRUSTA_INLINE std::size_t element(std::size_t lane) const { return first + lane; }
    /// `bits`, without those of lanes that hold no element.
    FRUSTA_INLINE unsigned live(unsigned bits) const { return bits; }

    FRUSTA_INLINE Floats load(const float* array) const {
        return Floats::load_unaligned(array + first);
    }
    FRUSTA_INLINE void store(float* array, Floats value) const {
        value.store_unaligned(array + first);
    }
    /// Each lane's low byte.
    FRUSTA_INLINE void store_bytes(std::uint8_t* array, Ints value) const {
        Isa::store_bytes(array + first, value);
    }
    FRUSTA_INLINE Ints load_bytes(const std::uint8_t* array) const {
        return Isa::load_bytes(array + first);
    }
};

#if defined(__AVX512F__)
#define FRUSTA_UNMASKED FRUSTA_INLINE
#else
#define FRUSTA_UNMASKED FRUSTA_KERNEL
#endif

// Without masks, part of a register takes many branches to load or store, so a file's loops share
// one copy. It is static so that the compiler knows which registers a call leaves alone.

[[maybe_unused]] FRUSTA_UNMASKED static Floats load_first(const float* from, std::size_t count) {
    return Isa::load_first(from, count);
}

[[maybe_unused]] FRUSTA_UNMASKED static void store_first(float* to, Floats values,
                                                         std::size_t count) {
    Isa::store_first(to, values, count);
}

/// The last 1 to `width` elements. Nothing beyond them is touched. The spare lanes repeat the last
/// element, so they raise no floating-point exception that the caller's own data would not.
struct Partial {
    static constexpr bool whole = false;
    std::size_t first;
    std::size_t count;

    FRUSTA_INLINE std::size_t element(std::size_t lane) const {
        return first + (lane < count ? lane : count - 1);
    }
    FRUSTA_INLINE unsigned live(unsigned bits) const { return bits & ((1U << count) - 1); }

    FRUSTA_INLINE Floats load(const float* array) const { return load_first(array + first, count); }
    FRUSTA_INLINE void store(float* array, Floats value) const {
        store_first(array + first, value, count);
    }
    FRUSTA_INLINE void store_bytes(std::uint8_t* array, Ints value) const {
        Isa::store_first_bytes(array + first, value, count);
    }
    FRUSTA_INLINE Ints load_bytes(const std::uint8_t* array) const {
        std::uint8_t padded[width] = {};
        std::memcpy(padded, array + first, count);
        return Isa::load_bytes(padded);
    }
};

/// The same with no calls, for the kernels that small calls spend their time in.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): bodies are templates on the batch
struct QuickPartial : Partial {
    FRUSTA_INLINE Floats load(const float* array) const {
        return Isa::load_first(array + first, count);
    }
    FRUSTA_INLINE void store(float* array, Floats value) const {
        Isa::store_first(array + first, value, count);
    }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

/// Asks for the line `distance` bytes on. It never faults, so that line need not be the caller's.
FRUSTA_INLINE void prefetch(const void* place, std::size_t distance) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(place) + distance;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array
    Isa::prefetch(reinterpret_cast<const char*>(address));
}

/// Integers travel as the bits of floats.
template <class Batch, class Word>
FRUSTA_INLINE void store_ints(Batch batch, Word* array, Ints value) {
    batch.store(reinterpret_cast<float*>(array), as_floats(value));
}

/// The numbers of a batch's elements, counting from `start`.
template <class Batch>
FRUSTA_INLINE Floats numbers_of(Batch batch, std::uint32_t start) {
    auto first = static_cast<std::int32_t>(start + static_cast<std::uint32_t>(batch.first));
    return as_floats(Ints(first) + lane_numbers());
}

template <class Batch>
FRUSTA_INLINE Ints load_words(Batch batch, const std::uint32_t* array) {
    return as_ints(batch.load(reinterpret_cast<const float*>(array)));
}

} // namespace frusta::detail::FRUSTA_ISA
