#include "math/polyhedra.hpp"

#include "base/checks.hpp"
#include "math/halfspaces.hpp"
#include "math/vec3_math.hpp"

#include <optional>

namespace frusta::detail {
namespace {

/// A linear function that no coordinate of a point in the frustum exceeds. It grows with the height
/// above `base`, and exists only if all four edges rise from that.
std::optional<Plane> bound_on_coordinates(const std::array<Plane, 6>& planes, const Plane& base) {
    double at_base = 0;
    double per_height = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Plane& side = planes[i & 1];
        const Plane& other = planes[2 + i / 2];
        const Result<Vec3> corner = meeting_point(side, other, base);
        if (!corner) {
            return std::nullopt;
        }
        const Vec3 edge = cross(side.normal, other.normal);
        const Vec3 rising = edge / dot(edge, base.normal);
        if (dot(rising, planes[1 - (i & 1)].normal) < -0x1p-10 * largest_magnitude(rising)) {
            return std::nullopt; // That way it leaves the frustum.
        }
        at_base = std::max(at_base, largest_magnitude(*corner));
        per_height = std::max(per_height, largest_magnitude(rising));
    }
    return Plane{per_height * base.normal, at_base + per_height * base.offset};
}

} // namespace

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
    const double size = portable_length(normal);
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

// A side's room grows with a point's largest coordinate. A linear bound on that keeps the side
// flat.
std::array<Plane, 6> faces_with_margin(const std::array<Plane, 6>& planes,
                                       std::span<const Halfspace, 6> sides) noexcept {
    std::optional<Plane> bound = bound_on_coordinates(planes, planes[4]);
    if (!bound) { // An oblique near plane may miss an edge, but one through the eye does not.
        Plane through_eye = {};
        for (const Plane& plane : std::span(planes).first(4)) {
            through_eye = {through_eye.normal + plane.normal, through_eye.offset + plane.offset};
        }
        bound = bound_on_coordinates(planes, through_eye);
    }
    const Plane most = bound.value_or(Plane{});
    // A quarter more, for the roundings of the frustum's own test.
    constexpr double tolerance = 1.25 * Volume::tolerance;
    std::array<Plane, 6> faces;
    std::ranges::transform(sides, faces.begin(), [&](const Halfspace& side) {
        const Vec3 normal = {side.normal[0], side.normal[1], side.normal[2]};
        const Result<Plane> face = with_unit_normal(
            {normal + tolerance * most.normal, side.outer + tolerance * most.offset});
        return face ? *face : Plane{{}, side.outer < 0 ? -1.0 : 1.0};
    });
    return faces;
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
