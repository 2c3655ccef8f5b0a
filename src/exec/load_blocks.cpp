// The part of the load stage that runs its kernels. It is apart so that a program whose kernels all
// read the caller's memory themselves does not link them.
#include "exec/load_stage.hpp"

namespace frusta::detail {

void LoadStage::load(Range range, const OutputArrays& out, const Vec3& origin) const {
    if (is_doubles()) {
        const double from_origin[] = {origin.x, origin.y, origin.z};
        kernels_for<LoadKernels>(options_).narrow_doubles(from_origin, vertices_from(range.first),
                                                          range.count, out);
    } else {
        kernels_for<LoadKernels>(options_).load(vertices_from(range.first), range.count, out);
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
    kernels_for<LoadKernels>(options_).load_doubles(vertices_from(range.first), range.count,
                                                    {block[0], block[1], block[2]});
    return {block[0], block[1], block[2]};
}

Arrays LoadStage::multiplied(Range range, const Mat4& matrix, Block& block) const {
    Vertices vertices = vertices_from(range.first);
    vertices.matrix = matrix.data();
    kernels_for<LoadKernels>(options_).multiply_doubles(vertices, range.count, block.arrays());
    return {block.columns[0], block.columns[1], block.columns[2], block.columns[3]};
}

} // namespace frusta::detail
