#include "exec/bounds_load_stage.hpp"

namespace frusta::detail {

Arrays gather_floats(const LoadStage& loader, const IndexArray& chosen, Range range,
                     PointBlock& block) noexcept {
    Vertices in = loader.vertices_from(0);
    std::uint32_t places[GatheredMatrices::most];
    if (in.indices.first == nullptr) {
        in.indices = {chosen.first + range.first * chosen.width, chosen.width};
    } else {
        for (std::size_t i = 0; i < range.count; ++i) {
            places[i] = static_cast<std::uint32_t>(
                reference::index_at(in.indices, reference::index_at(chosen, range.first + i)));
        }
        in.indices = {reinterpret_cast<const std::byte*>(places), sizeof places[0]};
    }
    const auto& kernels = kernels_for<LoadKernels>(loader.options());
    constexpr double origin[3] = {};
    loader.is_doubles() ? kernels.narrow_doubles(origin, in, range.count, block.room())
                        : kernels.load(in, range.count, block.room());
    return block.arrays();
}

} // namespace frusta::detail
