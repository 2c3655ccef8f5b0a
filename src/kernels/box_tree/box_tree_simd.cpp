// The boxes of a tree against the sides that their parent crosses.
#include "kernels/box_tree/table.hpp"
#include "kernels/common/simd_compactor.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Calls `body(i)` for each bit i that is set, from the lowest.
template <class Body>
FRUSTA_INLINE void for_each_bit(std::uint32_t bits, Body body) {
    for (; bits != 0; bits &= bits - 1) {
#if defined(_MSC_VER) && !defined(__clang__)
        unsigned long lowest = 0;
        _BitScanForward(&lowest, bits);
#else
        const int lowest = __builtin_ctz(bits);
#endif
        body(static_cast<std::size_t>(lowest));
    }
}

template <class Body>
FRUSTA_INLINE void for_each_batch_of_group(Body body) {
    FRUSTA_UNROLL
    for (std::size_t first = 0; first < tree_width; first += width) {
        body(Whole{first});
    }
}

/// `value` for the batch's elements that are among `bits`, and 0 for the others.
FRUSTA_INLINE Ints where_set(std::uint32_t bits, Whole batch, std::uint32_t value) {
    static constexpr std::uint32_t each[tree_width] = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    Ints own = Ints(static_cast<std::int32_t>(bits)) & load_words(batch, each);
    return select_ints(as_mask(own == Ints(0)), Ints(0), Ints(static_cast<std::int32_t>(value)));
}

template <class Math>
class SideTest {
public:
    FRUSTA_INLINE explicit SideTest(const Halfspace& side) : outer_(side.outer) {
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, &side.normal[axis], sizeof(bits));
            normal_[axis] = Floats(side.normal[axis]);
            innermost_[axis] = (bits >> 31) * offsetof(BoxGroup, low);
        }
    }

    FRUSTA_INLINE std::uint32_t outside(const BoxGroup& group) const {
        std::uint32_t bits = 0;
        for_each_batch_of_group([&](Whole batch) {
            bits |= Isa::bits(distance<true>(group, batch) < -batch.load(group.doubt))
                    << batch.first;
        });
        return bits;
    }

    FRUSTA_INLINE Mask is_inside(const BoxGroup& group, Whole batch) const {
        return batch.load(group.doubt) < distance<false>(group, batch);
    }

    FRUSTA_INLINE std::uint32_t inside(const BoxGroup& group) const {
        std::uint32_t bits = 0;
        for_each_batch_of_group(
            [&](Whole batch) { bits |= Isa::bits(is_inside(group, batch)) << batch.first; });
        return bits;
    }

private:
    template <bool of_innermost>
    FRUSTA_INLINE Floats distance(const BoxGroup& group, Whole batch) const {
        Floats sum = outer_;
        FRUSTA_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t corner =
                of_innermost ? innermost_[axis] : offsetof(BoxGroup, low) - innermost_[axis];
            const auto* axes =
                reinterpret_cast<const float*>(reinterpret_cast<const std::byte*>(&group) + corner);
            sum = Math::mul_add(normal_[axis], batch.load(axes + axis * tree_width), sum);
        }
        return sum;
    }

    Floats normal_[3];
    Floats outer_;
    std::size_t innermost_[3]; // Where in a group that corner is, in bytes.
};

template <class Math>
FRUSTA_KERNEL std::uint32_t classify(ChosenSides sides, const BoxGroup& group, GroupWords& out) {
    std::uint32_t outside = 0;
    Ints crossed[tree_width / width];
    for_each_batch_of_group([&](Whole batch) { crossed[batch.first / width] = Ints(0); });
    for_each_bit(sides.chosen, [&](std::size_t s) {
        SideTest<Math> side(sides.all[s]);
        outside |= side.outside(group);
        for_each_batch_of_group([&](Whole batch) {
            crossed[batch.first / width] |= select_ints(side.is_inside(group, batch), Ints(0),
                                                        Ints(static_cast<std::int32_t>(1U << s)));
        });
    });
    for_each_batch_of_group(
        [&](Whole batch) { store_ints(batch, out.of, crossed[batch.first / width]); });
    return outside ^ whole_group;
}

/// A side at a time, and only on the leaves that cross it.
template <class Math>
FRUSTA_KERNEL std::uint32_t cull_bundle(ChosenSides sides, const BoxGroup& parents,
                                        const BoxGroup* leaves, GroupWords& kept,
                                        GroupWords* crossing) {
    std::uint32_t touching = whole_group;
    std::uint32_t leaves_inside[32];
    for_each_bit(sides.chosen, [&](std::size_t s) {
        SideTest<Math> side(sides.all[s]);
        touching &= ~side.outside(parents);
        leaves_inside[s] = side.inside(parents);
    });
    for_each_batch_of_group(
        [&](Whole batch) { store_ints(batch, kept.of, where_set(touching, batch, whole_group)); });
    if (crossing != nullptr) {
        for_each_batch_of_group([&](Whole batch) { store_ints(batch, crossing->of, Ints(0)); });
    }
    for_each_bit(sides.chosen, [&](std::size_t s) {
        SideTest<Math> side(sides.all[s]);
        for_each_bit(touching & ~leaves_inside[s], [&](std::size_t leaf) {
            kept.of[leaf] &= ~side.outside(leaves[leaf]);
            if (crossing != nullptr) [[unlikely]] {
                crossing->of[leaf] =
                    (crossing->of[leaf] | ~side.inside(leaves[leaf])) & kept.of[leaf];
            }
        });
    });
    return touching;
}

FRUSTA_KERNEL std::size_t list_values(std::uint32_t leaves, const GroupWords& kept,
                                      const std::uint32_t* values, std::uint32_t* out,
                                      std::size_t room) {
    Compactor compactor(room);
    for_each_bit(leaves, [&](std::size_t leaf) {
        const std::uint32_t boxes = kept.of[leaf];
        for_each_batch_of_group([&](Whole batch) {
            compactor.add(boxes >> batch.first & ((1U << width) - 1), [&](auto append) {
                append(reinterpret_cast<float*>(out),
                       as_floats(load_words(batch, values + leaf * tree_width)));
            });
        });
    });
    return compactor.kept();
}

FRUSTA_KERNEL void mark_kept(std::uint32_t leaves, const GroupWords& kept, std::uint32_t bit,
                             std::uint32_t* marks) {
    for_each_bit(leaves, [&](std::size_t leaf) {
        std::uint32_t* const own = marks + leaf * tree_width;
        for_each_batch_of_group([&](Whole batch) {
            store_ints(batch, own, load_words(batch, own) | where_set(kept.of[leaf], batch, bit));
        });
    });
}

template <class Math>
constexpr BoxTreeKernels table = {
    .classify = classify<Math>,
    .cull_bundle = cull_bundle<Math>,
    .list = list_values,
    .mark = mark_kept,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(BoxTreeKernels)
