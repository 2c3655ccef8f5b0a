#include "exec/in_double.hpp"

#include "exec/tasks.hpp"
#include "exec/write_stage.hpp"

namespace frusta::detail {

DoubleMap affine_map(const Mat4& matrix) noexcept {
    DoubleMap map = projective_map(matrix, {});
    map.divides = false;
    return map;
}

DoubleMap projective_map(const Mat4& matrix, const Vec3& origin) noexcept {
    DoubleMap map = {{}, {origin.x, origin.y, origin.z}, true};
    for (std::size_t i = 0; i < 16; ++i) {
        map.rows[i / 4][i % 4] = matrix(i / 4, i % 4);
    }
    return map;
}

void map_block(const Options& options, const DoubleMap& map, const FloatsOrDoubles& in,
               const AnyPoints& out, Range range) noexcept {
    const auto& kernels = kernels_for<DoubleKernels>(options);
    if (out.in_double) {
        StagedOutput<double> x(out.doubles.x);
        StagedOutput<double> y(out.doubles.y);
        StagedOutput<double> z(out.doubles.z);
        const std::size_t first = range.first;
        kernels.map(map, in, range.count, {{}, {x.at(first), y.at(first), z.at(first)}});
        flush(range, x, y, z);
    } else {
        WriteStage writer(options, {out.floats.x, out.floats.y, out.floats.z});
        kernels.map(map, in, range.count, {writer.at(range.first), {}});
        writer.flush(range);
    }
}

void map_all(const LoadStage& loader, const DoubleMap& map, const AnyPoints& out) noexcept {
    Tasks(loader.options().parallel, loader.size()).for_each([&](Range range) {
        for_each_piece(range, block_size, [&](Range block) {
            if (loader.is_doubles()) {
                DoubleBlock loaded;
                map_block(loader.options(), map, {{}, loader.doubles(block, loaded)}, out, block);
            } else {
                Block loaded;
                map_block(loader.options(), map, {loader.floats(block, loaded), {}}, out, block);
            }
        });
    });
}

} // namespace frusta::detail
