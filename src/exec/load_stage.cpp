#include "exec/load_stage.hpp"

#include "kernels/common/reference_memory.hpp"
#include "math/mapping.hpp"

namespace frusta::detail {
namespace {

IndexArray from(const IndexArray& indices, std::size_t first) {
    return {advance(indices.first, first * indices.width), indices.width};
}

} // namespace

LoadStage::LoadStage(const Options& options, const Positions& positions) noexcept
    : options_(options), kernels_(&kernels_for<LoadKernels>(options)), size_(positions.size()) {
    const Buffer& buffer = positions.internal_buffer();
    stride_ = buffer.stride;
    dequantization_ = &buffer.dequantization;
    format_ = buffer.format;
    planar_ = buffer.layout == Layout::planar;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        components_[axis] = static_cast<const std::byte*>(
            planar_ ? buffer.first[axis]
                    : advance(buffer.first[0], axis * component_size(format_)));
    }
    if (buffer.is_subset) {
        indices_ = array_of(positions.internal_subset());
    }
}

LoadStage::LoadStage(const Options& options, const Strided<const float>& values) noexcept
    : options_(options), kernels_(&kernels_for<LoadKernels>(options)), size_(values.size()),
      stride_(values.stride_bytes()) {
    std::fill_n(components_, 3, reinterpret_cast<const std::byte*>(values.data()));
}

Result<LoadStage> open_for_loading(const Positions& positions) noexcept {
    const Result<Options> resolved = resolve({});
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_positions(*resolved, positions));
    return LoadStage(*resolved, positions);
}

// Components that are not side by side, or too wide to transpose, are simply copied.
template <class T>
void LoadStage::gather(Range range, T* x, T* y, T* z) const {
    const LoadStage local = *this;
    for (std::size_t i = 0; i < range.count; ++i) {
        const std::size_t offset =
            reference::index_at(local.indices_, range.first + i) * local.stride_;
        x[i] = reference::read<T>(local.components_[0] + offset);
        y[i] = reference::read<T>(local.components_[1] + offset);
        z[i] = reference::read<T>(local.components_[2] + offset);
    }
}

DoubleArrays LoadStage::doubles(Range range, DoubleBlock& block) const {
    if (planar_ && indices_.first == nullptr) {
        const auto plane = [&](std::size_t axis) {
            return reinterpret_cast<const double*>(components_[axis]) + range.first;
        };
        return {plane(0), plane(1), plane(2)};
    }
    gather(range, block[0], block[1], block[2]);
    return {block[0], block[1], block[2]};
}

void LoadStage::load(Range range, const OutputArrays& out, const Vec3& origin) const {
    if (is_doubles()) {
        const double from_origin[] = {origin.x, origin.y, origin.z};
        DoubleBlock block;
        for_each_piece(range, block_size, [&](Range piece) {
            const std::size_t done = piece.first - range.first;
            kernels_->narrow_doubles(from_origin, doubles(piece, block), piece.count,
                                     {out.x + done, out.y + done, out.z + done, nullptr});
        });
    } else if (is_direct()) {
        // A block at a time, so that `out` may be the same arrays in another order.
        Block block;
        float* const to[] = {out.x, out.y, out.z};
        for_each_piece(range, block_size, [&](Range piece) {
            const std::size_t bytes = piece.count * sizeof(float);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                std::memcpy(block.columns[axis], components_[axis] + piece.first * sizeof(float),
                            bytes);
            }
            for (std::size_t axis = 0; axis < 3; ++axis) {
                std::memcpy(to[axis] + (piece.first - range.first), block.columns[axis], bytes);
            }
        });
    } else if (planar_) {
        gather(range, out.x, out.y, out.z);
    } else {
        const std::byte* first =
            indices_.first != nullptr ? components_[0] : address_of(range.first);
        kernels_->load({first, stride_, from(indices_, range.first), format_, dequantization_,
                        range.end() < size_},
                       range.count, out);
    }
}

Arrays LoadStage::floats(Range range, Block& block) const {
    if (is_direct()) {
        const auto plane = [&](std::size_t axis) {
            return reinterpret_cast<const float*>(components_[axis]) + range.first;
        };
        return {plane(0), plane(1), plane(2), nullptr};
    }
    load(range, block.arrays());
    return {block.columns[0], block.columns[1], block.columns[2], nullptr};
}

Arrays LoadStage::multiplied(Range range, const Mat4& matrix, Block& block) const {
    DoubleBlock wide;
    kernels_->multiply_doubles(matrix.data(), doubles(range, wide), range.count, block.arrays());
    return {block.columns[0], block.columns[1], block.columns[2], block.columns[3]};
}

ProjectionInput input_of(const Projector& projector, const Positions& positions) noexcept {
    return input_of(projector, positions, projector.options());
}

ProjectionInput input_of(const Projector& projector, const Positions& positions,
                         const Options& options) noexcept {
    const LoadStage loader(options, positions);
    const Mat4& matrix = projector.matrix();
    return {loader, projector.internal_projection(),
            loader.is_doubles()
                ? in_standard_clip(matrix, projector.viewport(), projector.conventions())
                : matrix};
}

} // namespace frusta::detail
