#include <frusta/culling_volume.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "exec/tasks.hpp"
#include "ops/culling/volume_parts.hpp"

namespace frusta {
namespace {

using namespace detail;

/// In projected vertices.
std::size_t work_against(const SideList& volume) {
    return divide_up(volume.count, 3);
}

/// For at most one block. A volume with parts has nothing inside, so a class is 0 or 1.
FRUSTA_NOINLINE void classify_parts(const CullingVolume& volume, std::size_t count,
                                    std::uint8_t* out,
                                    FunctionRef<void(const SideList&, std::uint8_t*)> classify) {
    std::uint8_t any[block_size] = {};
    std::uint8_t classes[block_size] = {};
    for (std::size_t part = 0; part < volume.internal_part_count(); ++part) {
        classify(volume.internal_part(part), classes);
        for (std::size_t i = 0; i < block_size; ++i) {
            any[i] |= classes[i];
        }
    }
    std::copy_n(any, count, out);
}

/// Brings one thread's share of the elements to the kernels that suit them.
template <class Bounds>
class VolumeTester {
public:
    VolumeTester(const Options& options, const Bounds& bounds)
        : kernels_(kernels_for<BoundsKernels>(options)), loader_(options, bounds) {}

    static Error check(const Options& options, const Bounds& bounds) {
        return check_bounds(options, bounds);
    }
    bool classifies_in_place() const { return loader_.is_direct(); }
    bool keeps_in_place() const { return loader_.is_read_in_place(); }

    void classify(const CullingVolume& volume, Range block, std::uint8_t* out) {
        const BoundsArrays in = loader_.fetch(block);
        const auto against = [&](const SideList& sides, std::uint8_t* classes) {
            kernels_.classify(sides, in, block.count, classes);
        };
        has_parts(volume) ? classify_parts(volume, block.count, out, against)
                          : against(volume.internal_sides(), out);
    }
    std::size_t keep(const CullingVolume& volume, Range block, const KeptList& out) {
        const BoundsSource in = loader_.source(block);
        return has_parts(volume)
                   ? keep_in_parts(volume, in, block.count, out)
                   : kernels_.keep_bounds(volume.internal_sides(), in, block.count, out);
    }

private:
    const BoundsKernels& kernels_;
    BoundsLoadStage<Bounds> loader_;
};

template <>
class VolumeTester<Positions> {
public:
    VolumeTester(const Options& options, const Positions& points)
        : kernels_(kernels_for<BoundsKernels>(options)), loader_(options, points) {}

    static Error check(const Options& options, const Positions& points) {
        return check_positions(options, points);
    }
    bool classifies_in_place() const { return loader_.is_direct(); }
    bool keeps_in_place() const { return loader_.is_direct(); }

    void classify(const CullingVolume& volume, Range block, std::uint8_t* out) {
        const Arrays in = loader_.floats(block, block_);
        const auto against = [&](const SideList& sides, std::uint8_t* classes) {
            kernels_.classify_points(sides, in, block.count, classes);
        };
        has_parts(volume) ? classify_parts(volume, block.count, out, against)
                          : against(volume.internal_sides(), out);
    }
    std::size_t keep(const CullingVolume& volume, Range block, const KeptList& out) {
        return has_parts(volume)
                   ? keep_by_classes(volume, block, out)
                   : kernels_.keep_points(volume.internal_sides(), loader_.floats(block, block_),
                                          block.count, out);
    }

private:
    FRUSTA_NOINLINE std::size_t keep_by_classes(const CullingVolume& volume, Range block,
                                                const KeptList& out) {
        std::uint8_t classes[block_size] = {};
        classify(volume, block, classes);
        std::uint32_t masks[block_size];
        std::ranges::copy(classes, masks);
        return list_marked(masks, block.count, out);
    }

    const BoundsKernels& kernels_;
    LoadStage loader_;
    Block block_;
};

template <class Elements>
Result<void> classify_against(const CullingVolume& region, const Elements& elements,
                              const Strided<Containment>& out) {
    const Options& options = region.options();
    const SideList volume = region.internal_sides();
    FRUSTA_CHECK(VolumeTester<Elements>::check(options, elements),
                 check_outputs(elements.size(), out));
    Tasks(options.parallel, elements.size(), work_against(volume)).for_each([&](Range range) {
        VolumeTester<Elements> tester(options, elements);
        StagedOutput classes(out);
        for_each_block(
            range, tester.classifies_in_place() && !has_parts(region) && classes.is_direct(),
            [&](Range block) {
                tester.classify(region, block,
                                reinterpret_cast<std::uint8_t*>(classes.at(block.first)));
                classes.flush(block);
            });
    });
    return {};
}

template <class Elements>
Result<std::size_t> cull_against(const CullingVolume& region, const Elements& elements,
                                 std::span<std::uint32_t> kept, Delivery to) {
    const Options& options = region.options();
    const SideList volume = region.internal_sides();
    FRUSTA_CHECK(check_numbered(elements.size()));
    FRUSTA_CHECK(VolumeTester<Elements>::check(options, elements));
    const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
        VolumeTester<Elements> tester(options, elements);
        return list_by_blocks(
            inputs, tester.keeps_in_place() && !has_parts(region), room,
            [&](Range block, const KeptList& out) { return tester.keep(region, block, out); });
    };
    return deliver_indices({options.parallel, elements.size(), work_against(volume)}, kept, to,
                           list);
}

} // namespace

FRUSTA_NOINLINE std::size_t detail::list_marked(std::uint32_t* masks, std::size_t count,
                                                const KeptList& out) noexcept {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) { // With no branch, since it could not be foreseen.
        const bool is_kept = masks[i] != 0;
        masks[kept] = out.first + static_cast<std::uint32_t>(i);
        kept += is_kept ? 1 : 0;
    }
    if (out.numbers != nullptr) {
        std::copy_n(masks, std::min(kept, out.room), out.numbers);
    }
    return kept;
}

Result<void> CullingVolume::classify(const Boxes& boxes,
                                     const Strided<Containment>& out) const noexcept {
    return classify_against(*this, boxes, out);
}

Result<std::size_t> CullingVolume::cull(const Boxes& boxes,
                                        std::span<std::uint32_t> kept) const noexcept {
    return cull_against(*this, boxes, kept, Delivery::whole);
}

Result<std::size_t> CullingVolume::cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept {
    return cull_against(*this, boxes, kept, receiver);
}

Result<std::size_t> CullingVolume::count_kept(const Boxes& boxes) const noexcept {
    return cull_against(*this, boxes, {}, Delivery::count_only);
}

Result<void> CullingVolume::classify(const Spheres& spheres,
                                     const Strided<Containment>& out) const noexcept {
    return classify_against(*this, spheres, out);
}

Result<std::size_t> CullingVolume::cull(const Spheres& spheres,
                                        std::span<std::uint32_t> kept) const noexcept {
    return cull_against(*this, spheres, kept, Delivery::whole);
}

Result<std::size_t> CullingVolume::cull_in_pieces(const Spheres& spheres,
                                                  std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept {
    return cull_against(*this, spheres, kept, receiver);
}

Result<std::size_t> CullingVolume::count_kept(const Spheres& spheres) const noexcept {
    return cull_against(*this, spheres, {}, Delivery::count_only);
}

Result<void> CullingVolume::classify(const Positions& points,
                                     const Strided<Containment>& out) const noexcept {
    return classify_against(*this, points, out);
}

Result<std::size_t> CullingVolume::cull(const Positions& points,
                                        std::span<std::uint32_t> kept) const noexcept {
    return cull_against(*this, points, kept, Delivery::whole);
}

Result<std::size_t> CullingVolume::cull_in_pieces(const Positions& points,
                                                  std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept {
    return cull_against(*this, points, kept, receiver);
}

Result<std::size_t> CullingVolume::count_kept(const Positions& points) const noexcept {
    return cull_against(*this, points, {}, Delivery::count_only);
}

} // namespace frusta
