#include <frusta/level_of_detail.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "exec/tasks.hpp"
#include "ops/culling/marking.hpp"
#include "ops/culling/size_gauge.hpp"
#include "ops/culling/viewpoint.hpp"

#include <cmath>
#include <limits>

namespace frusta {
namespace {

using namespace detail;

/// In projected vertices.
template <class Bounds>
constexpr std::size_t work_of_a_size = std::is_same_v<Bounds, Objects> ? work_of_an_object : 2;

template <class Bounds>
Result<void> measure_all(const Projector& projector, const Bounds& bounds,
                         const Strided<float>& pixels) {
    const Options& options = projector.options();
    const Result<SizeGauge> gauge = SizeGauge::of(projector, are_doubles(bounds));
    FRUSTA_CHECK(gauge, check_bounds(options, bounds), check_outputs(bounds.size(), pixels));
    Tasks(options.parallel, bounds.size(), work_of_a_size<Bounds>).for_each([&](Range range) {
        BoundsLoadStage<Bounds> loader(options, bounds);
        StagedOutput out(pixels);
        for_each_piece(range, loader.longest(false), [&](Range block) {
            gauge->measure(loader.source(block, gauge->origin()), block.count, out.at(block.first));
            out.flush(block);
        });
    });
    return {};
}

/// The least float that is not below `least_pixels`, so that floats compare with both alike.
Result<float> least_size_of(double least_pixels) {
    constexpr float largest = std::numeric_limits<float>::max();
    FRUSTA_CHECK(unless(least_pixels >= 0 && least_pixels <= largest, Error::invalid_size));
    const auto nearest = static_cast<float>(least_pixels);
    return nearest < least_pixels ? std::nextafter(nearest, largest) : nearest;
}

template <class Bounds>
Result<std::size_t> cull_specks(const Projector& projector, const Bounds& bounds,
                                double least_pixels, std::span<std::uint32_t> kept, Delivery to) {
    const Options& options = projector.options();
    const Result<SizeGauge> gauge = SizeGauge::of(projector, are_doubles(bounds));
    const Result<float> least = least_size_of(least_pixels);
    FRUSTA_CHECK(gauge, least, check_numbered(bounds.size()));
    FRUSTA_CHECK(check_bounds(options, bounds));
    const Volume volume = view_volume_of(projector);
    const SideList sides = volume;
    const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
        BoundsLoadStage<Bounds> loader(options, bounds);
        return list_by_pieces(
            inputs, loader.longest(false), room, [&](Range block, const KeptList& out) {
                const auto source = loader.source(block);
                alignas(cache_line) std::uint32_t in_view[block_size];
                alignas(cache_line) float pixels[block_size];
                mark_touching(options, {&sides, 1}, source, block.count, in_view);
                gauge->measure(are_doubles(bounds) ? loader.source(block, gauge->origin()) : source,
                               block.count, pixels);
                return kernels_for<LodKernels>(options).keep_at_least(*least, pixels, in_view,
                                                                      block.count, out);
            });
    };
    return deliver_indices({options.parallel, bounds.size(), 2 * work_of_a_size<Bounds>}, kept, to,
                           list);
}

} // namespace

Result<void> screen_sizes(const Projector& projector, const Spheres& spheres,
                          const Strided<float>& pixels) noexcept {
    return measure_all(projector, spheres, pixels);
}

Result<void> screen_sizes(const Projector& projector, const Boxes& boxes,
                          const Strided<float>& pixels) noexcept {
    return measure_all(projector, boxes, pixels);
}

Result<void> screen_sizes(const Projector& projector, const Objects& objects,
                          const Strided<float>& pixels) noexcept {
    return measure_all(projector, objects, pixels);
}

Result<std::size_t> cull_by_size(const Projector& projector, const Spheres& spheres,
                                 double least_pixels, std::span<std::uint32_t> kept) noexcept {
    return cull_specks(projector, spheres, least_pixels, kept, Delivery::whole);
}

Result<std::size_t> cull_by_size(const Projector& projector, const Boxes& boxes,
                                 double least_pixels, std::span<std::uint32_t> kept) noexcept {
    return cull_specks(projector, boxes, least_pixels, kept, Delivery::whole);
}

Result<std::size_t> cull_by_size(const Projector& projector, const Objects& objects,
                                 double least_pixels, std::span<std::uint32_t> kept) noexcept {
    return cull_specks(projector, objects, least_pixels, kept, Delivery::whole);
}

Result<std::size_t> cull_by_size_in_pieces(const Projector& projector, const Spheres& spheres,
                                           double least_pixels, std::span<std::uint32_t> kept,
                                           const PieceReceiver& receiver) noexcept {
    return cull_specks(projector, spheres, least_pixels, kept, receiver);
}

Result<std::size_t> cull_by_size_in_pieces(const Projector& projector, const Boxes& boxes,
                                           double least_pixels, std::span<std::uint32_t> kept,
                                           const PieceReceiver& receiver) noexcept {
    return cull_specks(projector, boxes, least_pixels, kept, receiver);
}

Result<std::size_t> cull_by_size_in_pieces(const Projector& projector, const Objects& objects,
                                           double least_pixels, std::span<std::uint32_t> kept,
                                           const PieceReceiver& receiver) noexcept {
    return cull_specks(projector, objects, least_pixels, kept, receiver);
}

Result<std::size_t> count_kept_by_size(const Projector& projector, const Spheres& spheres,
                                       double least_pixels) noexcept {
    return cull_specks(projector, spheres, least_pixels, {}, Delivery::count_only);
}

Result<std::size_t> count_kept_by_size(const Projector& projector, const Boxes& boxes,
                                       double least_pixels) noexcept {
    return cull_specks(projector, boxes, least_pixels, {}, Delivery::count_only);
}

Result<std::size_t> count_kept_by_size(const Projector& projector, const Objects& objects,
                                       double least_pixels) noexcept {
    return cull_specks(projector, objects, least_pixels, {}, Delivery::count_only);
}

} // namespace frusta
