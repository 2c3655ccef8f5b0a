#include "pipeline/source.hpp"

#include "kernels/reference/memory.hpp"
#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/runner.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

std::size_t component_size(Format format) {
    switch (format) {
    case Format::float64:
        return 8;
    case Format::float32:
        return 4;
    case Format::float16:
    case Format::int16:
    case Format::uint16:
    case Format::snorm16:
    case Format::unorm16:
        return 2;
    case Format::int8:
    case Format::uint8:
    case Format::snorm8:
    case Format::unorm8:
        break;
    }
    return 1;
}

Error check_dequantization(Format format, const Dequantization& map) {
    FRUSTA_CHECK(check_enum(format, Format::unorm16));
    const bool applies = component_size(format) < sizeof(float);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(map.scale[axis]) || !std::isfinite(map.offset[axis])) {
            return Error::non_finite_value;
        }
        if (!applies && (map.scale[axis] != 1 || map.offset[axis] != 0)) {
            return Error::unsupported_format;
        }
    }
    return Error::none;
}

kernels::IndexArray from(const kernels::IndexArray& indices, std::size_t first) {
    return {advance(indices.first, first * indices.width), indices.width};
}

} // namespace

kernels::IndexArray array_of(const Indices& indices) noexcept {
    return {Access::bytes(indices).data(), Access::bytes(indices).stride_bytes()};
}

Error check_indices(const kernels::Table& table, const Indices& indices,
                    std::size_t vertices) noexcept {
    FRUSTA_CHECK(check_input(Access::bytes(indices)));
    return unless(indices.size() == 0 ||
                      table.largest_index(array_of(indices), indices.size()) < vertices,
                  Error::index_out_of_range);
}

Error check_positions(const kernels::Table& table, const Positions& positions) noexcept {
    FRUSTA_CHECK(Access::fault(positions));
    const Access::Layout layout = Access::layout(positions);
    if (layout == Access::Layout::quantized) {
        FRUSTA_CHECK(check_dequantization(positions.format(), Access::dequantization(positions)));
    }
    const bool planar = layout == Access::Layout::planar;
    const std::size_t size = (planar ? 1 : 3) * component_size(positions.format());
    for (std::size_t plane = 0; plane < (planar ? 3U : 1U); ++plane) {
        FRUSTA_CHECK(check_extent(Access::planes(positions)[plane], Access::count(positions),
                                  Access::stride(positions), size));
    }
    return Access::is_subset(positions)
               ? check_indices(table, Access::indices(positions), Access::count(positions))
               : Error::none;
}

Source::Source(const kernels::Table& table, const Positions& positions) noexcept
    : table_(&table), size_(positions.size()), stride_(Access::stride(positions)),
      dequantization_(&Access::dequantization(positions)), format_(positions.format()),
      planar_(Access::layout(positions) == Access::Layout::planar) {
    const auto& planes = Access::planes(positions);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        planes_[axis] = static_cast<const std::byte*>(
            planar_ ? planes[axis] : advance(planes[0], axis * component_size(format_)));
    }
    if (Access::is_subset(positions)) {
        indices_ = array_of(Access::indices(positions));
    }
}

Source::Source(const kernels::Table& table, const Strided<const float>& values) noexcept
    : table_(&table), size_(values.size()), stride_(values.stride_bytes()) {
    std::fill_n(planes_, 3, reinterpret_cast<const std::byte*>(values.data()));
}

Result<Source> open_for_loading(const Positions& positions) noexcept {
    const Result<Runner> runner = resolve({});
    FRUSTA_CHECK(runner.error());
    FRUSTA_CHECK(check_positions(*runner->table, positions));
    return Source(*runner->table, positions);
}

// Components that are not side by side, or too wide to transpose, are simply copied.
template <class T>
void Source::gather(Range range, T* x, T* y, T* z) const {
    const Source local = *this;
    for (std::size_t i = 0; i < range.count; ++i) {
        const std::size_t offset =
            kernels::reference::index_at(local.indices_, range.first + i) * local.stride_;
        x[i] = kernels::reference::read<T>(local.planes_[0] + offset);
        y[i] = kernels::reference::read<T>(local.planes_[1] + offset);
        z[i] = kernels::reference::read<T>(local.planes_[2] + offset);
    }
}

kernels::DoubleArrays Source::doubles(Range range, DoubleBlock& block) const {
    if (planar_ && indices_.first == nullptr) {
        const auto plane = [&](std::size_t axis) {
            return reinterpret_cast<const double*>(planes_[axis]) + range.first;
        };
        return {plane(0), plane(1), plane(2)};
    }
    gather(range, block[0], block[1], block[2]);
    return {block[0], block[1], block[2]};
}

void Source::load(Range range, const kernels::OutputArrays& out, const Vec3& origin) const {
    if (is_doubles()) {
        const double from_origin[] = {origin.x, origin.y, origin.z};
        DoubleBlock block;
        for_each_piece(range, block_size, [&](Range piece) {
            const std::size_t done = piece.first - range.first;
            table_->narrow_doubles(from_origin, doubles(piece, block), piece.count,
                                   {out.x + done, out.y + done, out.z + done, nullptr});
        });
    } else if (is_direct()) {
        // A block at a time, so that `out` may be the same arrays in another order.
        Block block;
        float* const to[] = {out.x, out.y, out.z};
        for_each_piece(range, block_size, [&](Range piece) {
            const std::size_t bytes = piece.count * sizeof(float);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                std::memcpy(block.planes[axis], planes_[axis] + piece.first * sizeof(float), bytes);
            }
            for (std::size_t axis = 0; axis < 3; ++axis) {
                std::memcpy(to[axis] + (piece.first - range.first), block.planes[axis], bytes);
            }
        });
    } else if (planar_) {
        gather(range, out.x, out.y, out.z);
    } else {
        const std::byte* first = indices_.first != nullptr ? planes_[0] : address_of(range.first);
        table_->load({first, stride_, from(indices_, range.first), format_, dequantization_,
                      range.end() < size_},
                     range.count, out);
    }
}

kernels::Arrays Source::floats(Range range, Block& block) const {
    if (is_direct()) {
        const auto plane = [&](std::size_t axis) {
            return reinterpret_cast<const float*>(planes_[axis]) + range.first;
        };
        return {plane(0), plane(1), plane(2), nullptr};
    }
    load(range, block.arrays());
    return {block.planes[0], block.planes[1], block.planes[2], nullptr};
}

kernels::Arrays Source::multiplied(Range range, const Mat4& matrix, Block& block) const {
    DoubleBlock wide;
    table_->multiply_doubles(matrix.data(), doubles(range, wide), range.count, block.arrays());
    return {block.planes[0], block.planes[1], block.planes[2], block.planes[3]};
}

} // namespace frusta::detail
