#include "ops/culling/culling.hpp"

#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {
namespace {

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

} // namespace

template <class Elements>
Result<void> classify_against(const Options& options, const SideList& volume,
                              const Elements& elements, const Strided<Containment>& out) noexcept {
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
Result<std::size_t> cull_against(const Options& options, const SideList& volume,
                                 const Elements& elements, const IndexDelivery& to) noexcept {
    FRUSTA_CHECK(check_numbered(elements.size()));
    FRUSTA_CHECK(VolumeTester<Elements>::check(options, elements));
    const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
        VolumeTester<Elements> tester(options, elements);
        return list_by_blocks(
            inputs, tester.keeps_in_place(), room,
            [&](Range block, const KeptList& out) { return tester.keep(volume, block, out); });
    };
    return deliver_indices(options.parallel, {elements.size(), work_against(volume)}, to, list);
}

template Result<void> classify_against(const Options&, const SideList&, const Boxes&,
                                       const Strided<Containment>&) noexcept;
template Result<void> classify_against(const Options&, const SideList&, const Spheres&,
                                       const Strided<Containment>&) noexcept;
template Result<void> classify_against(const Options&, const SideList&, const Positions&,
                                       const Strided<Containment>&) noexcept;
template Result<std::size_t> cull_against(const Options&, const SideList&, const Boxes&,
                                          const IndexDelivery&) noexcept;
template Result<std::size_t> cull_against(const Options&, const SideList&, const Spheres&,
                                          const IndexDelivery&) noexcept;
template Result<std::size_t> cull_against(const Options&, const SideList&, const Positions&,
                                          const IndexDelivery&) noexcept;

} // namespace frusta::detail
