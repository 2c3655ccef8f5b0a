// Whether what an image holds hides a point.
#pragma once

#include "ops/clouds/plotter.hpp"

#include <frusta/hidden_points.hpp>

#include <array>
#include <optional>

namespace frusta::detail {

/// Borrows its arguments, which have been checked. The tasks of a job may share it.
class Occlusion {
public:
    Occlusion(const CloudCamera& viewpoint, const ImageState& image, const ImageMapping& mapping,
              const HiddenOptions& options) noexcept;

    /// Whether `judge` looks at `inv_w`.
    bool needs_inv_w() const { return !has_tolerance_ && image_.squares.per_inv_w != 0; }

    /// Says of each point whether it is hidden.
    void judge(const ProjectedPoints& points, const PointFragments& fragments, std::size_t count,
               bool* out) const noexcept;

private:
    using Pixel = std::array<std::int32_t, 2>;
    using PerAxis = std::array<double, 2>;

    /// A point with something nearer around it.
    struct Suspect {
        Pixel pixel;
        std::uint32_t key;
        double closeness;
        double side; ///< Of the squares that were drawn, at its distance.
    };

    std::size_t inside(std::size_t axis, std::int32_t place) const;
    template <class Visit>
    bool any_around(const Pixel& center, std::int32_t radius, Visit visit) const;
    template <class Visit>
    bool any_around_seam(const Pixel& center, std::int32_t radius, Visit visit) const;
    std::uint32_t nearest_around(const Pixel& center, std::int32_t radius) const;
    double nearness_of(std::uint32_t key, const Pixel& pixel) const;
    double slope_along(std::size_t axis, const Suspect& point, std::int32_t radius,
                       double stretch) const;
    PerAxis slopes_around(const Suspect& point, const PerAxis& stretch) const;
    bool is_plainly_behind(const Suspect& point) const;
    bool is_behind(const Suspect& point, const PerAxis& slopes) const;
    bool is_behind_on_sphere(const Suspect& point, double narrowing) const;
    bool is_behind_triangles(const Suspect& point, const PerAxis& off_center) const;
    Suspect suspect_at(const ProjectedPoints& points, const PointFragments& fragments,
                       std::size_t i) const;
    bool is_beyond_tolerance(const Suspect& point) const;
    double facing_slope(std::size_t axis, const Suspect& point) const;

    const Nearness& nearness_;
    const ImageState& image_;
    const HiddenOptions& options_;
    bool has_tolerance_;
    bool shares_scale_;
    double to_center_; // From a place to its offset from the centre of pixel 0.
    Pixel first_;
    Pixel last_;
    std::optional<SphereMap> sphere_;
    std::array<bool, 2> wraps_; // As a SphereMap's.
    PerAxis pixel_size_;        // In the units of the positions; with an eye, at a distance of 1.
};

} // namespace frusta::detail
