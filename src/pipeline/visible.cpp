#include "pipeline/visible.hpp"

#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/project.hpp"
#include "pipeline/tasks.hpp"

namespace frusta {
namespace detail {

Result<std::size_t> room_of(const VisiblePoints& out) noexcept {
    FRUSTA_CHECK(check_outputs(out.size(), out.x, out.y, out.depth, out.inv_w, out.index));
    const bool any_wanted = out.x.wanted() || out.y.wanted() || out.depth.wanted() ||
                            out.inv_w.wanted() || out.index.wanted();
    return any_wanted ? out.size() : std::size_t{UINT32_MAX};
}

std::size_t count_visible(const Feed& feed, kernels::Reach reach, Range range) noexcept {
    Block loaded;
    std::size_t count = 0;
    for_each_block(range, feed.source().is_direct(), [&](Range block) {
        count += feed.table().count_visible(feed.projection(), reach, feed.fetch(block, loaded),
                                            block.count);
    });
    return count;
}

void VisibleSink::keep_visible(const Feed& feed, kernels::Reach reach, Range range,
                               const std::uint32_t* numbers) {
    const bool direct = feed.source().is_direct() && floats_.is_direct_or_skipped() &&
                        index_.is_direct_or_skipped();
    Block loaded;
    for_each_block(range, direct, [&](Range block) {
        const std::size_t at = place_.first + kept_;
        const std::size_t room = place_.count - kept_;
        const kernels::OutputArrays floats = floats_.if_wanted(at);
        const kernels::Numbering numbering = {numbers != nullptr ? numbers + block.first : nullptr,
                                              static_cast<std::uint32_t>(block.first)};
        const std::size_t kept = feed.table().keep_visible(
            feed.projection(), reach, feed.fetch(block, loaded), numbering, block.count,
            {floats.x, floats.y, floats.z, floats.w, index_.if_wanted(at),
             direct ? room : std::min(room, block_size)});
        floats_.flush({at, kept});
        index_.flush({at, kept});
        kept_ += kept;
    });
}

void VisibleSink::keep_all(const Feed& feed, Range range, const std::uint32_t* numbers,
                           bool stream) {
    const std::size_t at = place_.first + kept_;
    ScreenSink(feed.table(), {out_.x, out_.y, out_.depth, out_.inv_w})
        .project(feed, range, at, stream);
    if (out_.index.wanted()) {
        for_each_block({0, range.count}, index_.is_direct(), [&](Range block) {
            std::copy_n(numbers + range.first + block.first, block.count,
                        index_.at(at + block.first));
            index_.flush({at + block.first, block.count});
        });
    }
    kept_ += range.count;
}

namespace {

Result<kernels::Reach> check_cloud(const Projector& projector, const Positions& positions,
                                   const VisibleOptions& options) {
    FRUSTA_CHECK(check_numbered(positions.size()));
    FRUSTA_CHECK(check_positions(*Access::runner(projector).table, positions));
    return reach_of(projector.viewport(), options.margin);
}

} // namespace
} // namespace detail

using namespace detail;

Result<std::size_t> project_visible(const Projector& projector, const Positions& positions,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    const Result<kernels::Reach> reach = check_cloud(projector, positions, options);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(first_error(reach.error(), room.error()));
    const Feed feed = feed_of(projector, positions);
    return Tasks(projector.options().parallel, positions.size())
        .compact(
            positions.size(), *room,
            [&](Range range) { return count_visible(feed, *reach, range); },
            [&](Range range, Range place) {
                VisibleSink sink(feed.table(), out, place);
                sink.keep_visible(feed, *reach, range);
                return sink.kept();
            });
}

Result<std::size_t> count_visible(const Projector& projector, const Positions& positions,
                                  const VisibleOptions& options) noexcept {
    const Result<kernels::Reach> reach = check_cloud(projector, positions, options);
    FRUSTA_CHECK(reach.error());
    const Feed feed = feed_of(projector, positions);
    return Tasks(projector.options().parallel, positions.size()).sum([&](Range range) {
        return count_visible(feed, *reach, range);
    });
}

} // namespace frusta
