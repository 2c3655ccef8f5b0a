// Loops that run one body for whole registers and for the end of a buffer.
#pragma once

#include "simd/batch.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// How many of `count` elements lie in whole batches.
FRUSTA_INLINE std::size_t whole_batches_of(std::size_t count) {
    return count / width * width;
}

template <class Body>
FRUSTA_INLINE void for_each_batch(std::size_t count, Body body) {
    const std::size_t whole = whole_batches_of(count);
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

/// The batch at `first`, or where that would pass `count`, the last `width` elements.
FRUSTA_INLINE Whole batch_within(std::size_t first, std::size_t count) {
    return {first < count - width ? first : count - width};
}

/// `finish(batch, start(batch))` for `count` elements, which are none or at least `width`. The last
/// batch may overlap the one before, so that no run needs code for its end.
///
/// Each start is a batch ahead of its finish: software pipelining. The finish then has its operands
/// at once, and does not fill the scheduler while it waits for them. Work in place is safe too,
/// since the elements of the overlap are read twice before either batch is written.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_staggered(std::size_t count, Start start, Finish finish) {
    if (count == 0) {
        return;
    }
    const std::size_t last = count - width;
    auto started = start(Whole{0});
    for (std::size_t first = 0;; first = batch_within(first + width, count).first) {
        auto ready = started;
        if (first != last) [[likely]] {
            started = start(batch_within(first + width, count));
        }
        finish(Whole{first}, ready);
        if (first == last) {
            return;
        }
    }
}

/// The same, two at a time, so that two sets of registers swap roles without being copied. It is
/// three times the code, which only the loops over arrays repay.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_staggered_unrolled(std::size_t count, Start start, Finish finish) {
    if (count == 0) {
        return;
    }
    auto started = start(Whole{0});
    std::size_t first = 0;
    for (; first + 3 * width <= count; first += 2 * width) {
        auto other = start(Whole{first + width});
        finish(Whole{first}, started);
        started = start(Whole{first + 2 * width});
        finish(Whole{first + width}, other);
    }
    FRUSTA_KEEP_ROLLED
    while (first + width != count) {
        auto ready = started;
        Whole following = batch_within(first + width, count);
        started = start(following);
        finish(Whole{first}, ready);
        first = following.first;
    }
    finish(Whole{first}, started);
}

/// The same with nothing staggered but the last batch, which is started first of all.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_in_turn(std::size_t count, Start start, Finish finish) {
    if (count == 0) {
        return;
    }
    Whole last{count - width};
    auto started = start(last);
    for (Whole batch{0}; batch.first < last.first; batch.first += width) {
        finish(batch, start(batch));
    }
    finish(last, started);
}

/// `body(batch)` for at least `width` elements, where nothing is done in place.
template <class Body>
FRUSTA_INLINE void for_each_overlapping(std::size_t count, Body body) {
    std::size_t first = 0;
    do {
        body(batch_within(first, count));
        first += width;
    } while (first < count);
}

/// The same for a body with many branches. The compiler must not see that the batches follow one
/// another, or it keeps a moving pointer for every address in every branch, and spends more time
/// moving them than the branch that is taken needs.
template <class Body>
FRUSTA_INLINE void for_each_batch_of_any_layout(std::size_t count, Body body) {
    for_each_overlapping(count, [&](Whole batch) {
#if defined(__GNUC__)
        __asm__("" : "+r"(batch.first));
#endif
        body(batch);
    });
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

template <std::size_t size, class Body>
FRUSTA_INLINE void for_each_group(std::size_t count, Body body) {
    std::size_t first = 0;
    for (; first + size * width <= count; first += size * width) {
        body(Group<Whole, size>{{first}});
    }
    for_each_partial(first, count, [&](Partial batch) { body(Group<Partial, 1>{batch}); });
}

} // namespace frusta::detail::FRUSTA_ISA
