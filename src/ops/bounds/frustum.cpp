#include <frusta/frustum.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/compaction.hpp"
#include "exec/tasks.hpp"
#include "kernels/bounds/table.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"

namespace frusta {
namespace {

using namespace detail;

constexpr std::size_t work_each = 2;

template <class Bounds>
Result<void> classify_all(const Options& options, const Volume& volume, const Bounds& bounds,
                          const Strided<Containment>& out) {
    FRUSTA_CHECK(check_bounds(options, bounds), check_outputs(bounds.size(), out));
    const auto& kernels = kernels_for<BoundsKernels>(options);
    Tasks(options.parallel, bounds.size(), work_each).for_each([&](Range range) {
        BoundsLoadStage<Bounds> loader(options, bounds);
        StagedOutput classes(out);
        for_each_block(range, all_direct(loader, classes), [&](Range block) {
            kernels.classify(volume, loader.fetch(block), block.count,
                             reinterpret_cast<std::uint8_t*>(classes.at(block.first)));
            classes.flush(block);
        });
    });
    return {};
}

template <class Bounds>
Error check_culling(const Options& options, const Bounds& bounds,
                    std::span<std::uint32_t> kept = {}) {
    FRUSTA_CHECK(check_numbered(bounds.size()));
    return first_error(check_bounds(options, bounds), check_span(kept));
}

template <class Bounds>
class Culling final : public Compaction {
public:
    Culling(const Options& options, const Volume& volume, const Bounds& bounds,
            std::span<std::uint32_t> kept = {})
        : Compaction(options.parallel, {bounds.size(), work_each}), options_(options),
          volume_(volume), bounds_(bounds), kept_(kept) {}

private:
    std::size_t count(Range inputs) const override { return keep(inputs, {}); }

    std::size_t write(Range inputs, Range place) const override {
        return keep(inputs, kept_.subspan(place.first, place.count));
    }

    /// With no room, it only counts.
    std::size_t keep(Range inputs, std::span<std::uint32_t> room) const {
        const auto& kernels = kernels_for<BoundsKernels>(options_);
        BoundsLoadStage<Bounds> loader(options_, bounds_);
        std::size_t kept = 0;
        for_each_block(inputs, loader.is_direct(), [&](Range block) {
            KeptList list = {nullptr, block.count, static_cast<std::uint32_t>(block.first)};
            if (kept < room.size()) {
                list.numbers = &room[kept];
                list.room = room.size() - kept;
            }
            kept += kernels.keep_bounds(volume_, loader.fetch(block), block.count, list);
        });
        return kept;
    }

    const Options& options_;
    const Volume& volume_;
    const Bounds& bounds_;
    std::span<std::uint32_t> kept_;
};

} // namespace

Result<Frustum> Frustum::create(const Mat4& matrix, const Conventions& conventions,
                                const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Mat4 to_clip = in_standard_clip(matrix, Viewport::sized(1, 1), conventions);
    FRUSTA_CHECK(resolved, check_conventions(conventions), plain_projection(to_clip));
    Frustum frustum;
    frustum.options_ = *resolved;
    frustum.volume_ = volume_of(to_clip, {1, 1});
    frustum.planes_ = planes_of(to_clip, conventions.reversed_depth);
    return frustum;
}

Result<Frustum> Frustum::of(const Projector& projector) noexcept {
    Result<Frustum> frustum =
        create(projector.matrix(), projector.conventions(), projector.options());
    if (frustum && projector.viewport().height < 0) {
        std::swap(frustum->planes_[2], frustum->planes_[3]); // The picture is flipped.
    }
    return frustum;
}

Result<void> Frustum::classify(const Boxes& boxes, const Strided<Containment>& out) const noexcept {
    return classify_all(options_, volume_, boxes, out);
}

Result<std::size_t> Frustum::cull(const Boxes& boxes,
                                  std::span<std::uint32_t> kept) const noexcept {
    FRUSTA_CHECK(check_culling(options_, boxes, kept));
    return Culling(options_, volume_, boxes, kept).write_all(kept.size());
}

Result<std::size_t> Frustum::cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                            const PieceReceiver& receiver) const noexcept {
    FRUSTA_CHECK(check_culling(options_, boxes, kept));
    return Culling(options_, volume_, boxes, kept).write_in_pieces(kept.size(), receiver);
}

Result<std::size_t> Frustum::count_kept(const Boxes& boxes) const noexcept {
    FRUSTA_CHECK(check_culling(options_, boxes));
    return Culling(options_, volume_, boxes).count_all();
}

Result<void> Frustum::classify(const Spheres& spheres,
                               const Strided<Containment>& out) const noexcept {
    return classify_all(options_, volume_, spheres, out);
}

Result<std::size_t> Frustum::cull(const Spheres& spheres,
                                  std::span<std::uint32_t> kept) const noexcept {
    FRUSTA_CHECK(check_culling(options_, spheres, kept));
    return Culling(options_, volume_, spheres, kept).write_all(kept.size());
}

Result<std::size_t> Frustum::cull_in_pieces(const Spheres& spheres, std::span<std::uint32_t> kept,
                                            const PieceReceiver& receiver) const noexcept {
    FRUSTA_CHECK(check_culling(options_, spheres, kept));
    return Culling(options_, volume_, spheres, kept).write_in_pieces(kept.size(), receiver);
}

Result<std::size_t> Frustum::count_kept(const Spheres& spheres) const noexcept {
    FRUSTA_CHECK(check_culling(options_, spheres));
    return Culling(options_, volume_, spheres).count_all();
}

} // namespace frusta
