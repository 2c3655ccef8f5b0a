#include "ops/mesh/exact_vertices.hpp"

#include "kernels/common/reference_memory.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail {
namespace {

template <class Component>
Vec3 read_position(const Buffer& buffer, std::size_t element) {
    const auto component = [&](std::size_t axis) -> double {
        const bool planar = buffer.layout == Layout::planar;
        const auto* first = static_cast<const std::byte*>(buffer.first[planar ? axis : 0]);
        return reference::read<Component>(first + element * buffer.stride, planar ? 0 : axis);
    };
    return {component(0), component(1), component(2)};
}

// Apart, so that plain floats do not pay for its stack frame.
[[gnu::noinline]] Vec3 decode_position(const LoadStage& loader, std::size_t vertex) {
    float decoded[3];
    loader.load({vertex, 1}, {decoded, decoded + 1, decoded + 2, nullptr});
    return {decoded[0], decoded[1], decoded[2]};
}

} // namespace

ExactVertices::ExactVertices(const Projector& projector, const Positions& positions) noexcept
    : projector_(projector), positions_(positions) {
    const ClipConversion conversion = conversion_of(projector.viewport(), projector.conventions());
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            rows_[row][column] = in_standard_clip(projector.matrix(), conversion, row, column);
        }
    }
}

Vec3 ExactVertices::position(std::size_t vertex) const {
    const Buffer& buffer = positions_.internal_buffer();
    if (buffer.format != Format::float32 && buffer.format != Format::float64) {
        return decode_position(LoadStage(projector_.options(), positions_), vertex);
    }
    const std::size_t element =
        buffer.is_subset ? reference::index_at(array_of(positions_.internal_subset()), vertex)
                         : vertex;
    return buffer.format == Format::float32 ? read_position<float>(buffer, element)
                                            : read_position<double>(buffer, element);
}

ClipPoint ExactVertices::operator[](std::size_t vertex) const noexcept {
    const Vec3 p = position(vertex);
    const auto times = [&](const double* row) {
        return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
    };
    return {times(rows_[0]), times(rows_[1]), times(rows_[2]), times(rows_[3])};
}

ViewPlanes ExactVertices::planes() const noexcept {
    const std::size_t at_zero_depth = projector_.conventions().reversed_depth ? 5 : 4;
    ViewPlanes planes;
    for (std::size_t column = 0; column < 4; ++column) {
        const auto set = [&](std::size_t plane, double value) {
            // Halved, so that the sum of two floats is still one.
            planes.of_flag[plane][column] = static_cast<float>(value * 0.5);
        };
        const double w = rows_[3][column];
        set(0, w + rows_[0][column]);
        set(1, w - rows_[0][column]);
        set(2, w + rows_[1][column]);
        set(3, w - rows_[1][column]);
        set(at_zero_depth, rows_[2][column]);
        set(at_zero_depth ^ 1, w - rows_[2][column]);
    }
    return planes;
}

} // namespace frusta::detail
