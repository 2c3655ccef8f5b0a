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

/// `finish(batch, start(batch))` for each batch, with each start a batch ahead of its finish. The
/// finish then has its operands at once, and does not fill the scheduler while it waits for them.
/// `slack` is 0 or 1, so that what is left is one batch.
template <class Start, class Finish>
FRUSTA_INLINE void for_each_batch_staggered(std::size_t count, std::size_t slack, Start start,
                                            Finish finish) {
    const std::size_t whole = whole_batches_of(count, slack);
    if (whole != 0) {
        auto started = start(Whole{0});
        std::size_t next = width;
        // Two at a time, so that the two sets of registers swap roles without being copied.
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
    if (whole < count) {
        Partial rest{whole, count - whole};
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
template <class Body>
FRUSTA_INLINE void for_each_partial(std::size_t first, std::size_t count, Body body) {
    for (; first < count; first += width) {
        body(Partial{first, count - first < width ? count - first : width});
    }
}

/// For a body that reads past a whole batch, into the `slack` elements after it.
template <class Body>
FRUSTA_INLINE void for_each_batch(std::size_t count, std::size_t slack, Body body) {
    const std::size_t whole = whole_batches_of(count, slack);
    for (std::size_t first = 0; first < whole; first += width) {
        body(Whole{first});
    }
    for_each_partial(whole, count, body);
}

/// `for_each_batch`, for a body with many branches. The compiler must not see that the batches
/// follow one another, or it keeps a moving pointer for every address in every branch, and spends
/// more time moving them than the branch that is taken needs.
template <class Body>
FRUSTA_INLINE void for_each_batch_of_any_layout(std::size_t count, std::size_t slack, Body body) {
    for_each_batch(count, slack, [&](auto batch) {
#if defined(__GNUC__)
        __asm__("" : "+r"(batch.first));
#endif
        body(batch);
    });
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
