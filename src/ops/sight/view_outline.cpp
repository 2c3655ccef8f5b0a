#include "ops/sight/view_outline.hpp"

#include "base/attributes.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/motion.hpp"
#include "ops/calibrated/way_back.hpp"

#include <numbers>

namespace frusta::detail {
namespace {

/// Directions and their pixels.
struct OutlineRun {
    float rays[3][rim_samples];
    float x[rim_samples];
    float y[rim_samples];

    Vec3 ray(std::size_t i) const { return {rays[0][i], rays[1][i], rays[2][i]}; }
    void put(std::size_t i, const Vec3& ray) {
        rays[0][i] = static_cast<float>(ray.x);
        rays[1][i] = static_cast<float>(ray.y);
        rays[2][i] = static_cast<float>(ray.z);
    }
    bool has_ray(std::size_t i) const { return !std::isnan(rays[0][i]); }
    bool has_pixel(std::size_t i) const { return !std::isnan(x[i]); }
};

class Outliner {
public:
    Outliner(const CalibratedCamera& camera, std::span<OutlinePoint> room)
        : options_(camera.options()), lens_(camera.internal_lens()), room_(room) {}

    std::span<OutlinePoint> filled() const { return room_.first(count_); }

    FRUSTA_NOINLINE void add_side(std::size_t side, std::size_t steps) {
        const LensWindow& window = lens_.window;
        const float xs[] = {window.left, window.right, window.right, window.left, window.left};
        const float ys[] = {window.top, window.top, window.bottom, window.bottom, window.top};
        for (std::size_t i = 0; i <= steps; ++i) {
            const float share = static_cast<float>(i) / static_cast<float>(steps);
            run_.x[i] = xs[side] + share * (xs[side + 1] - xs[side]);
            run_.y[i] = ys[side] + share * (ys[side + 1] - ys[side]);
        }
        kernels_for<RayKernels>(options_).find_rays(
            lens_, rays_for_depths(DepthMeasure::distance), run_.x, run_.y, steps + 1,
            {run_.rays[0], run_.rays[1], run_.rays[2], nullptr});
        for (std::size_t i = 0; i <= steps; ++i) {
            if (!run_.has_ray(i)) {
                lacks_rays_ = true;
                continue;
            }
            double gap = 0;
            for (const std::size_t other : {i - 1, i + 1}) {
                if (other <= steps && run_.has_ray(other)) {
                    gap = std::max(gap, portable_length(run_.ray(other) - run_.ray(i)));
                }
            }
            gap = gap != 0 ? gap : 1 / 16.0;
            const std::size_t m = std::max<std::size_t>(std::min(i, steps - 1), 1);
            const bool is_amid =
                steps > 1 && run_.has_ray(m - 1) && run_.has_ray(m) && run_.has_ray(m + 1);
            const double bulge =
                is_amid ? portable_length(run_.ray(m - 1) + run_.ray(m + 1) - 2 * run_.ray(m)) / 4
                        : gap / 2;
            add(run_.x[i], run_.y[i], run_.ray(i), gap, bulge, 0);
        }
    }

    FRUSTA_NOINLINE void add_rim() {
        const bool is_spherical = lens_.family == LensFamily::spherical;
        if (is_spherical) {
            find_seam_and_poles();
        } else if (!find_rim()) {
            return;
        }
        const std::size_t of_border = count_;
        for (std::size_t i = 0; i < rim_samples; ++i) {
            add_chord(i, (i + 1) % rim_samples, is_spherical ? 1 / 32.0 : 1 / 4.0);
        }
        if (count_ != of_border || !lacks_rays_ || is_spherical) {
            return;
        }
        // The way back can fail close to a pole of the lens. The rim is then just beyond the
        // border.
        const LensWindow& window = lens_.window;
        for (std::size_t i = 0; i < rim_samples; ++i) {
            if (run_.has_pixel(i)) {
                add(std::clamp(run_.x[i], window.left, window.right),
                    std::clamp(run_.y[i], window.top, window.bottom), normalized(run_.ray(i)),
                    1 / 16.0, 1 / 64.0, 0);
            }
        }
    }

private:
    FRUSTA_NOINLINE void add(double x, double y, const Vec3& ray, double gap, double bulge,
                             double pixel_bulge) {
        const auto narrow = [](double value) { return static_cast<float>(value); };
        if (count_ < room_.size()) {
            room_[count_++] = {
                narrow(x),   narrow(y),     {narrow(ray.x), narrow(ray.y), narrow(ray.z)},
                narrow(gap), narrow(bulge), narrow(pixel_bulge)};
        }
    }

    void project() {
        float depths[rim_samples];
        kernels_for<CalibratedKernels>(options_).project(
            own_frame, lens_, {run_.rays[0], run_.rays[1], run_.rays[2], nullptr}, rim_samples,
            {run_.x, run_.y, depths, nullptr, nullptr, false});
    }

    /// `offs` run from 0 on the axis to 1 straight behind, around a square and not a circle.
    FRUSTA_NOINLINE void project_around(const float* offs, float step) {
        static_assert(rim_samples == 128);
        constexpr double cosine = 0.9987954562051724;
        constexpr double sine = 0.049067674327418015;
        Vec3 outward = {1, 0, 0};
        for (std::size_t i = 0; i < rim_samples; ++i) {
            const double z = 1 - 2 * double{offs[i] + step};
            run_.put(i, (1 - std::abs(z)) * outward + Vec3{0, 0, z});
            outward = {cosine * outward.x - sine * outward.y, sine * outward.x + cosine * outward.y,
                       0};
        }
        project();
    }

    /// Searches outward in each direction for the last point with a pixel. It returns false if the
    /// field holds the whole image.
    bool find_rim() {
        lens_.warp.field.rings.count = 0; // The field goes on beyond them.
        const double angle = angle_of_reach(lens_);
        const auto widest = static_cast<float>(
            0.5 - 0.5 * std::cos(angle) / (std::abs(std::cos(angle)) + std::sin(angle)));
        float offs[rim_samples] = {};
        project_around(offs, widest);
        if (widest < 1 && std::ranges::none_of(run_.x, [](float x) { return std::isnan(x); })) {
            return false;
        }
        float step = widest;
        for (int round = 0; round < 18; ++round) {
            step /= 2;
            project_around(offs, step);
            for (std::size_t i = 0; i < rim_samples; ++i) {
                offs[i] += run_.has_pixel(i) ? step : 0;
            }
        }
        project_around(offs, 0);
        return true;
    }

    void find_seam_and_poles() {
        constexpr double inset = 0x1p-18;
        constexpr double pole = std::numbers::pi / 2 - inset;
        constexpr std::size_t steps = rim_samples / 4;
        const double first = lens_.sphere.first[0] + inset;
        const double last = lens_.sphere.last[0] - inset;
        const double azimuths[] = {first, last, last, first, first};
        const double downs[] = {-pole, -pole, pole, pole, -pole};
        for (std::size_t i = 0; i < rim_samples; ++i) {
            const std::size_t side = i / steps;
            const double share = static_cast<double>(i % steps) / steps;
            const double azimuth = azimuths[side] + share * (azimuths[side + 1] - azimuths[side]);
            const double down = downs[side] + share * (downs[side + 1] - downs[side]);
            const Vec3 ray = {std::cos(down) * std::sin(azimuth), std::sin(down),
                              std::cos(down) * std::cos(azimuth)};
            run_.put(i, lens_.sphere.z_is_up ? Vec3{ray.z, -ray.x, -ray.y} : ray);
        }
        project();
    }

    /// Adds the ends of the part of a chord that is in the image, but for one that starts the next.
    void add_chord(std::size_t from, std::size_t to, double bulge_per_gap) {
        if (!run_.has_pixel(from) || !run_.has_pixel(to)) {
            return;
        }
        const Vec3 start = {run_.x[from], run_.y[from], 0};
        const Vec3 step = Vec3{run_.x[to], run_.y[to], 0} - start;
        const LensWindow& window = lens_.window;
        // An arc of a 128th of a turn bulges by a 163rd of its chord.
        const double pixel_bulge =
            std::min(portable_length(step), double{window.right + window.bottom}) / 128;
        const double rooms[] = {start.x - window.left, window.right - start.x, start.y - window.top,
                                window.bottom - start.y};
        const double rates[] = {step.x, -step.x, step.y, -step.y};
        double first = 0;
        double last = 1;
        for (std::size_t side = 0; side < 4; ++side) {
            keep_where_positive(rooms[side] + pixel_bulge, rates[side], first, last);
        }
        if (first > last) {
            return;
        }
        const Vec3 ray = normalized(run_.ray(from));
        const Vec3 turn = normalized(run_.ray(to)) - ray;
        const double gap = portable_length(turn);
        const auto add_at = [&](double share) {
            add(start.x + share * step.x, start.y + share * step.y, normalized(ray + share * turn),
                gap, bulge_per_gap * gap, pixel_bulge);
        };
        add_at(first);
        if (last < 1) {
            add_at(last);
        }
    }

    const Options& options_;
    PreparedLens lens_;
    std::span<OutlinePoint> room_;
    std::size_t count_ = 0;
    bool lacks_rays_ = false; // For some of the border.
    OutlineRun run_;
};

} // namespace

std::span<OutlinePoint> outline_of_view(const CalibratedCamera& camera, std::size_t border_steps,
                                        std::span<OutlinePoint> room) noexcept {
    Outliner outliner(camera, room);
    for (std::size_t side = 0; side < 4; ++side) {
        outliner.add_side(side, border_steps);
    }
    outliner.add_rim();
    return outliner.filled();
}

} // namespace frusta::detail
