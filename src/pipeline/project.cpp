#include "pipeline/project.hpp"

#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/runner.hpp"
#include "pipeline/tasks.hpp"

namespace frusta::detail {

Feed feed_of(const Projector& projector, const Positions& positions) noexcept {
    const Source source(*Access::runner(projector).table, positions);
    const Mat4& matrix = projector.matrix();
    return {source, Access::projection(projector),
            source.is_doubles() ? adapted(matrix, projector.viewport(), projector.conventions())
                                : matrix};
}

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept {
    return check_outputs(count, out.x, out.y, out.depth, out.inv_w, out.flags);
}

bool should_stream(const Runner& runner, const Source& source, const ClipPoints& out) noexcept {
    // In place, reading has brought each line into the cache already, and there is nothing to save.
    const bool in_place = static_cast<const void*>(out.x.data()) == source.address_of(0);
    if (in_place && runner.options.streaming == Streaming::automatic) {
        return false;
    }
    const std::size_t written = (out.w.wanted() ? 4 : 3) * sizeof(float);
    return should_stream(runner, source.size(), source.bytes_each() + written);
}

Summary ScreenSink::project(const Feed& feed, Range range, std::size_t to, bool stream) {
    const kernels::Table& table = feed.table();
    const Source& source = feed.source();
    const bool interleaved = source.is_interleaved_floats();
    const bool packed =
        interleaved && source.stride() == 12 && floats_.is_packed() && flags_are_direct();
    const bool direct = packed || (is_direct() && (interleaved || source.is_direct()));

    const auto project_block = [&](Range block, bool streaming) {
        const Range from = {range.first + (block.first - to), block.count};
        const kernels::Interleaved rows = {source.address_of(from.first), source.stride()};
        if (packed) {
            return table.project_packed(
                feed.projection(), rows, from.count,
                with_flags(floats_.packed_at(block.first), block.first, streaming));
        }
        Block loaded;
        const kernels::ScreenArrays out = at(block.first, streaming);
        const Summary summary =
            interleaved
                ? table.project_interleaved(feed.projection(), rows, from.count, out)
                : table.project(feed.projection(), feed.fetch(from, loaded), from.count, out);
        flush(block, streaming);
        return summary;
    };

    Summary summary = with_flags_ ? Summary{} : Summary::unknown();
    floats_.write({to, range.count}, stream, [&](Range part, bool streaming) {
        for_each_block(part, direct, [&](Range block) {
            summary = merge(summary, project_block(block, streaming));
        });
    });
    return summary;
}

Summary project_all(const Runner& runner, const Feed& feed, const ScreenPoints& out,
                    Summarize summarize) noexcept {
    const bool stream = should_stream(runner, feed.source(), {out.x, out.y, out.depth, out.inv_w});
    return Tasks(runner.options.parallel, feed.source().size()).summarize([&](Range range) {
        return ScreenSink(feed.table(), out, summarize).project(feed, range, range.first, stream);
    });
}

} // namespace frusta::detail
