// Rational lenses whose formula is wild in a thin ring, and good on both sides of it.
#include "ops/calibrated/round_trips.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

constexpr PinholeLens sensor = {800, 800, 639.5, 359.5, 0, 1280, 720};

/// (1 + 0.1 s) (1 - zero s) / (1 - 4 s), whose pole is 400 pixels from the centre.
Calibration with_zero(double zero, double tangential = 0) {
    return {sensor, Distortion::opencv({0.1 - zero, -0.1 * zero, tangential, 0, 0, -4, 0, 0})};
}

/// The radial terms `1 + 0.1 s + shift / (1 + k4 s + k5 s^2)`, less `shift` so that they start
/// at 1.
Calibration over_quadratic(double k4, double k5, double shift) {
    const double one = 1 - shift;
    return {sensor,
            Distortion::opencv({one * k4 + 0.1, one * k5 + 0.1 * k4, 0, 0, 0.1 * k5, k4, k5, 0})};
}

TEST_CASE("the field goes on past a pole that a zero nearly cancels") {
    on_every_backend([](const Options& options) {
        const CalibratedCamera camera = with_zero(3.9999).camera(options);
        const Imaged beyond = project_one(camera, 0.7f, 0, 1);
        CHECK(beyond.flags == 0);
        CHECK(std::abs(beyond.x - 1226.91) < 0.005);
        CHECK(beyond.y == 359.5f);
        for (const float in_ring : {0.499f, 0.5f, 0.501f}) {
            CHECK(project_one(camera, in_ring, 0, 1).flags == flag::behind);
        }
        float point[] = {1070, 359.5f, 2};
        unproject(camera, Positions::packed(point, 1), Points::packed(point, 1)).value();
        CHECK(std::abs(point[0] - 1.0478) < 1e-4);
    });
}

TEST_CASE("only the ring is lost, both ways") {
    const Calibration ringed[] = {
        with_zero(3.9999),
        with_zero(4.0001),
        with_zero(4),
        with_zero(3.9999, 0.002),
        with_zero(4.0001, 0.002),
        over_quadratic(-10, 24, 1e-5),       // Two rings.
        over_quadratic(-8, 16.0001, 2e-7),   // A wrinkle that folds, with no pole.
        over_quadratic(-8, 15.9999, -2e-7)}; // Two poles in one ring.
    for (const Calibration& calibration : ringed) {
        INFO((&calibration - ringed));
        const RoundTrips trips(calibration, 0.9);
        CHECK(trips.lost_points < 0.02);
        CHECK(trips.lost_pixels < 0.02);
        CHECK(trips.astray == 0);
    }
}

TEST_CASE("past a ring, a lens that really folds shows nothing from beyond the fold") {
    // (1 - s / 3) (1 - 3.9999 s) / (1 - 4 s) folds at 45 degrees.
    const Calibration folding = {
        sensor, Distortion::opencv({-3.9999 - 1 / 3.0, 3.9999 / 3, 0, 0, 0, -4, 0, 0})};
    CHECK(project_one(folding.camera(), 0.98f, 0, 1).flags == 0);
    CHECK(inset_of(sensor, formula_pixel(folding, {1.2, 0, 1})) > 0);
    CHECK(project_one(folding.camera(), 1.2f, 0, 1).flags == flag::behind);
    CHECK(RoundTrips(folding, 2).astray == 0);

    // A zero that is far from the pole cancels nothing.
    for (const double zero : {3.0, 5.0}) {
        const CalibratedCamera camera = with_zero(zero).camera();
        for (int step = 0; step < 300; ++step) {
            const float x = 0.5f + 0.005f * static_cast<float>(step);
            CHECK(project_one(camera, x, 0, 1).flags == flag::behind);
        }
    }
}

} // namespace
} // namespace frusta::test
