#include "ops/draws/draw_shares.hpp"

#include "exec/blocks.hpp"

namespace frusta::detail {

Error DrawPlaces::measure(const Options& options, const Draws& draws) noexcept {
    FRUSTA_CHECK(check_draws(options, draws));
    const DrawList list(draws);
    draws_between_ = list.size() / most_marks + 1;
    Mesh spare;
    std::size_t total = 0;
    for (Range left = {0, list.size()}; left.count != 0;) {
        marks_[mark_count_++] = total;
        const Range stretch = left.take(draws_between_);
        for (std::size_t draw = stretch.first; draw < stretch.end(); ++draw) {
            const Positions& positions = list.positions(draw, spare);
            FRUSTA_CHECK(check_positions(options, positions));
            total += positions.size();
            FRUSTA_CHECK(unless(total <= PTRDIFF_MAX, Error::size_overflow));
        }
    }
    vertices_ = total;
    return Error::none;
}

DrawShare DrawPlaces::share_of(const DrawList& list, Range vertices) const noexcept {
    DrawShare share = {vertices, 0, 0, vertices.end() == vertices_};
    if (vertices.first == 0) {
        return share;
    }
    const std::size_t* const mark =
        std::lower_bound(marks_, marks_ + mark_count_, vertices.first) - 1;
    share.draw = static_cast<std::size_t>(mark - marks_) * draws_between_;
    share.skipped = vertices.first - *mark;
    Mesh spare;
    for (; share.skipped != 0 && share.draw < list.size(); ++share.draw) {
        const std::size_t count = list.positions(share.draw, spare).size();
        if (share.skipped < count) {
            break;
        }
        share.skipped -= count;
    }
    return share;
}

void write_starts(const DrawList& list, const Strided<std::uint32_t>& starts) noexcept {
    Mesh spare;
    std::size_t start = 0;
    for (std::size_t draw = 0; starts.wanted() && draw < list.size(); ++draw) {
        reference::write(reinterpret_cast<std::byte*>(element(starts, draw)), 0,
                         static_cast<std::uint32_t>(start));
        start += list.positions(draw, spare).size();
    }
}

} // namespace frusta::detail
