#include "ops/unproject/in_double.hpp"

#include "base/attributes.hpp"

namespace frusta::detail {
namespace {

// Apart, so that its block is off the stack while the piece is projected.
FRUSTA_NOINLINE void widen(const LoadStage& loader, Range range, WidenedPiece& piece) {
    Block block;
    const Arrays floats = loader.floats(range, block);
    std::copy_n(floats.x, range.count, piece.planes[0]);
    std::copy_n(floats.y, range.count, piece.planes[1]);
    std::copy_n(floats.z, range.count, piece.planes[2]);
}

} // namespace

void project_all_in_double(const LoadStage& loader, const Projection& projection,
                           const Mat4& matrix, const ScreenPoints& out) noexcept {
    if (loader.is_doubles()) {
        project_all(ProjectionInput(loader, projection, matrix), out);
        return;
    }
    project_widened(loader.options(), projection, matrix, loader.size(), out,
                    [&](Range range, WidenedPiece& piece) { widen(loader, range, piece); });
}

} // namespace frusta::detail
