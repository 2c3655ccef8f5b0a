#include <frusta/culling_volume.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "exec/tasks.hpp"

namespace frusta {
namespace {

using namespace detail;

/// In projected vertices.
std::size_t work_against(const SideList& volume) {
    return divide_up(volume.count, 3);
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

    void classify(const SideList& volume, Range block, std::uint8_t* out) {
        kernels_.classify(volume, loader_.fetch(block), block.count, out);
    }
    std::size_t keep(const SideList& volume, Range block, const KeptList& out) {
        return kernels_.keep_bounds(volume, loader_.source(block), block.count, out);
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

    void classify(const SideList& volume, Range block, std::uint8_t* out) {
        kernels_.classify_points(volume, loader_.floats(block, block_), block.count, out);
    }
    std::size_t keep(const SideList& volume, Range block, const KeptList& out) {
        return kernels_.keep_points(volume, loader_.floats(block, block_), block.count, out);
    }

private:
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
            range, tester.classifies_in_place() && classes.is_direct(), [&](Range block) {
                tester.classify(volume, block,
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
            inputs, tester.keeps_in_place(), room,
            [&](Range block, const KeptList& out) { return tester.keep(volume, block, out); });
    };
    return deliver_indices({options.parallel, elements.size(), work_against(volume)}, kept, to,
                           list);
}

} // namespace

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
