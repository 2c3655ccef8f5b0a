// Geometry from a model file, for the demo, the benchmarks and the tests. Not part of the library.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace model {

using Position = std::array<float, 3>;

/// A whole scene as one mesh, in the file's units, centred on its bounding box.
struct Model {
    std::vector<Position> positions;    ///< Finite and distinct, in the order of first use.
    std::vector<std::uint32_t> indices; ///< Three for each triangle; none for a point cloud.
    std::array<double, 3> origin = {};  ///< Where (0, 0, 0) of `positions` lies in the file.
    Position half_size = {};            ///< Every position lies within plus or minus this.
    std::size_t non_finite = 0;         ///< Vertices left out, along with their triangles.
};

/// A time in one of a file's animations.
struct Moment {
    double seconds = 0; ///< Before the first key or after the last, that key holds.
    int animation = 0;
};

/// Reads OBJ, PLY, glTF or any other format that Assimp knows, and applies the transforms of its
/// nodes. Of lines, only the ends are kept. Throws std::runtime_error, naming the file and the
/// cause, unless there is at least one vertex.
///
/// With a moment, a glTF model is posed by its animation, morph targets and skins.
Model read(const std::string& path, const std::optional<Moment>& moment = std::nullopt);

/// Where the Stanford bunny is, if it is installed.
std::optional<std::string> bunny_path();

/// A closed, bumpy ball around the origin, with radii from 0.85 to 1.15, counter-clockwise from
/// outside. It has `4 * rings * (rings - 1)` triangles; `rings` is at least 2.
Model generate(std::uint32_t rings = 128);

} // namespace model
