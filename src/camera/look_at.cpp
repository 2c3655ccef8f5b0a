#include <frusta/look_at.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "camera/basis.hpp"
#include "math/vec3_math.hpp"

namespace frusta {

using namespace detail;

Result<Mat4> look_at(const Vec3& eye, const Vec3& target, const Vec3& up,
                     const Conventions& conventions) noexcept {
    const Vec3 direction = target - eye;
    if (direction_of(direction).error() == Error::zero_direction) {
        return Error::eye_at_target;
    }
    return look_along(eye, direction, up, conventions);
}

Result<Mat4> look_along(const Vec3& eye, const Vec3& direction, const Vec3& up,
                        const Conventions& conventions) noexcept {
    const Result<Basis> basis = aimed_basis(eye, direction, up, conventions.handedness);
    FRUSTA_CHECK(basis);
    return view_matrix(*basis, conventions);
}

} // namespace frusta
