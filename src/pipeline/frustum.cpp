#include <frusta/frustum.hpp>

#include "camera/halfspaces.hpp"
#include "pipeline/bounds_source.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/runner.hpp"
#include "pipeline/tasks.hpp"

namespace frusta {
namespace {

using namespace detail;

template <class Bounds>
class Culling {
public:
    Culling(const Runner& runner, const kernels::Volume& volume, const Bounds& bounds)
        : table_(*runner.table), volume_(volume), bounds_(bounds),
          tasks_(runner.options.parallel, bounds.size(), work_each) {}

    Result<void> classify(const Strided<Containment>& out) const {
        FRUSTA_CHECK(
            first_error(check_bounds(table_, bounds_), check_outputs(bounds_.size(), out)));
        tasks_.for_each([&](Range range) {
            BoundsSource<Bounds> source(table_, bounds_);
            StagedOutput classes(out);
            for_each_block(range, all_direct(source, classes), [&](Range block) {
                table_.classify(volume_, source.fetch(block), block.count,
                                reinterpret_cast<std::uint8_t*>(classes.at(block.first)));
                classes.flush(block);
            });
        });
        return {};
    }

    Result<std::size_t> cull(std::span<std::uint32_t> kept) const {
        FRUSTA_CHECK(first_error(check(), check_span(kept)));
        return tasks_.compact(
            bounds_.size(), kept.size(), [&](Range range) { return keep(range, nullptr, {}); },
            [&](Range range, Range place) { return keep(range, kept.data(), place); });
    }

    Result<std::size_t> count() const {
        FRUSTA_CHECK(check());
        return tasks_.sum([&](Range range) { return keep(range, nullptr, {}); });
    }

private:
    static constexpr std::size_t work_each = 2;

    Error check() const {
        FRUSTA_CHECK(check_numbered(bounds_.size()));
        return check_bounds(table_, bounds_);
    }

    /// Without `numbers`, only counts.
    std::size_t keep(Range range, std::uint32_t* numbers, Range place) const {
        BoundsSource<Bounds> source(table_, bounds_);
        std::size_t kept = 0;
        for_each_block(range, source.is_direct(), [&](Range block) {
            kernels::KeptList list = {nullptr, block.count,
                                      static_cast<std::uint32_t>(block.first)};
            if (numbers != nullptr) {
                list.numbers = numbers + place.first + kept;
                list.room = place.count - kept;
            }
            kept += table_.keep_bounds(volume_, source.fetch(block), block.count, list);
        });
        return kept;
    }

    const kernels::Table& table_;
    const kernels::Volume& volume_;
    const Bounds& bounds_;
    Tasks tasks_;
};

} // namespace

Result<Frustum> Frustum::create(const Mat4& matrix, const Conventions& conventions,
                                const Options& options) noexcept {
    const Result<Runner> runner = resolve(options);
    const Mat4 to_clip = adapted(matrix, Viewport::sized(1, 1), conventions);
    FRUSTA_CHECK(first_error(runner.error(), check_conventions(conventions),
                             plain_projection(to_clip).error()));
    Frustum frustum;
    frustum.runner_ = *runner;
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
    return Culling(runner_, volume_, boxes).classify(out);
}

Result<void> Frustum::classify(const Spheres& spheres,
                               const Strided<Containment>& out) const noexcept {
    return Culling(runner_, volume_, spheres).classify(out);
}

Result<std::size_t> Frustum::cull(const Boxes& boxes,
                                  std::span<std::uint32_t> kept) const noexcept {
    return Culling(runner_, volume_, boxes).cull(kept);
}

Result<std::size_t> Frustum::cull(const Spheres& spheres,
                                  std::span<std::uint32_t> kept) const noexcept {
    return Culling(runner_, volume_, spheres).cull(kept);
}

Result<std::size_t> Frustum::count_kept(const Boxes& boxes) const noexcept {
    return Culling(runner_, volume_, boxes).count();
}

Result<std::size_t> Frustum::count_kept(const Spheres& spheres) const noexcept {
    return Culling(runner_, volume_, spheres).count();
}

} // namespace frusta
