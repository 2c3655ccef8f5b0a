#include "math/polyhedra.hpp"

#include "base/checks.hpp"
#include "math/halfspaces.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {

Result<Plane> with_unit_normal(const Plane& plane) noexcept {
    FRUSTA_CHECK(
        unless(is_finite(plane.normal) && std::isfinite(plane.offset), Error::non_finite_value));
    if (is_at_infinity(plane)) {
        FRUSTA_CHECK(unless(plane.offset != 0, Error::zero_direction));
        return Plane{{}, std::copysign(1.0, plane.offset)};
    }
    // Scaled first, so that the squares neither overflow nor vanish.
    const double largest = largest_magnitude(plane.normal);
    const Vec3 normal = plane.normal / largest;
    const double size = std::sqrt(dot(normal, normal));
    const double offset = plane.offset / largest / size;
    FRUSTA_CHECK(unless(std::abs(offset) <= 0x1p1000, Error::non_finite_value));
    return Plane{normal / size, offset};
}

// Cramer's rule.
Result<Vec3> meeting_point(const Plane& a, const Plane& b, const Plane& c) noexcept {
    const Vec3 bc = cross(b.normal, c.normal);
    const double determinant = dot(a.normal, bc);
    FRUSTA_CHECK(unless(determinant != 0, Error::point_at_infinity));
    const Vec3 point = (a.offset * bc + b.offset * cross(c.normal, a.normal) +
                        c.offset * cross(a.normal, b.normal)) /
                       -determinant;
    FRUSTA_CHECK(unless(is_finite(point), Error::point_at_infinity));
    return point;
}

Result<std::array<Vec3, 8>> corners_between(const std::array<Plane, 6>& planes) noexcept {
    std::array<Vec3, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t side = i & 1;
        const Result<Vec3> corner =
            meeting_point(planes[side], planes[2 + (i >> 1 & 1)], planes[4 + (i >> 2)]);
        FRUSTA_CHECK(corner);
        // An edge that never meets the far plane ahead of the eye meets it behind, where left and
        // right have changed places.
        const Plane& opposite = planes[1 - side];
        FRUSTA_CHECK(
            unless(dot(opposite.normal, *corner) + opposite.offset >= 0, Error::point_at_infinity));
        corners[i] = *corner;
    }
    return corners;
}

// Fourier-Motzkin elimination of t from "p + t * direction is inside every face, and t >= 0".
//
// A face that the motion does not enter by must hold p already. A face that it enters by and one
// that it leaves by together give the plane through their edge that lies along the motion: a
// silhouette plane. Opposite faces share no edge, so their pair adds nothing. No corner is needed,
// so this holds for a frustum with no far plane too.
SweptFrustum swept_against(const std::array<Plane, 6>& faces, const Vec3& direction) noexcept {
    SweptFrustum swept;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Plane& face = faces[i];
        const double entering = dot(face.normal, direction);
        if (entering <= 0) {
            if (!is_at_infinity(face) || face.offset < 0) {
                swept.planes[swept.count++] = face;
            }
            continue;
        }
        for (std::size_t k = 0; k < faces.size(); ++k) {
            const Plane& exit = faces[k];
            const double leaving = -dot(exit.normal, direction);
            if (leaving <= 0 || k / 2 == i / 2) {
                continue;
            }
            const Plane silhouette = {leaving * face.normal + entering * exit.normal,
                                      leaving * face.offset + entering * exit.offset};
            // Where the normals cancel, what is left of them is rounding, and bounds nothing.
            if (largest_magnitude(silhouette.normal) > 0x1p-28 * (entering + leaving)) {
                swept.planes[swept.count++] = silhouette;
            }
        }
    }
    return swept;
}

} // namespace frusta::detail
