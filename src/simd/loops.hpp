// Loops that run one body for whole registers and for the end of a buffer.
#pragma once

#include "simd/batch.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// How many of `count` vertices can be taken as whole batches, with `slack` left after them.
FRUSTA_INLINE std::size_t whole_batches_of(std::size_t count, std::size_t slack) {
    return count > slack ? (count - slack) / width * width : 0;
}

template <class Body>
FRUSTA_INLINE void for_each_batch(std::size_t count, Body body) {
    const std::size_t whole = whole_batches_of(count, 0);
    for (std::size_t first = 0; first < whole; first += width) {
        body(Whole{first});
    }
    if (whole < count) {
        body(Partial{whole, count - whole});
    }
}

/// Every batch as a Partial: for the end of a buffer, or where loads are a small part of the work.
template <class Body>
FRUSTA_INLINE void for_each_partial(std::size_t first, std::size_t count, Body body) {
    for (; first < count; first += width) {
        body(Partial{first, count - first < width ? count - first : width});
    }
}

/// `finish(batch, start(batch))` for the batches of `whole` elements, with each start a batch ahead
/// of its finish: software pipelining. The finish then has its operands at once, and does not fill
/// the scheduler while it waits for them.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_staggered(std::size_t whole, Start start, Finish finish) {
    if (whole == 0) {
        return;
    }
    auto started = start(Whole{0});
    for (std::size_t first = 0; first < whole; first += width) {
        auto ready = started;
        if (first + width < whole) [[likely]] {
            started = start(Whole{first + width});
        }
        finish(Whole{first}, ready);
    }
}

/// The same, two at a time, so that two sets of registers swap roles without being copied. It is
/// three times the code, which only the loops over arrays repay.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_staggered_unrolled(std::size_t whole, Start start, Finish finish) {
    if (whole == 0) {
        return;
    }
    auto started = start(Whole{0});
    std::size_t next = width;
    for (; next + width < whole; next += 2 * width) {
        auto other = start(Whole{next});
        finish(Whole{next - width}, started);
        started = start(Whole{next + width});
        finish(Whole{next}, other);
    }
    if (next < whole) {
        auto ready = started;
        started = start(Whole{next});
        finish(Whole{next - width}, ready);
    }
    finish(Whole{whole - width}, started);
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

/// For a body that reads past a whole batch, into the `slack` elements after it.
template <class Body>
FRUSTA_INLINE void for_each_batch(std::size_t count, std::size_t slack, Body body) {
    const std::size_t whole = whole_batches_of(count, slack);
    for (std::size_t first = 0; first < whole; first += width) {
        body(Whole{first});
    }
    for_each_partial(whole, count, body);
}

/// The batches of `whole` elements, for a body with many branches. The compiler must not see that
/// the batches follow one another, or it keeps a moving pointer for every address in every branch,
/// and spends more time moving them than the branch that is taken needs.
template <class Body>
FRUSTA_INLINE void for_each_batch_of_any_layout(std::size_t whole, Body body) {
    for (std::size_t first = 0; first < whole; first += width) {
        Whole batch{first};
#if defined(__GNUC__)
        __asm__("" : "+r"(batch.first));
#endif
        body(batch);
    }
}

template <std::size_t size, class Body>
FRUSTA_INLINE void for_each_group(std::size_t count, Body body) {
    std::size_t first = 0;
    for (; first + size * width <= count; first += size * width) {
        body(Group<Whole, size>{{first}});
    }
    for_each_partial(first, count, [&](Partial batch) { body(Group<Partial, 1>{batch}); });
}

} // namespace frusta::detail::FRUSTA_ISA
