#include "exec/load_stage.hpp"

namespace frusta::detail {
namespace {

Vertices vertices_of(const Positions& positions) {
    const Buffer& buffer = positions.internal_buffer();
    const auto component = [&](std::size_t axis) {
        return static_cast<const std::byte*>(
            buffer.layout == Layout::planar
                ? buffer.first[axis]
                : advance(buffer.first[0], axis * component_size(buffer.format)));
    };
    return {{component(0), component(1), component(2)},
            buffer.stride,
            buffer.is_subset ? array_of(positions.internal_subset()) : IndexArray{},
            buffer.format,
            buffer.layout,
            &buffer.decoding,
            nullptr};
}

Vertices vertices_of(const Strided<const float>& values) {
    const auto* first = reinterpret_cast<const std::byte*>(values.data());
    return {{first, first, first},
            values.stride_bytes(),
            {},
            Format::float32,
            Layout::planar,
            nullptr,
            nullptr};
}

} // namespace

LoadStage::LoadStage(const Options& options, const Positions& positions) noexcept
    : options_(options), kernels_(&kernels_for<LoadKernels>(options)), all_(vertices_of(positions)),
      size_(positions.size()) {}

LoadStage::LoadStage(const Options& options, const Strided<const float>& values) noexcept
    : options_(options), kernels_(&kernels_for<LoadKernels>(options)), all_(vertices_of(values)),
      size_(values.size()) {}

Result<LoadStage> open_for_loading(const Positions& positions) noexcept {
    const Result<Options> resolved = resolve({});
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_positions(*resolved, positions));
    return LoadStage(*resolved, positions);
}

Vertices LoadStage::vertices_from(std::size_t first) const {
    Vertices vertices = all_;
    if (all_.indices.first != nullptr) {
        vertices.indices.first += first * all_.indices.width;
    } else {
        for (const std::byte*& component : vertices.components) {
            component = advance(component, first * stride());
        }
    }
    return vertices;
}

void LoadStage::load(Range range, const OutputArrays& out, const Vec3& origin) const {
    if (is_doubles()) {
        const double from_origin[] = {origin.x, origin.y, origin.z};
        kernels_->narrow_doubles(from_origin, vertices_from(range.first), range.count, out);
    } else {
        kernels_->load(vertices_from(range.first), range.count, out);
    }
}

Arrays LoadStage::floats(Range range, Block& block) const {
    if (is_direct()) {
        return arrays_from(range.first);
    }
    load(range, block.arrays());
    return {block.columns[0], block.columns[1], block.columns[2], nullptr};
}

DoubleArrays LoadStage::doubles(Range range, DoubleBlock& block) const {
    if (is_run_of(Format::float64, Layout::planar)) {
        const auto array = [&](std::size_t axis) {
            return reinterpret_cast<const double*>(all_.components[axis]) + range.first;
        };
        return {array(0), array(1), array(2)};
    }
    kernels_->load_doubles(vertices_from(range.first), range.count, {block[0], block[1], block[2]});
    return {block[0], block[1], block[2]};
}

Arrays LoadStage::multiplied(Range range, const Mat4& matrix, Block& block) const {
    Vertices vertices = vertices_from(range.first);
    vertices.matrix = matrix.data();
    kernels_->multiply_doubles(vertices, range.count, block.arrays());
    return {block.columns[0], block.columns[1], block.columns[2], block.columns[3]};
}

} // namespace frusta::detail
