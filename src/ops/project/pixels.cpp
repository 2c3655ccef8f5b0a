#include <frusta/pixels.hpp>

#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "kernels/dispatch.hpp"
#include "kernels/pixels/table.hpp"

namespace frusta {
namespace {

using namespace detail;

Error check_coordinates(const Strided<const float>& x, const Strided<const float>& y) {
    return first_error(check_input(x), check_input(y),
                       unless(x.size() == y.size(), Error::count_mismatch));
}

Result<PixelLimits> grid_of(const PixelGrid& grid) {
    // Beyond this, not every pixel index is a float.
    constexpr std::size_t longest_side = std::size_t{1} << 24;
    const auto fits = [](std::size_t side) { return side != 0 && side <= longest_side; };
    const std::uint64_t pitch = grid.row_stride_pixels != 0 ? grid.row_stride_pixels : grid.width;
    if (!fits(grid.width) || !fits(grid.height) || pitch < grid.width || pitch > UINT32_MAX ||
        (grid.height - 1) * pitch + (grid.width - 1) > UINT32_MAX) {
        return Error::invalid_image_size;
    }
    return PixelLimits{static_cast<float>(grid.width - 1), static_cast<float>(grid.height - 1),
                       static_cast<std::uint32_t>(pitch)};
}

Result<Snapping> snapping_of(const FixedPoint& format) {
    if (format.sub_pixel_bits < 0 || format.sub_pixel_bits > 24 || format.range_bits < 1 ||
        format.range_bits > 30) {
        return Error::invalid_fixed_point;
    }
    return Snapping{static_cast<float>(1 << format.sub_pixel_bits),
                    static_cast<float>(1 << format.range_bits)};
}

} // namespace

Result<void> to_pixels(const Strided<const float>& x, const Strided<const float>& y,
                       const PixelGrid& grid, const Pixels& out, const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Result<PixelLimits> limits = grid_of(grid);
    FRUSTA_CHECK(resolved, limits, check_coordinates(x, y),
                 check_outputs(x.size(), out.column, out.row, out.offset));

    Tasks(options.parallel, x.size()).for_each([&](Range range) {
        StagedInput xs(x);
        StagedInput ys(y);
        StagedOutput column(out.column);
        StagedOutput row(out.row);
        StagedOutput offset(out.offset);
        for_each_block(range, all_direct(xs, ys, column, row, offset), [&](Range block) {
            const std::size_t at = block.first;
            kernels_for<PixelKernels>(*resolved).to_pixels(
                *limits, xs.fetch(block), ys.fetch(block), block.count,
                {column.at(at), row.at(at), offset.at(at)});
            flush(block, column, row, offset);
        });
    });
    return {};
}

Result<std::size_t> snap(const Strided<const float>& x, const Strided<const float>& y,
                         const FixedPoint& format, const SnappedPoints& out,
                         const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Result<Snapping> snapping = snapping_of(format);
    FRUSTA_CHECK(resolved, snapping, check_coordinates(x, y),
                 check_outputs(x.size(), out.x, out.y, out.out_of_range));

    return Tasks(options.parallel, x.size()).sum([&](Range range) {
        StagedInput xs(x);
        StagedInput ys(y);
        StagedOutput snapped_x(out.x);
        StagedOutput snapped_y(out.y);
        StagedOutput clamped(out.out_of_range);
        std::size_t count = 0;
        for_each_block(range, all_direct(xs, ys, snapped_x, snapped_y, clamped), [&](Range block) {
            const std::size_t at = block.first;
            count += kernels_for<PixelKernels>(*resolved).snap(
                *snapping, xs.fetch(block), ys.fetch(block), block.count,
                {snapped_x.at(at), snapped_y.at(at), clamped.at(at)});
            flush(block, snapped_x, snapped_y, clamped);
        });
        return count;
    });
}

} // namespace frusta
