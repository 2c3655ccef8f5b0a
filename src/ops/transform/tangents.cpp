#include "exec/tasks.hpp"
#include "ops/transform/handedness.hpp"
#include "ops/transform/tangent_signs.hpp"

#include <frusta/transform.hpp>

namespace frusta {

using namespace detail;

Result<void> transform_tangents(const Mat4& matrix, const Positions& tangents, const Points& out,
                                const TangentSigns& signs, const Options& options) noexcept {
    FRUSTA_CHECK(check_signs(signs, tangents.size()));
    FRUSTA_CHECK(transform_directions(matrix, tangents, out, Normalize::yes, options));
    if (signs.out.wanted()) {
        const float factor = handedness_of(matrix) < 0 ? -1.0f : 1.0f;
        Tasks(options.parallel, tangents.size()).for_each([&](Range range) {
            multiply_signs(signs, range, [factor](std::size_t) { return factor; });
        });
    }
    return {};
}

} // namespace frusta
