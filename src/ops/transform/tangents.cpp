#include "exec/tasks.hpp"
#include "math/vec3_math.hpp"
#include "ops/transform/tangent_signs.hpp"

#include <frusta/transform.hpp>

namespace frusta {
namespace {

using namespace detail;

/// A matrix that flattens does not, whatever sign rounding gives its determinant.
bool mirrors(const Mat4& matrix) {
    const auto axis = [&](std::size_t i) {
        const Result<Vec3> unit = direction_of({matrix(0, i), matrix(1, i), matrix(2, i)});
        return unit ? *unit : Vec3{};
    };
    return dot(axis(0), cross(axis(1), axis(2))) < -0x1p-48;
}

} // namespace

Result<void> transform_tangents(const Mat4& matrix, const Positions& tangents, const Points& out,
                                const TangentSigns& signs, const Options& options) noexcept {
    FRUSTA_CHECK(check_signs(signs, tangents.size()));
    FRUSTA_CHECK(transform_directions(matrix, tangents, out, Normalize::yes, options));
    if (signs.out.wanted()) {
        const float factor = mirrors(matrix) ? -1.0f : 1.0f;
        Tasks(options.parallel, tangents.size()).for_each([&](Range range) {
            multiply_signs(signs, range, [factor](std::size_t) { return factor; });
        });
    }
    return {};
}

} // namespace frusta
