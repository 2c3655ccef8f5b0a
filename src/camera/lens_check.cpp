// Tries each reading of the matrix, and reports how the best one differs from the one named.
#include <frusta/lens_check.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "math/matrix_checks.hpp"

#include <optional>
#include <utility>

namespace frusta {

using namespace detail;

namespace {

// A few roundings of a float, relative to the terms of a depth.
constexpr double depth_tolerance = 0x1p-20;

std::optional<LensKind> kind_of(const Mat4& m) {
    const bool is_upright = m(0, 0) != 0 && m(1, 1) != 0 && m(1, 0) == 0 && m(2, 0) == 0 &&
                            m(2, 1) == 0 && m(3, 0) == 0 && m(3, 1) == 0;
    if (is_upright && m(3, 2) != 0 && m(2, 3) != 0 && m(0, 3) == 0 && m(1, 3) == 0 &&
        m(3, 3) == 0) {
        return LensKind::perspective;
    }
    if (is_upright && m(3, 2) == 0 && m(2, 2) != 0 && m(3, 3) > 0) {
        return LensKind::orthographic;
    }
    return std::nullopt;
}

bool has_depth(const Mat4& lens, LensKind kind, double view_z, double expected) {
    const bool perspective = kind == LensKind::perspective;
    const double w = perspective ? lens(3, 2) : lens(3, 3);
    const double constant = (perspective ? lens(2, 2) : lens(2, 3)) / w;
    const double varying = (perspective ? lens(2, 3) / view_z : lens(2, 2) * view_z) / w;
    const double terms = 1 + std::abs(constant) + std::abs(varying);
    return std::isfinite(terms) &&
           std::abs(constant + varying - expected) <= depth_tolerance * terms;
}

struct Reading {
    LensCheck check;
    int planes_missed = 0;

    /// Lower is better: first it must explain the planes, then blame as little as it can.
    std::pair<int, int> cost() const {
        const bool blamed[] = {check.transposed, check.wrong_handedness, check.wrong_depth_range,
                               check.wrong_reversed_depth};
        return {planes_missed, static_cast<int>(std::ranges::count(blamed, true))};
    }
};

/// Nothing, if the matrix cannot have that handedness.
std::optional<Reading> read_as(const Mat4& lens, LensKind kind, Handedness handedness,
                               DepthRange range, const LensPlanes& planes,
                               const Conventions& named) {
    const double forward = forward_z(handedness);
    const bool perspective = kind == LensKind::perspective;
    if (perspective && forward * lens(3, 2) < 0) {
        return std::nullopt;
    }
    const Conventions found = {.handedness = handedness,
                               .depth_range = range,
                               .reversed_depth =
                                   perspective ? lens(2, 3) > 0 : forward * lens(2, 2) < 0,
                               .clip_y = lens(1, 1) > 0 ? YDirection::up : YDirection::down,
                               .window_y = named.window_y};
    const PlaneDepths depths = plane_depths(found);
    const int missed = (has_depth(lens, kind, forward * planes.z_near, depths.at_near) ? 0 : 1) +
                       (has_depth(lens, kind, forward * planes.z_far, depths.at_far) ? 0 : 1);
    return Reading{{.wrong_handedness = found.handedness != named.handedness,
                    .wrong_depth_range = found.depth_range != named.depth_range,
                    .wrong_reversed_depth = found.reversed_depth != named.reversed_depth,
                    .wrong_clip_y = found.clip_y != named.clip_y,
                    .mirrored_x = lens(0, 0) < 0,
                    .wrong_planes = missed > 0,
                    .found = found},
                   missed};
}

void keep_better(std::optional<Reading>& best, const std::optional<Reading>& other) {
    if (other && (!best || other->cost() < best->cost())) {
        best = other;
    }
}

std::optional<Reading> best_reading(const Mat4& lens, const LensPlanes& planes,
                                    const Conventions& named) {
    std::optional<Reading> best;
    if (const std::optional<LensKind> kind = kind_of(lens)) {
        for (const Handedness handedness : {Handedness::right, Handedness::left}) {
            for (const DepthRange range : {DepthRange::zero_to_one, DepthRange::minus_one_to_one}) {
                keep_better(best, read_as(lens, *kind, handedness, range, planes, named));
            }
        }
    }
    return best;
}

} // namespace

Result<LensCheck> check_lens(const Mat4& lens, const LensPlanes& planes,
                             const Conventions& conventions) noexcept {
    FRUSTA_CHECK(check_conventions(conventions));
    if (!is_finite(lens)) {
        return Error::non_finite_matrix;
    }
    std::optional<Reading> best = best_reading(lens, planes, conventions);

    // A centred perspective lens has a lens's shape either way round, so only blame the order if
    // that explains everything.
    std::optional<Reading> flipped = best_reading(transpose(lens), planes, conventions);
    if (flipped && (!best || flipped->planes_missed == 0)) {
        flipped->check.transposed = true;
        keep_better(best, flipped);
    }
    if (!best) {
        return Error::not_a_lens;
    }
    const LensKind kind = *kind_of(best->check.transposed ? transpose(lens) : lens);
    FRUSTA_CHECK(check_planes(kind, planes.z_near, planes.z_far));
    return best->check;
}

const char* message(const LensCheck& check) noexcept {
    const Conventions& found = check.found;
    if (check.transposed) {
        return "the matrix is transposed: read it in the other order";
    }
    if (check.wrong_handedness) {
        return found.handedness == Handedness::left
                   ? "the matrix is left-handed, but the conventions say right-handed"
                   : "the matrix is right-handed, but the conventions say left-handed";
    }
    if (check.wrong_depth_range) {
        return found.depth_range == DepthRange::zero_to_one
                   ? "the matrix has clip depth 0..1, but the conventions say -1..1"
                   : "the matrix has clip depth -1..1, but the conventions say 0..1";
    }
    if (check.wrong_reversed_depth) {
        return found.reversed_depth ? "the matrix reverses depth, but the conventions do not"
                                    : "the conventions reverse depth, but the matrix does not";
    }
    if (check.wrong_clip_y) {
        return found.clip_y == YDirection::up
                   ? "the matrix has clip y up, but the conventions say down"
                   : "the matrix has clip y down, but the conventions say up";
    }
    if (check.mirrored_x) {
        return "the matrix mirrors the picture: its clip x grows to the left";
    }
    if (check.wrong_planes) {
        return "the matrix's near and far planes are not at the distances given";
    }
    return "the matrix agrees with the conventions";
}

} // namespace frusta
