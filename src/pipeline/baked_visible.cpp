// A view of a baked cloud: classify the blocks, then skip, copy or test each run of them.
#include <frusta/baked_store.hpp>
#include <frusta/frustum.hpp>

#include "camera/halfspaces.hpp"
#include "pipeline/access.hpp"
#include "pipeline/baked_layout.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/project.hpp"
#include "pipeline/tasks.hpp"
#include "pipeline/visible.hpp"

namespace frusta {
namespace {

using namespace detail;

class BakedView {
public:
    BakedView(const Projector& projector, const BakedStore& cloud, kernels::Reach reach)
        : cloud_(cloud), reach_(reach), positions_(positions_of(Access::points(cloud))),
          feed_(feed_of(projector, positions_)),
          volume_(volume_of(
              adapted(projector.matrix(), projector.viewport(), projector.conventions()), reach)),
          // Most blocks are skipped or copied, so each is less work than its points would be.
          tasks_(projector.options().parallel, Access::bounds(cloud).size(), baked_block_size / 4) {
    }

    const Tasks& tasks() const { return tasks_; }

    std::size_t count(Range blocks) const {
        std::size_t count = 0;
        for_each_run(blocks, [&](Containment containment, Range points) {
            count += containment == Containment::inside ? points.count
                                                        : count_visible(feed_, reach_, points);
        });
        return count;
    }

    std::size_t write(Range blocks, const VisiblePoints& out, Range place, bool stream) const {
        const std::uint32_t* numbers =
            Access::points(cloud_).plane<const std::uint32_t>(baked_index_plane).data();
        VisibleSink sink(feed_.table(), out, place);
        for_each_run(blocks, [&](Containment containment, Range points) {
            if (containment == Containment::inside) {
                sink.keep_all(feed_, points, numbers, stream);
            } else {
                sink.keep_visible(feed_, reach_, points, numbers);
            }
        });
        return sink.kept();
    }

private:
    static Positions positions_of(const Planes& points) {
        return Positions::planar(points.plane<const float>(0), points.plane<const float>(1),
                                 points.plane<const float>(2));
    }

    /// Calls `body(containment, points)` for each run of like blocks that is not outside.
    template <class Body>
    void for_each_run(Range blocks, Body body) const {
        constexpr std::size_t at_once = 1024;
        for_each_piece(blocks, at_once, [&](Range piece) {
            const auto corner = [&](std::size_t first_plane) {
                const auto plane = [&](std::size_t axis) {
                    return &Access::bounds(cloud_).plane<const float>(first_plane +
                                                                      axis)[piece.first];
                };
                return kernels::Arrays{plane(0), plane(1), plane(2), nullptr};
            };
            std::uint8_t classes[at_once];
            feed_.table().classify(volume_, {corner(0), corner(3), nullptr}, piece.count, classes);

            for (std::size_t start = 0, end = 0; start < piece.count; start = end) {
                while (end < piece.count && classes[end] == classes[start]) {
                    ++end;
                }
                const auto containment = static_cast<Containment>(classes[start]);
                const std::size_t first = (piece.first + start) * baked_block_size;
                const std::size_t last =
                    std::min((piece.first + end) * baked_block_size, Access::finite_count(cloud_));
                if (containment != Containment::outside) {
                    body(containment, Range{first, last - first});
                }
            }
        });
    }

    const BakedStore& cloud_;
    kernels::Reach reach_;
    Positions positions_;
    Feed feed_;
    kernels::Volume volume_;
    Tasks tasks_;
};

} // namespace

Result<std::size_t> project_visible(const Projector& projector, const BakedStore& cloud,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    const Result<kernels::Reach> reach = reach_of(projector.viewport(), options.margin);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(first_error(reach.error(), room.error()));
    const BakedView view(projector, cloud, *reach);
    const bool stream = projector.options().streaming == Streaming::always;
    return view.tasks().compact(
        cloud.size(), *room, [&](Range blocks) { return view.count(blocks); },
        [&](Range blocks, Range place) { return view.write(blocks, out, place, stream); });
}

Result<std::size_t> count_visible(const Projector& projector, const BakedStore& cloud,
                                  const VisibleOptions& options) noexcept {
    const Result<kernels::Reach> reach = reach_of(projector.viewport(), options.margin);
    FRUSTA_CHECK(reach.error());
    const BakedView view(projector, cloud, *reach);
    return view.tasks().sum([&](Range blocks) { return view.count(blocks); });
}

} // namespace frusta
