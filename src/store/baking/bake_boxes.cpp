// The input is read once, into loose boxes. Those are put in order, and then into groups.
#include "store/baking/bake_boxes.hpp"

#include "base/attributes.hpp"
#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "kernels/bounds/reference_bounds.hpp"
#include "store/baking/box_order.hpp"
#include "store/baking/work_array.hpp"
#include "store/box_tree_layout.hpp"

namespace frusta::detail {
namespace {

constexpr LooseBox box_anywhere = {{}, {}, std::numeric_limits<float>::infinity(), 0};

LooseBox loose_box_of(const reference::OneBound& box) {
    const float magnitude = reference::magnitude_of(box);
    return std::isfinite(magnitude) ? LooseBox{{box.low[0], box.low[1], box.low[2]},
                                               {box.high[0], box.high[1], box.high[2]},
                                               Volume::tolerance * magnitude,
                                               0}
                                    : box_anywhere;
}

/// Holds the box that kernels/objects finds in either arithmetic, and has more doubt than they
/// allow. Their table has the terms, and the margins here are several times theirs.
LooseBox loose_box_around(const BakedObject& object, bool is_sphere) {
    const float* const bound = object.bound;
    float center[3];
    float half[3];
    for (std::size_t j = 0; j < 3; ++j) {
        center[j] = is_sphere ? bound[j] : 0.5f * bound[3 + j] + 0.5f * bound[j];
        half[j] = std::abs(is_sphere ? bound[3] : 0.5f * bound[3 + j] - 0.5f * bound[j]);
    }
    double middle[4];
    double reach[4] = {};
    double terms[4];
    for (std::size_t k = 0; k < 4; ++k) {
        middle[k] = double{object.model[12 + k]} - (k == 3 ? 1 : 0);
        terms[k] = std::abs(middle[k]);
        for (std::size_t j = 0; j < 3; ++j) {
            const double factor = object.model[4 * j + k];
            middle[k] += factor * center[j];
            reach[k] += std::abs(factor) * half[j];
            terms[k] += std::abs(factor) * (std::abs(center[j]) + half[j]);
        }
    }
    const double w_error = terms[3];
    const double largest = terms[0] + terms[1] + terms[2] + 0x1p-50;
    if (!(w_error <= largest_w_error / 2 && largest <= 0x1p60)) {
        return box_anywhere;
    }
    LooseBox box = {{}, {}, static_cast<float>(8 * largest * Volume::tolerance), 0};
    for (std::size_t k = 0; k < 3; ++k) {
        const double margin = 4 * terms[k] * (w_error + object_margin) + 0x1p-58;
        box.low[k] = static_cast<float>(middle[k] - reach[k] - margin);
        box.high[k] = static_cast<float>(middle[k] + reach[k] + margin);
    }
    return box;
}

BakedObject baked_object_at(const ObjectSource& in, std::size_t i) {
    const reference::OneBound local = reference::bound_at(in.local, i);
    const Mat4 model = reference::model_at(in.models, i);
    BakedObject object = {{local.low[0], local.low[1], local.low[2],
                           local.is_sphere ? local.radius : local.high[0], local.high[1],
                           local.high[2]},
                          {}};
    std::transform(model.data(), model.data() + 16, object.model,
                   [](double value) { return static_cast<float>(value); });
    return object;
}

void put_in_group(const LooseBox& box, BoxGroup& group, std::size_t place) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        group.low[axis][place] = box.low[axis];
        group.high[axis][place] = box.high[axis];
    }
    group.doubt[place] = box.doubt;
}

/// Around both corners of each box, since its min may be above its max.
FRUSTA_NOINLINE LooseBox box_around(const BoxGroup& group) {
    constexpr float most = std::numeric_limits<float>::max();
    LooseBox box = {{most, most, most}, {-most, -most, -most}, 0, 0};
    for (std::size_t i = 0; i < tree_width; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float a = group.low[axis][i];
            const float b = group.high[axis][i];
            box.low[axis] = std::min({box.low[axis], a, b});
            box.high[axis] = std::max({box.high[axis], a, b});
        }
        box.doubt = std::max(box.doubt, group.doubt[i]);
    }
    return box;
}

FRUSTA_NOINLINE void fill_parents(BoxGroup* groups, Range children, Range parents, Range chosen) {
    for (std::size_t i = chosen.first * tree_width; i < chosen.end() * tree_width; ++i) {
        put_in_group(box_around(groups[children.first + std::min(i, children.count - 1)]),
                     groups[parents.first + i / tree_width], i % tree_width);
    }
}

/// `read(range, boxes)` sets those of the boxes, but for their numbers.
Error bake_tree(const Options& options, std::size_t size, BoxTree& tree,
                FunctionRef<void(Range, LooseBox*)> read) {
    if (size == 0) {
        return Error::none;
    }
    const BoxTreeLevels levels(size);
    BakingArray<LooseBox> loose(tree.groups.allocator());
    FRUSTA_CHECK(loose.allocate(size));
    FRUSTA_CHECK(resize_for<BoxGroup>(tree.groups, levels[levels.top()].end()));
    FRUSTA_CHECK(resize_for<std::uint32_t>(tree.numbers, levels.bundles() * bundle_size));
    tree.size = size;

    LooseBox* const boxes = loose.data();
    Tasks(options.parallel, size, work_of_baking_a_box).for_each([&](Range range) {
        read(range, boxes);
        for (std::size_t i = range.first; i < range.end(); ++i) {
            boxes[i].number = static_cast<std::uint32_t>(i);
        }
    });
    put_in_tree_order(options.parallel, {boxes, size});

    BoxGroup* const groups = groups_of(tree);
    Tasks(options.parallel, levels.bundles(), 4 * bundle_size).for_each([&](Range bundles) {
        for (std::size_t bundle = bundles.first; bundle < bundles.end(); ++bundle) {
            for (std::size_t i = bundle * bundle_size; i < (bundle + 1) * bundle_size; ++i) {
                const LooseBox& box = boxes[std::min(i, size - 1)];
                put_in_group(box, groups[i / tree_width], i % tree_width);
                numbers_of(tree)[i] = box.number;
            }
            fill_parents(groups, levels[0], levels[1], {bundle, 1});
        }
    });
    for (std::size_t level = 2; level <= levels.top(); ++level) {
        fill_parents(groups, levels[level - 1], levels[level], {0, levels[level].count});
    }
    return Error::none;
}

} // namespace

Error bake(const Options& options, const Boxes& boxes, BoxTree& tree) noexcept {
    return bake_tree(options, boxes.size(), tree, [&](Range range, LooseBox* out) {
        BoundsLoadStage<Boxes> loader(options, boxes);
        for_each_piece(range, block_size, [&](Range block) {
            const BoundsArrays in = loader.fetch(block);
            for (std::size_t i = 0; i < block.count; ++i) {
                out[block.first + i] = loose_box_of(reference::bound_at(in, i));
            }
        });
    });
}

Error bake(const Options& options, const Objects& objects, BoxTree& tree) noexcept {
    FRUSTA_CHECK(resize_for<BakedObject>(tree.objects, objects.size()));
    tree.has_spheres = objects.has_spheres();
    return bake_tree(options, objects.size(), tree, [&](Range range, LooseBox* out) {
        BoundsLoadStage<Objects> loader(options, objects);
        for_each_piece(range, loader.longest(false), [&](Range block) {
            const ObjectSource in = loader.source(block);
            for (std::size_t i = 0; i < block.count; ++i) {
                const BakedObject& object = objects_of(tree)[block.first + i] =
                    baked_object_at(in, i);
                out[block.first + i] = loose_box_around(object, tree.has_spheres);
            }
        });
    });
}

} // namespace frusta::detail
