// A walk down the tree, for one view or for many. It tests a bundle only against the sides that it
// crosses, and copies the numbers of whatever lies wholly inside.
#include <frusta/baked_boxes.hpp>

#include "base/attributes.hpp"
#include "base/memory.hpp"
#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "ops/culling/marking.hpp"
#include "ops/culling/view_masks.hpp"
#include "store/baking/bake_boxes.hpp"
#include "store/box_tree_layout.hpp"

#include <bit>
#include <memory>

namespace frusta {
namespace {

using namespace detail;

template <class Body>
void for_each_set_bit(std::uint32_t bits, Body body) {
    for (; bits != 0; bits &= bits - 1) {
        body(static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

/// From 1 to 32.
std::uint32_t lowest_bits(std::size_t count) {
    return UINT32_MAX >> (32 - count);
}

/// A volume, or one of its convex parts.
struct TreeView {
    const CullingVolume* volume;
    const Halfspace* sides;
    std::size_t part;
    const BoxTreeKernels* kernels; // Each view has its own arithmetic.

    static TreeView of(const CullingVolume& volume, std::size_t part) {
        return {&volume, volume.internal_part(part).sides, part,
                &kernels_for<BoxTreeKernels>(volume.options())};
    }
    SideList all_sides() const { return volume->internal_part(part); }
};

/// Lists what the views keep of some bundles, as far as it fits, and counts all of it.
class TreeWalk {
public:
    /// `masks` is null, or has the room of `kept`.
    TreeWalk(const BoxTree& tree, const BoxTreeLevels& levels, std::span<const TreeView> views,
             Range bundles, std::span<std::uint32_t> kept, std::uint32_t* masks)
        : tree_(tree), levels_(levels), groups_(groups_of(tree)), views_(views), bundles_(bundles),
          kept_(kept), masks_(masks) {}

    FRUSTA_NOINLINE std::size_t run() {
        Standing root;
        root.inside = 0;
        root.crossing = lowest_bits(views_.size());
        for (std::size_t v = 0; v < views_.size(); ++v) {
            root.sides[v] = lowest_bits(views_[v].all_sides().count);
        }
        visit(levels_.top(), 0, root);
        return count_;
    }

private:
    /// How the box around a group stands to the views.
    struct Standing {
        std::uint32_t inside;
        std::uint32_t crossing;
        std::uint32_t sides[max_views]; ///< Those that it may cross, for each view that it crosses.
    };

    std::size_t room() const { return kept_.size() - std::min(count_, kept_.size()); }

    void visit(std::size_t level, std::size_t group, const Standing& standing) {
        level == 1 ? visit_bundle(group, standing) : visit_children(level, group, standing);
    }

    FRUSTA_NOINLINE void visit_children(std::size_t level, std::size_t group,
                                        const Standing& standing) {
        std::uint32_t touching[max_views];
        std::uint32_t crossing[max_views];
        std::uint32_t seen = standing.inside != 0 ? whole_group : 0;
        for_each_set_bit(standing.crossing, [&](std::size_t v) {
            seen |= touching[v] =
                views_[v].kernels->classify({views_[v].sides, standing.sides[v]},
                                            groups_[levels_[level].first + group], crossed_[v]);
            crossing[v] = 0;
            for (std::size_t i = 0; i < tree_width; ++i) {
                crossing[v] |= (crossed_[v].of[i] != 0 ? 1U : 0U) << i;
            }
        });
        const std::size_t bundles_each = std::size_t{1} << 4 * (level - 2);
        static_assert(tree_width == 1 << 4);
        for_each_set_bit(seen, [&](std::size_t i) {
            const std::size_t child = group * tree_width + i;
            const std::size_t first = std::max(child * bundles_each, bundles_.first);
            const std::size_t end = std::min((child + 1) * bundles_each, bundles_.end());
            if (first >= end) {
                return;
            }
            Standing own;
            own.inside = standing.inside;
            own.crossing = 0;
            for_each_set_bit(standing.crossing, [&](std::size_t v) {
                own.inside |= ((touching[v] & ~crossing[v]) >> i & 1) << v;
                own.crossing |= ((touching[v] & crossing[v]) >> i & 1) << v;
                own.sides[v] = level == 2 ? crossed_[v].of[i] : standing.sides[v];
            });
            own.crossing != 0 ? visit(level - 1, child, own) : keep_all(first, end, own.inside);
        });
    }

    void keep_all(std::size_t first_bundle, std::size_t end_bundle, std::uint32_t mask) {
        const std::size_t first = first_bundle * bundle_size;
        const std::size_t count = std::min(end_bundle * bundle_size, tree_.size) - first;
        if (const std::size_t fitting = std::min(count, room()); fitting != 0) {
            std::copy_n(numbers_of(tree_) + first, fitting, &kept_[count_]);
            if (masks_ != nullptr) {
                std::fill_n(masks_ + count_, fitting, mask);
            }
        }
        count_ += count;
    }

    /// Returns the leaves that may have boxes among the `kept`.
    std::uint32_t cull_bundle(std::size_t bundle, const TreeView& view, std::uint32_t sides,
                              GroupWords& kept) const {
        const bool of_objects = objects_of(tree_) != nullptr;
        GroupWords crossing;
        const std::uint32_t leaves = view.kernels->cull_bundle(
            {view.sides, sides}, groups_[levels_[1].first + bundle], groups_ + bundle * tree_width,
            kept, of_objects ? &crossing : nullptr);
        if (of_objects) {
            drop_objects_outside(view, bundle, crossing, kept);
        }
        return leaves;
    }

    /// The box around an object may cross a side that the object is outside.
    FRUSTA_NOINLINE void drop_objects_outside(const TreeView& view, std::size_t bundle,
                                              const GroupWords& crossing, GroupWords& kept) const {
        std::uint8_t places[bundle_size];
        std::size_t count = 0;
        for (std::size_t leaf = 0; leaf < tree_width; ++leaf) {
            for_each_set_bit(crossing.of[leaf], [&](std::size_t i) {
                places[count++] = static_cast<std::uint8_t>(leaf * tree_width + i);
            });
        }
        constexpr std::size_t at_once = 32;
        for_each_piece({0, count}, at_once, [&](Range piece) {
            BakedObject objects[at_once];
            for (std::size_t i = 0; i < piece.count; ++i) {
                const std::size_t place = bundle * bundle_size + places[piece.first + i];
                objects[i] = objects_of(tree_)[numbers_of(tree_)[place]];
            }
            const auto* const first = reinterpret_cast<const std::byte*>(objects);
            const ObjectSource source = {
                {tree_.has_spheres ? BoundsForm::sphere_rows : BoundsForm::box_rows,
                 {},
                 {first, sizeof(BakedObject)}},
                {first + offsetof(BakedObject, model), sizeof(BakedObject), 4, false}};
            const SideList sides = view.all_sides();
            std::uint32_t touches[at_once];
            mark_touching(view.volume->options(), {&sides, 1}, source, piece.count, touches);
            for (std::size_t i = 0; i < piece.count; ++i) {
                const std::size_t place = places[piece.first + i];
                kept.of[place / tree_width] ^= (touches[i] ^ 1) << place % tree_width;
            }
        });
    }

    /// What any view keeps, and the `marks` of which do.
    FRUSTA_NOINLINE std::uint32_t mark_bundle(std::size_t bundle, const Standing& standing,
                                              GroupWords& kept, std::uint32_t* marks) const {
        std::uint32_t leaves = standing.inside != 0 ? whole_group : 0;
        std::ranges::fill(kept.of, leaves);
        std::fill_n(marks, bundle_size, standing.inside);
        for_each_set_bit(standing.crossing, [&](std::size_t v) {
            GroupWords own;
            const std::uint32_t own_leaves = cull_bundle(bundle, views_[v], standing.sides[v], own);
            views_[v].kernels->mark(own_leaves, own, 1U << v, marks);
            leaves |= own_leaves;
            for (std::size_t leaf = 0; leaf < tree_width; ++leaf) {
                kept.of[leaf] |= own.of[leaf];
            }
        });
        return leaves;
    }

    void visit_bundle(std::size_t bundle, const Standing& standing) {
        GroupWords kept;
        alignas(cache_line) std::uint32_t marks[bundle_size];
        const std::uint32_t leaves = views_.size() == 1 && masks_ == nullptr
                                         ? cull_bundle(bundle, views_[0], standing.sides[0], kept)
                                         : mark_bundle(bundle, standing, kept, marks);
        for (std::size_t spare = tree_.size - bundle * bundle_size; spare < bundle_size; ++spare) {
            kept.of[spare / tree_width] &= ~(1U << spare % tree_width);
        }
        const std::size_t place = kept_.size() - room();
        if (masks_ != nullptr) {
            views_[0].kernels->list(leaves, kept, marks, masks_ + place, room());
        }
        count_ += views_[0].kernels->list(leaves, kept, numbers_of(tree_) + bundle * bundle_size,
                                          kept_.data() + place, room());
    }

    const BoxTree& tree_;
    const BoxTreeLevels& levels_;
    const BoxGroup* groups_;
    std::span<const TreeView> views_;
    Range bundles_;
    std::span<std::uint32_t> kept_;
    std::uint32_t* masks_;
    std::size_t count_ = 0;
    // Of the last group that was classified. One for each level would take too much stack, so only
    // the bundles, which are most of the walk, are spared the sides that they do not cross.
    GroupWords crossed_[max_views];
};

FRUSTA_NOINLINE Result<std::size_t> cull_tree(const BoxTree& tree, std::span<const TreeView> views,
                                              std::span<std::uint32_t> kept, std::uint32_t* masks) {
    FRUSTA_CHECK(check_span(kept));
    if (tree.size == 0 || views.empty()) {
        return std::size_t{0};
    }
    const BoxTreeLevels levels(tree.size);
    const auto count = [&](Range bundles) {
        return TreeWalk(tree, levels, views, bundles, {}, nullptr).run();
    };
    // The last bundle is not full, so a place may reach past a room that is enough for every box.
    const auto write = [&](Range bundles, Range place) {
        const std::size_t first = std::min(place.first, kept.size());
        return TreeWalk(tree, levels, views, bundles,
                        kept.subspan(first, std::min(place.count, kept.size() - first)),
                        masks != nullptr ? masks + first : nullptr)
            .run();
    };
    // Most bundles are never reached, so each is little work.
    const Workload load = {views[0].volume->options().parallel, levels.bundles(), 8 * views.size(),
                           bundle_size};
    const std::size_t room =
        kept.size() >= tree.size ? levels.bundles() * bundle_size : kept.size();
    return deliver({load, count, write}, room, Delivery::whole);
}

// These two are apart, since moving a tree takes much code.

FRUSTA_NOINLINE void use_allocator(BoxTree& tree, const Allocator& allocator) {
    for (Columns* const columns : {&tree.groups, &tree.numbers, &tree.objects}) {
        *columns = Columns(1, 0, allocator);
    }
}

FRUSTA_NOINLINE void refuse_if(Error error, Result<BakedBoxes>& baked) {
    if (error != Error::none) {
        std::destroy_at(&baked);
        std::construct_at(&baked, error);
    }
}

template <class Bounds>
Error check_and_bake(const Bounds& bounds, const Allocator& allocator, const Options& options,
                     BoxTree& tree) {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(check_numbered(bounds.size()), resolved, check_allocator(allocator));
    FRUSTA_CHECK(check_bounds(*resolved, bounds));
    use_allocator(tree, allocator);
    return bake(*resolved, bounds, tree);
}

} // namespace

Result<BakedBoxes> BakedBoxes::create(const Boxes& boxes, const Allocator& allocator,
                                      const Options& options) noexcept {
    Result<BakedBoxes> baked(std::in_place);
    refuse_if(check_and_bake(boxes, allocator, options, baked->tree_), baked);
    return baked;
}

Result<BakedBoxes> BakedBoxes::create(const Objects& objects, const Allocator& allocator,
                                      const Options& options) noexcept {
    Result<BakedBoxes> baked(std::in_place);
    refuse_if(check_and_bake(objects, allocator, options, baked->tree_), baked);
    return baked;
}

Result<std::size_t> CullingVolume::cull(const BakedBoxes& boxes,
                                        std::span<std::uint32_t> kept) const noexcept {
    TreeView parts[most_volume_parts];
    for (std::size_t i = 0; i < part_count_; ++i) {
        parts[i] = TreeView::of(*this, i);
    }
    return cull_tree(boxes.internal_tree(), {parts, part_count_}, kept, nullptr);
}

Result<std::size_t> detail::scattered_view_masks(const ScatteredViews& views,
                                                 const BakedBoxes& boxes,
                                                 std::span<std::uint32_t> kept,
                                                 std::span<std::uint32_t> masks) noexcept {
    FRUSTA_CHECK(check_span(masks), unless(masks.size() == kept.size(), Error::count_mismatch));
    TreeView each[max_views];
    std::uint32_t parts_of[max_views] = {};
    std::size_t parts = 0;
    for (std::size_t v = 0; v < views.count; ++v) {
        for (std::size_t i = 0; i < views.volumes[v]->internal_part_count(); ++i) {
            FRUSTA_CHECK(unless(parts < max_views, Error::too_many_views));
            parts_of[v] |= 1U << parts;
            each[parts++] = TreeView::of(*views.volumes[v], i);
        }
    }
    const Result<std::size_t> count =
        cull_tree(boxes.internal_tree(), {each, parts}, kept, masks.data());
    for (std::uint32_t& mask : masks.first(count && parts != views.count ? *count : 0)) {
        const std::uint32_t by_part = std::exchange(mask, 0);
        for (std::size_t v = 0; v < views.count; ++v) {
            mask |= ((by_part & parts_of[v]) != 0 ? 1U : 0U) << v;
        }
    }
    return count;
}

Result<std::size_t> view_masks(std::span<const ConvexVolume> views, const BakedBoxes& boxes,
                               std::span<std::uint32_t> kept,
                               std::span<std::uint32_t> masks) noexcept {
    const Result<ScatteredViews> each = scattered(views);
    FRUSTA_CHECK(each);
    return scattered_view_masks(*each, boxes, kept, masks);
}

} // namespace frusta
