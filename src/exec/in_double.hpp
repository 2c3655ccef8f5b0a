// Points that are worked out in double, and written as doubles or rounded once to floats.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/doubles/table.hpp"
#include "math/vec3_math.hpp"

#include <frusta/points.hpp>

namespace frusta::detail {

/// A result may be this many times smaller than the terms that it is the difference of, before
/// floats no longer do. It is then off by a sixteenth of a pixel at 4K.
constexpr double most_cancellation = 256;

/// From here on, each rounding to float costs two millimetres of a world in metres. Nearer, floats
/// are worth their speed.
constexpr double far_from_origin = 0x1p15;

inline bool is_far_from_origin(const Vec3& place) {
    return largest_magnitude(place) >= far_from_origin;
}

/// A caller's output of either precision. The other is skipped.
struct AnyPoints {
    AnyPoints(const Points& out) : floats(out) {}
    AnyPoints(const DoublePoints& out) : doubles(out), in_double(true) {}

    Error check(std::size_t count) const {
        return in_double ? check_outputs(count, doubles.x, doubles.y, doubles.z)
                         : check_outputs(count, floats.x, floats.y, floats.z);
    }

    Points floats;
    DoublePoints doubles = {Strided<double>(), Strided<double>(), Strided<double>()};
    bool in_double = false;
};

/// `matrix` without its last row.
DoubleMap affine_map(const Mat4& matrix) noexcept;
DoubleMap projective_map(const Mat4& matrix, const Vec3& origin) noexcept;

/// Takes at most one block of points to `range` of the output.
void map_block(const Options& options, const DoubleMap& map, const FloatsOrDoubles& in,
               const AnyPoints& out, Range range) noexcept;

/// The whole input, over its options' threads.
void map_all(const LoadStage& loader, const DoubleMap& map, const AnyPoints& out) noexcept;

} // namespace frusta::detail
