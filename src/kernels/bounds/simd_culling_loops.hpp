// The loops that list what one volume keeps, and that mark what each of many keeps.
//
// Both take a tester. Its `open(group)` gets a group ready, and its `find(volume, group, outside)`
// then does as `find_outside`, for any number of volumes.
#pragma once

#include "kernels/bounds/simd_sides.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// How many of `count` elements go in whole groups, the last of which may overlap the one before.
/// A long rest takes less time that way than a batch at a time.
FRUSTA_INLINE std::size_t grouped_of(std::size_t count) {
    const std::size_t rest = count % staged_bounds;
    return rest != count && rest > staged_bounds * 3 / 8 ? count : count - rest;
}

/// The group at `first`, or the last of `grouped` elements.
FRUSTA_INLINE Group<Whole, batches_to_a_side> group_within(std::size_t first, std::size_t grouped) {
    return {{first < grouped - staged_bounds ? first : grouped - staged_bounds}};
}

/// For a body that may write an element's result twice.
template <class Body>
FRUSTA_INLINE void for_each_group_of_bounds(std::size_t count, Body body) {
    const std::size_t grouped = grouped_of(count);
    for (std::size_t first = 0; first < grouped; first += staged_bounds) {
        body(group_within(first, grouped));
    }
    for_each_partial(grouped, count, [&](Partial batch) { body(Group<Partial, 1>{batch}); });
}

/// Lists elements from their bits. Unlike a Compactor, it checks for room once for a whole word.
class BitLister {
public:
    FRUSTA_INLINE explicit BitLister(const KeptList& list)
        : numbers_(as_ints(numbers_of(Whole{0}, list.first))),
          out_(reinterpret_cast<float*>(list.numbers)), room_(list.room) {}

    /// The next `batches` batches, from the lowest bit up.
    template <std::size_t batches>
    FRUSTA_INLINE void add(std::uint64_t bits) {
        if (out_ != nullptr && kept_ + batches * width <= room_) [[likely]] {
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < batches; ++i) {
                const unsigned chosen = lanes_of(bits, i);
                Isa::Selection(chosen).compress(take_numbers()).store_unaligned(out_ + kept_);
                kept_ += Isa::count_bits(chosen);
            }
            return;
        }
        FRUSTA_KEEP_ROLLED
        for (std::size_t i = 0; i < batches; ++i) {
            const unsigned chosen = lanes_of(bits, i);
            Floats numbers = take_numbers();
            const std::size_t count = Isa::count_bits(chosen);
            if (out_ != nullptr && count != 0 && kept_ < room_) {
                store_first(out_ + kept_, Isa::Selection(chosen).compress(numbers),
                            count < room_ - kept_ ? count : room_ - kept_);
            }
            kept_ += count;
        }
    }

    std::size_t kept() const { return kept_; }

private:
    FRUSTA_INLINE static unsigned lanes_of(std::uint64_t bits, std::size_t batch) {
        return static_cast<unsigned>(bits >> batch * width) & ((1U << width) - 1);
    }
    FRUSTA_INLINE Floats take_numbers() {
        Ints taken = numbers_;
        numbers_ += Ints(static_cast<std::int32_t>(width));
        return as_floats(taken);
    }

    Ints numbers_;
    float* out_;
    std::size_t room_;
    std::size_t kept_ = 0;
};

/// Each group is listed only after the next has been tested. Where a list goes on is then known
/// early, and the tests' loads need not wait to see whether those stores overlap them.
template <class Tester, class Input>
FRUSTA_KERNEL std::size_t keep_with(const SideList& sides, const Input& in, std::size_t count,
                                    const KeptList& list) {
    SideList volume = sides;
    Tester tester(in);
    BitLister lister(list);
    const auto kept_bits = [&]<class Group>(Group group) {
        Mask outside[Group::size];
        tester.open(group);
        tester.find(volume, group, outside);
        std::uint64_t bits = 0;
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            bits |= std::uint64_t{Isa::bits(outside[i])} << i * width;
        }
        return bits ^ ~std::uint64_t{0} >> (64 - Group::size * width);
    };
    const std::size_t grouped = grouped_of(count);
    std::uint64_t waiting = 0;
    for (std::size_t first = 0; first < grouped; first += staged_bounds) {
        Group<Whole, batches_to_a_side> group = group_within(first, grouped);
        const std::uint64_t bits = kept_bits(group) >> (first - group.leader.first);
        if (first != 0) {
            lister.add<batches_to_a_side>(waiting);
        }
        waiting = bits;
    }
    if (grouped != 0) {
        lister.add<batches_to_a_side>(waiting);
    }
    for_each_partial(grouped, count, [&](Partial batch) {
        lister.add<1>(batch.live(static_cast<unsigned>(kept_bits(Group<Partial, 1>{batch}))));
    });
    return lister.kept();
}

template <class Tester, class Input>
FRUSTA_KERNEL void mark_with(const ViewList& list, const Input& in, std::size_t count,
                             std::uint32_t* masks) {
    ViewList views = list;
    Tester tester(in);
    for_each_group_of_bounds(count, [&]<class Group>(Group group) {
        Ints marks[Group::size];
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            marks[i] = Ints(0);
        }
        tester.open(group);
        for (std::size_t v = 0; v < views.count; ++v) {
            Mask outside[Group::size];
            tester.find(views.views[v], group, outside);
            Ints bit(static_cast<std::int32_t>(std::uint32_t{1} << v));
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < Group::size; ++i) {
                marks[i] = select_ints(outside[i], marks[i], marks[i] | bit);
            }
        }
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < Group::size; ++i) {
            store_ints(group[i], masks, marks[i]);
        }
    });
}

} // namespace frusta::detail::FRUSTA_ISA
