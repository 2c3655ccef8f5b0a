// The vocabulary of the SIMD kernels, and the loop that they share.
//
// Everything in this folder is a template on V, a struct from isa/ with internal linkage, so no
// code built with one ISA's flags can be picked by the linker for another. For the same reason
// nothing here calls an inline function of the standard library.
//
// Locals of class type are not const: GCC 12 keeps those in memory rather than in registers.
#pragma once

#include "kernels/table.hpp"

#include <xsimd/xsimd.hpp>

#include <bit>
#include <cstring>

#if defined(_MSC_VER) && !defined(__clang__)
#define FRUSTA_INLINE __forceinline
#define FRUSTA_KERNEL __declspec(noinline)
#define FRUSTA_UNROLL
#define FRUSTA_KEEP_ROLLED
#elif defined(__OPTIMIZE__)
// GCC's flatten reaches every depth unless always_inline is in its way; Clang's reaches one level.
#if defined(__clang__)
#define FRUSTA_INLINE [[gnu::always_inline]] inline
#else
#define FRUSTA_INLINE inline
#endif
#define FRUSTA_KERNEL [[gnu::flatten, gnu::noinline]]
#define FRUSTA_UNROLL _Pragma("GCC unroll 16")
#define FRUSTA_KEEP_ROLLED _Pragma("GCC unroll 1")
#else
#define FRUSTA_INLINE inline
#define FRUSTA_KERNEL
#define FRUSTA_UNROLL
#define FRUSTA_KEEP_ROLLED
#endif

namespace frusta::kernels::simd {

template <class V>
using Floats = typename V::Floats;
template <class V>
using Ints = typename V::Ints;
template <class V>
using Mask = typename Floats<V>::batch_bool_type;

/// Four registers: the components of one vertex in each lane. Some uses leave `w` unset.
template <class F>
struct Quad {
    F x, y, z, w;
};

template <class Isa>
struct Fused : Isa {
    FRUSTA_INLINE static Floats<Isa> mul_add(Floats<Isa> a, Floats<Isa> b, Floats<Isa> c) {
        return Isa::fma(a, b, c);
    }
};

template <class Isa>
struct Unfused : Isa {
    FRUSTA_INLINE static Floats<Isa> mul_add(Floats<Isa> a, Floats<Isa> b, Floats<Isa> c) {
        return a * b + c;
    }
};

template <class V>
FRUSTA_INLINE Ints<V> as_ints(Floats<V> value) {
    return std::bit_cast<Ints<V>>(value);
}

template <class V>
FRUSTA_INLINE Floats<V> as_floats(Ints<V> value) {
    return std::bit_cast<Floats<V>>(value);
}

template <class V>
FRUSTA_INLINE Mask<V> as_mask(typename Ints<V>::batch_bool_type mask) {
    return std::bit_cast<Mask<V>>(mask);
}

/// `select` for integers, by a mask from a comparison of floats.
template <class V>
FRUSTA_INLINE Ints<V> select_ints(Mask<V> mask, Ints<V> set, Ints<V> clear) {
    // As floats: xsimd 8.1's select for AVX-512 integers does not compile unoptimised.
    return as_ints<V>(xsimd::select(mask, as_floats<V>(set), as_floats<V>(clear)));
}

/// 0, 1, 2, ...
template <class V>
FRUSTA_INLINE Ints<V> lane_numbers() {
    static constexpr std::int32_t numbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    return Ints<V>::load_unaligned(numbers);
}

/// `V::width` elements from `first` on.
template <class V>
struct Whole {
    static constexpr bool whole = true;
    static constexpr std::size_t count = V::width;
    std::size_t first;

    /// The element that a lane stands for.
    FRUSTA_INLINE std::size_t element(std::size_t lane) const { return first + lane; }
    /// `bits`, without those of lanes that hold no element.
    FRUSTA_INLINE unsigned live(unsigned bits) const { return bits; }

    FRUSTA_INLINE Floats<V> load(const float* array) const {
        return Floats<V>::load_unaligned(array + first);
    }
    FRUSTA_INLINE void store(float* array, Floats<V> value) const {
        value.store_unaligned(array + first);
    }
    /// Each lane's low byte.
    FRUSTA_INLINE void store_bytes(std::uint8_t* array, Ints<V> value) const {
        V::store_bytes(array + first, value);
    }
    FRUSTA_INLINE Ints<V> load_bytes(const std::uint8_t* array) const {
        return V::load_bytes(array + first);
    }
};

/// The last 1 to `V::width` elements. Nothing beyond them is touched.
template <class V>
struct Partial {
    static constexpr bool whole = false;
    std::size_t first;
    std::size_t count;

    FRUSTA_INLINE std::size_t element(std::size_t lane) const {
        return first + (lane < count ? lane : count - 1);
    }
    FRUSTA_INLINE unsigned live(unsigned bits) const { return bits & ((1U << count) - 1); }

    FRUSTA_INLINE Floats<V> load(const float* array) const {
        return V::load_first(array + first, count);
    }
    FRUSTA_INLINE void store(float* array, Floats<V> value) const {
        V::store_first(array + first, value, count);
    }
    FRUSTA_INLINE void store_bytes(std::uint8_t* array, Ints<V> value) const {
        V::store_first_bytes(array + first, value, count);
    }
    FRUSTA_INLINE Ints<V> load_bytes(const std::uint8_t* array) const {
        std::uint8_t padded[V::width] = {};
        std::memcpy(padded, array + first, count);
        return V::load_bytes(padded);
    }
};

/// How many of `count` vertices can be taken as whole batches, with `slack` left after them.
template <class V>
FRUSTA_INLINE std::size_t whole_batches_of(std::size_t count, std::size_t slack) {
    return count > slack ? (count - slack) / V::width * V::width : 0;
}

template <class V, class Body>
FRUSTA_INLINE void for_each_batch(std::size_t count, Body body) {
    const std::size_t whole = whole_batches_of<V>(count, 0);
    for (std::size_t first = 0; first < whole; first += V::width) {
        body(Whole<V>{first});
    }
    if (whole < count) {
        body(Partial<V>{whole, count - whole});
    }
}

/// `finish(batch, start(batch))` for each batch, with each start a batch ahead of its finish. The
/// finish then has its operands at once, and does not fill the scheduler while it waits for them.
/// `slack` is 0 or 1, so that what is left is one batch.
template <class V, class Start, class Finish>
FRUSTA_INLINE void for_each_batch_staggered(std::size_t count, std::size_t slack, Start start,
                                            Finish finish) {
    const std::size_t whole = whole_batches_of<V>(count, slack);
    if (whole != 0) {
        auto started = start(Whole<V>{0});
        std::size_t next = V::width;
        // Two at a time, so that the two sets of registers swap roles without being copied.
        for (; next + V::width < whole; next += 2 * V::width) {
            auto other = start(Whole<V>{next});
            finish(Whole<V>{next - V::width}, started);
            started = start(Whole<V>{next + V::width});
            finish(Whole<V>{next}, other);
        }
        if (next < whole) {
            auto ready = started;
            started = start(Whole<V>{next});
            finish(Whole<V>{next - V::width}, ready);
        }
        finish(Whole<V>{whole - V::width}, started);
    }
    if (whole < count) {
        Partial<V> rest{whole, count - whole};
        finish(rest, start(rest));
    }
}

/// `size` batches in a row, for a loop that would otherwise load more constants than data.
template <class Batch, std::size_t batches>
struct Group {
    static constexpr std::size_t size = batches;
    Batch leader;

    FRUSTA_INLINE Batch operator[](std::size_t i) const {
        Batch batch = leader;
        batch.first += i * batch.count;
        return batch;
    }
};

/// Every batch as a Partial: for the end of a buffer, or where loads are a small part of the work.
template <class V, class Body>
FRUSTA_INLINE void for_each_partial(std::size_t first, std::size_t count, Body body) {
    for (; first < count; first += V::width) {
        body(Partial<V>{first, count - first < V::width ? count - first : V::width});
    }
}

template <class V, std::size_t size, class Body>
FRUSTA_INLINE void for_each_group(std::size_t count, Body body) {
    std::size_t first = 0;
    for (; first + size * V::width <= count; first += size * V::width) {
        body(Group<Whole<V>, size>{{first}});
    }
    for_each_partial<V>(first, count, [&](Partial<V> batch) { body(Group<Partial<V>, 1>{batch}); });
}

/// Asks for the line `distance` bytes on. It never faults, so that line need not be the caller's.
template <class V>
FRUSTA_INLINE void prefetch(const void* place, std::size_t distance) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array
    V::prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(place) + distance));
}

/// Integers travel as the bits of floats.
template <class V, class Batch, class Word>
FRUSTA_INLINE void store_ints(Batch batch, Word* array, Ints<V> value) {
    batch.store(reinterpret_cast<float*>(array), as_floats<V>(value));
}

/// The numbers of a batch's elements, counting from `start`.
template <class V, class Batch>
FRUSTA_INLINE Floats<V> numbers_of(Batch batch, std::uint32_t start) {
    auto first = static_cast<std::int32_t>(start + static_cast<std::uint32_t>(batch.first));
    return as_floats<V>(Ints<V>(first) + lane_numbers<V>());
}

/// Appends the chosen lanes of each batch to one or more arrays.
template <class V>
class Compactor {
public:
    explicit Compactor(std::size_t room) : room_(room) {}

    /// Calls `fill(append)`, which calls `append(array, values)` for each array.
    template <class Fill>
    FRUSTA_INLINE void add(unsigned chosen, Fill fill) {
        typename V::Selection selection(chosen);
        const std::size_t count = V::count_bits(chosen);
        if (kept_ + V::width <= room_) [[likely]] {
            fill([&](float* array, Floats<V> values) {
                selection.compress(values).store_unaligned(array + kept_);
            });
        } else if (count != 0) {
            fill([&](float* array, Floats<V> values) {
                V::store_first(array + kept_, selection.compress(values), count);
            });
        }
        kept_ += count;
    }

    template <class Batch>
    FRUSTA_INLINE void add_numbers(Batch batch, unsigned chosen, const KeptList& list) {
        add(chosen, [&](auto append) {
            if (list.numbers != nullptr) {
                append(reinterpret_cast<float*>(list.numbers), numbers_of<V>(batch, list.first));
            }
        });
    }

    std::size_t kept() const { return kept_; }

private:
    std::size_t room_;
    std::size_t kept_ = 0;
};

} // namespace frusta::kernels::simd
