// The lean triangles of a rasteriser.
#include "stage.hpp"

#include <frusta/triangle_setup.hpp>

namespace bench {
namespace {

/// x, y and 1 / w of each corner, and the source.
Workload lean_triangles(const Input& input) {
    constexpr std::size_t words_each = 10;
    constexpr frusta::TriangleOptions options = {frusta::Cull::back};
    const Stage stage(input);
    const auto indices = std::make_shared<std::vector<std::uint32_t>>(input.indices);
    const frusta::Mesh mesh = {stage.in, *indices};
    const Buffer<float> scratch(scratch_size(mesh), Use::output);
    const std::size_t room = mesh.triangle_count() * frusta::max_pieces_per_triangle;
    const Buffer<float> floats((words_each - 1) * room, Use::output);
    const Buffer<std::uint32_t> sources(room, Use::output);
    const auto call = [indices, mesh, scratch, floats, sources, room, options](const Stage& s) {
        const auto corner = [&](std::size_t which) -> frusta::CornerArrays {
            float* const first = floats.data() + 3 * which * room;
            return {
                .x = {first, room}, .y = {first + room, room}, .inv_w = {first + 2 * room, room}};
        };
        return setup_triangles(s.projector, mesh, scratch,
                               {{corner(0), corner(1), corner(2)}, {sources.data(), room}},
                               options);
    };
    return stage.run(point_bytes, call,
                     (indices->size() + call(stage).value() * words_each) * index_bytes);
}

const KernelFamily
    rasteriser_kernels({{"setup_triangles", lean_triangles, Takes::triangles, mebi}});

} // namespace
} // namespace bench
