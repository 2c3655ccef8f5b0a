// The camera, and the seeded geometry in front of it, that every benchmark uses.
#pragma once

#include "buffer.hpp"

#include <frusta/format.hpp>
#include <frusta/projector.hpp>
#include <frusta/vertex_store.hpp>
#include <model/model.hpp>

#include <array>

namespace bench {

inline constexpr std::size_t kibi = 1024;
inline constexpr std::size_t mebi = kibi * kibi;

inline constexpr frusta::Conventions conventions = frusta::Conventions::webgpu();
inline constexpr frusta::Viewport viewport = frusta::Viewport::sized(1920, 1080);

/// `general` is the perspective with an oblique near plane, so its rows have nothing in common.
enum class Shape { perspective, orthographic, general };

/// `lens * view`, for a camera that is moved and turned about all three axes.
frusta::Mat4 camera_matrix(Shape shape = Shape::perspective);

/// From clip space to window coordinates, both before the divide.
frusta::Mat4 viewport_matrix();

/// `m * (p, 1)`.
inline std::array<double, 4> multiply(const frusta::Mat4& m, const frusta::Vec3& p) {
    const auto row = [&](std::size_t i) {
        return m(i, 0) * p.x + m(i, 1) * p.y + m(i, 2) * p.z + m(i, 3);
    };
    return {row(0), row(1), row(2), row(3)};
}

/// Writes 16, column by column.
void to_floats(const frusta::Mat4& matrix, float* values);

frusta::Projector make_projector(const frusta::Options& options,
                                 const frusta::Mat4& matrix = camera_matrix());

enum class InView { half, tenth };

/// Points spread evenly through a box, in no order.
frusta::VertexStore make_cloud(std::size_t count, InView in_view = InView::half);

/// Random, and all below `limit`.
Buffer<std::uint32_t> make_indices(std::size_t count, std::size_t limit);

/// Points within one unit of the origin, for instances.
frusta::VertexStore make_small_mesh(std::size_t count);

/// Column-major 4x4 matrices that turn a small mesh and put it where `make_cloud` puts a point.
Buffer<float> make_models(std::size_t count);

/// The model, scaled and moved so that it somewhat overfills the view's height.
frusta::VertexStore place_in_view(const model::Model& source);

struct BoxCorners {
    frusta::VertexStore min;
    frusta::VertexStore max;
};

/// A small box around each point.
BoxCorners make_boxes(const frusta::VertexStore& centers);

/// x, y, z, then ones up to `floats` in each vertex.
Buffer<float> interleave(const frusta::VertexStore& points, std::size_t floats);

/// For zero, or a value that a normal half float holds exactly.
std::uint16_t to_half(float value);

struct Quantized {
    Buffer<std::uint16_t> words;
    frusta::Positions positions;
};

/// Rounds `points` to a grid that 16-bit formats hold exactly, and encodes them as `float16`,
/// `int16` or `snorm16`, in `words` words a vertex.
Quantized quantize(frusta::VertexStore& points, frusta::Format format, std::size_t words);

} // namespace bench
