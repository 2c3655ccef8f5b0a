// Only the points that can be seen: projection and compaction in one pass.
#pragma once

#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// Borrowed room for visible points. A default-constructed member is skipped; the others have
/// equal sizes, and overlap neither the input nor each other.
struct VisiblePoints {
    Strided<float> x = {};
    Strided<float> y = {};
    Strided<float> depth = {};
    Strided<float> inv_w = {};
    Strided<std::uint32_t> index = {}; ///< The point's place in the input.

    /// The room: the size of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(x, y, depth, inv_w, index);
    }
    /// The same range of every member.
    VisiblePoints slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), depth.slice(first, count),
                inv_w.slice(first, count), index.slice(first, count)};
    }
};

/// By default, only points within the viewport are kept.
struct VisibleOptions {
    /// Also keeps points up to this many pixels beyond the viewport's sides, for labels and
    /// splats that overlap the edge. From 0 to 2^24.
    double margin = 0;
};

/// Writes the points that `project` would leave unflagged, in order and with the same bits, and
/// returns how many. Elements of `out` beyond that count hold nothing of meaning. The input has at
/// most 2^32 - 1 points.
///
/// With no margin, it leaves out those exactly on the viewport's right edge or at its greatest y,
/// so that x and y truncate to a pixel of the viewport.
///
/// With room for every input this takes one pass. Otherwise it counts first, and too little room is
/// `Error::output_too_small`.
FRUSTA_API Result<std::size_t> project_visible(const Projector& projector,
                                               const Positions& positions, const VisiblePoints& out,
                                               const VisibleOptions& options = {}) noexcept;

/// The same points, in pieces of the size of `out`.
FRUSTA_API Result<std::size_t>
project_visible_in_pieces(const Projector& projector, const Positions& positions,
                          const VisiblePoints& out, const PieceReceiver& receiver,
                          const VisibleOptions& options = {}) noexcept;

/// The exact room that `project_visible` needs.
FRUSTA_API Result<std::size_t> count_visible(const Projector& projector, const Positions& positions,
                                             const VisibleOptions& options = {}) noexcept;

} // namespace frusta
