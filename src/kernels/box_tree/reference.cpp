// Reference culling of a tree's boxes.
#include "kernels/common/reference.hpp"
#include "kernels/box_tree/table.hpp"

namespace frusta::detail::reference {
namespace {

bool has_bit(std::uint32_t bits, std::size_t i) {
    return (bits >> i & 1) != 0;
}

template <class Math>
std::uint32_t classify(ChosenSides sides, const BoxGroup& group, GroupWords& crossed) {
    std::uint32_t touching = whole_group;
    crossed = {};
    for (std::uint32_t rest = sides.chosen; rest != 0; rest &= rest - 1) {
        const int s = std::countr_zero(rest);
        for (std::size_t i = 0; i < tree_width; ++i) {
            // The distances of the box's innermost and outermost corners.
            float most = sides.all[s].outer;
            float least = most;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float normal = sides.all[s].normal[axis];
                most = Math::mul_add(normal, (normal < 0 ? group.low : group.high)[axis][i], most);
                least =
                    Math::mul_add(normal, (normal < 0 ? group.high : group.low)[axis][i], least);
            }
            touching &= most < -group.doubt[i] ? ~(1U << i) : whole_group;
            crossed.of[i] |= least > group.doubt[i] ? 0 : 1U << s;
        }
    }
    return touching;
}

template <class Math>
std::uint32_t cull_bundle(ChosenSides sides, const BoxGroup& parents, const BoxGroup* leaves,
                          GroupWords& kept, GroupWords* crossing) {
    GroupWords of_leaves;
    const std::uint32_t touching = classify<Math>(sides, parents, of_leaves);
    for (std::size_t leaf = 0; leaf < tree_width; ++leaf) {
        GroupWords of_boxes = {};
        kept.of[leaf] = has_bit(touching, leaf) ? classify<Math>({sides.all, of_leaves.of[leaf]},
                                                                 leaves[leaf], of_boxes)
                                                : 0;
        if (crossing != nullptr) {
            crossing->of[leaf] = 0;
            for (std::size_t i = 0; i < tree_width; ++i) {
                crossing->of[leaf] |= of_boxes.of[i] != 0 ? kept.of[leaf] & 1U << i : 0;
            }
        }
    }
    return touching;
}

template <class Body>
void for_each_kept(const GroupWords& kept, Body body) {
    for (std::size_t i = 0; i < bundle_size; ++i) {
        if (has_bit(kept.of[i / tree_width], i % tree_width)) {
            body(i);
        }
    }
}

std::size_t list_values(std::uint32_t /*leaves*/, const GroupWords& kept,
                        const std::uint32_t* values, std::uint32_t* out, std::size_t room) {
    std::size_t count = 0;
    for_each_kept(kept, [&](std::size_t i) {
        if (count < room) {
            out[count] = values[i];
        }
        ++count;
    });
    return count;
}

void mark_kept(std::uint32_t /*leaves*/, const GroupWords& kept, std::uint32_t bit,
               std::uint32_t* marks) {
    for_each_kept(kept, [&](std::size_t i) { marks[i] |= bit; });
}

template <class Math>
constexpr BoxTreeKernels table = {
    .classify = classify<Math>,
    .cull_bundle = cull_bundle<Math>,
    .list = list_values,
    .mark = mark_kept,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(BoxTreeKernels)
