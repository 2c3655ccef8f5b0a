// Unprojection in double, for the few lenses under which floats would cancel.
#pragma once

#include "exec/tasks.hpp"
#include "ops/project/project.hpp"

namespace frusta::detail {

/// A result may be this many times smaller than the terms that it is the difference of, before
/// floats no longer do. It is then off by a sixteenth of a pixel at 4K.
constexpr double most_cancellation = 256;

struct WidenedPiece {
    static constexpr std::size_t most = block_size / 2; // The load stage has a block of its own.

    alignas(cache_line) double planes[3][most];
};

/// Projects `count` points by `matrix`, which `projection` was made from with no offset.
/// `fill(range, piece)` supplies them.
template <class Fill>
void project_widened(const Options& options, const Projection& projection, const Mat4& matrix,
                     std::size_t count, const ScreenPoints& out, Fill fill) {
    const Options each = {options.backend, options.arithmetic, Streaming::never};
    Tasks(options.parallel, count).for_each([&](Range task) {
        WidenedPiece piece;
        for_each_piece(task, WidenedPiece::most, [&](Range range) {
            fill(range, piece);
            const auto plane = [&](std::size_t i) {
                return std::span(piece.planes[i], range.count);
            };
            const Positions doubles = Positions::planar_doubles(plane(0), plane(1), plane(2));
            project_all(ProjectionInput(LoadStage(each, doubles), projection, matrix),
                        out.slice(range.first, range.count));
        });
    });
}

/// As `project_all`, but in double whatever the format of the input.
void project_all_in_double(const LoadStage& loader, const Projection& projection,
                           const Mat4& matrix, const ScreenPoints& out) noexcept;

} // namespace frusta::detail
