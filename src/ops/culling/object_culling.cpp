#include <frusta/object_culling.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "exec/tasks.hpp"
#include "ops/culling/view_masks.hpp"
#include "ops/culling/volume_parts.hpp"

namespace frusta {
namespace {

using namespace detail;

Result<std::size_t> list_objects(const CullingVolume& volume, const Objects& objects,
                                 std::span<std::uint32_t> kept, Delivery to) {
    const Options& options = volume.options();
    FRUSTA_CHECK(check_numbered(objects.size()));
    FRUSTA_CHECK(check_bounds(options, objects));
    const auto& kernels = kernels_for<ObjectKernels>(options);
    const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
        BoundsLoadStage<Objects> loader(options, objects);
        return list_by_pieces(inputs, loader.longest(!has_parts(volume)), room,
                              [&](Range block, const KeptList& out) {
                                  const ObjectSource source = loader.source(block);
                                  return has_parts(volume)
                                             ? keep_in_parts(volume, source, block.count, out)
                                             : kernels.keep_objects(volume.internal_sides(), source,
                                                                    block.count, out);
                              });
    };
    return deliver_indices({options.parallel, objects.size(), work_of_an_object}, kept, to, list);
}

/// Marks with each view's own arithmetic. They nearly always agree, and one pass then serves all.
class ViewMarker {
public:
    ViewMarker(const ScatteredViews& views, const Options& options)
        : views_(views), count_(views.count), options_(options) {
        for (std::size_t v = 0; v < count_; ++v) {
            sides_[v] = views.volumes[v]->internal_part(0);
            with_parts_ |= (has_parts(*views.volumes[v]) ? 1U : 0U) << v;
            if (views.volumes[v]->options().arithmetic != options.arithmetic) {
                dissenters_ |= std::uint32_t{1} << v;
                dissenting_options_ = views.volumes[v]->options();
            }
        }
    }

    /// Otherwise, one block at most.
    bool takes_any_count() const { return (dissenters_ | with_parts_) == 0; }

    template <class Source>
    void mark(const Source& in, std::size_t count, std::uint32_t* masks) const {
        mark_touching(options_, {sides_, count_}, in, count, masks);
        std::uint32_t theirs[block_size];
        if (dissenters_ != 0) {
            mark_touching(dissenting_options_, {sides_, count_}, in, count, theirs);
            for (std::size_t i = 0; i < count; ++i) {
                masks[i] = (masks[i] & ~dissenters_) | (theirs[i] & dissenters_);
            }
        }
        for (std::size_t v = 0; with_parts_ != 0 && v < count_; ++v) {
            if ((with_parts_ >> v & 1) != 0) {
                mark_parts(*views_.volumes[v], in, count, theirs);
                add_view(v, theirs, count, masks);
            }
        }
    }

private:
    FRUSTA_NOINLINE static void add_view(std::size_t v, const std::uint32_t* parts,
                                         std::size_t count, std::uint32_t* masks) {
        for (std::size_t i = 0; i < count; ++i) {
            masks[i] |= (parts[i] != 0 ? 1U : 0U) << v;
        }
    }

    const ScatteredViews& views_;
    SideList sides_[max_views];
    std::size_t count_;
    Options options_;
    std::uint32_t dissenters_ = 0; // The views whose arithmetic is not that of `options_`.
    std::uint32_t with_parts_ = 0;
    Options dissenting_options_;
};

template <class Bounds>
Result<void> mark_all(const ScatteredViews& views, const Bounds& bounds, std::size_t work_to_read,
                      const Strided<std::uint32_t>& masks) {
    const Result<Options> options = views.count == 0 ? resolve({}) : views.volumes[0]->options();
    FRUSTA_CHECK(options);
    FRUSTA_CHECK(check_bounds(*options, bounds), check_outputs(bounds.size(), masks));
    const ViewMarker marker(views, *options);
    Tasks(options->parallel, bounds.size(), work_to_read + views.count).for_each([&](Range range) {
        BoundsLoadStage<Bounds> loader(*options, bounds);
        StagedOutput out(masks);
        for_each_piece(range, loader.longest(out.is_direct() && marker.takes_any_count()),
                       [&](Range block) {
                           marker.mark(loader.source(block), block.count, out.at(block.first));
                           out.flush(block);
                       });
    });
    return {};
}

template <class Bounds>
Result<void> mark_adjacent(std::span<const ConvexVolume> views, const Bounds& bounds,
                           const Strided<std::uint32_t>& masks) {
    const Result<ScatteredViews> each = scattered(views);
    FRUSTA_CHECK(each);
    return scattered_view_masks(*each, bounds, masks);
}

} // namespace

Result<void> detail::scattered_view_masks(const ScatteredViews& views, const Objects& bounds,
                                          const Strided<std::uint32_t>& masks) noexcept {
    return mark_all(views, bounds, work_of_an_object, masks);
}

Result<void> detail::scattered_view_masks(const ScatteredViews& views, const Boxes& bounds,
                                          const Strided<std::uint32_t>& masks) noexcept {
    return mark_all(views, bounds, 1, masks);
}

Result<void> detail::scattered_view_masks(const ScatteredViews& views, const Spheres& bounds,
                                          const Strided<std::uint32_t>& masks) noexcept {
    return mark_all(views, bounds, 1, masks);
}

Result<std::size_t> cull_objects(const CullingVolume& volume, const Objects& objects,
                                 std::span<std::uint32_t> kept) noexcept {
    return list_objects(volume, objects, kept, Delivery::whole);
}

Result<std::size_t> cull_objects_in_pieces(const CullingVolume& volume, const Objects& objects,
                                           std::span<std::uint32_t> kept,
                                           const PieceReceiver& receiver) noexcept {
    return list_objects(volume, objects, kept, receiver);
}

Result<std::size_t> count_kept_objects(const CullingVolume& volume,
                                       const Objects& objects) noexcept {
    return list_objects(volume, objects, {}, Delivery::count_only);
}

Result<void> view_masks(std::span<const ConvexVolume> views, const Objects& objects,
                        const Strided<std::uint32_t>& masks) noexcept {
    return mark_adjacent(views, objects, masks);
}

Result<void> view_masks(std::span<const ConvexVolume> views, const Boxes& boxes,
                        const Strided<std::uint32_t>& masks) noexcept {
    return mark_adjacent(views, boxes, masks);
}

Result<void> view_masks(std::span<const ConvexVolume> views, const Spheres& spheres,
                        const Strided<std::uint32_t>& masks) noexcept {
    return mark_adjacent(views, spheres, masks);
}

} // namespace frusta
