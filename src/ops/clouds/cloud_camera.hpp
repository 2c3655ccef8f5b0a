// What the calls for viewers need to know of a camera and of a cloud, whichever kind each is.
#pragma once

#include "camera/sphere_map.hpp"
#include "kernels/points/table.hpp"
#include "ops/clouds/nearness.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/point_image.hpp>

#include <array>

namespace frusta::detail {

/// A camera of either kind.
struct CloudCamera {
    explicit CloudCamera(const CameraRef& camera) noexcept;

    /// From positions to x, y and w, where x / w and y / w are in pixels. It leaves out depth, a
    /// lens's distortion, and where the pixels start, so it serves only to tell sizes.
    Mat4 to_pixel_sizes() const noexcept;

    /// The pixels along x and y that a unit across the view covers, where w is 1.
    std::array<double, 2> pixels_per_unit() const noexcept;

    /// A pixel's width and height in the units of the positions; with an eye, at a distance of 1.
    std::array<double, 2> pixel_size() const noexcept;

    /// Only for a spherical camera.
    std::optional<SphereMap> sphere() const noexcept;

    CameraRef source;
    Nearness nearness;
    Options options;
    DepthOrder order = DepthOrder::nearer_is_less;
};

/// The camera, if it is of that kind.
template <class Camera>
const Camera* camera_as(const CloudCamera& viewpoint) {
    const auto* const held = std::get_if<const Camera*>(&viewpoint.source.internal_camera());
    return held != nullptr ? *held : nullptr;
}

/// The scale that the image has, or will have once this camera has drawn to it.
inline const DepthScale& scale_of(const ImageState& image, const CloudCamera& viewpoint) {
    return image.order == DepthOrder::none_drawn ? viewpoint.nearness.scale() : image.scale;
}

/// Checks that the image suits the camera. The band is every row of the viewport.
Result<ImageMapping> mapping_onto(const ImageState& image, const CloudCamera& viewpoint) noexcept;

/// Refuses to mix a projector's window depths with a calibrated camera's depths in the world, or z
/// with distances.
Error check_comparable(const ImageState& image, const CloudCamera& viewpoint) noexcept;

/// Tells the image what it needs to read out a draw through this camera.
void note_draw(const CloudCamera& viewpoint, ImageState& image) noexcept;

/// A cloud of either kind, as it lies in memory.
struct StoredCloud {
    /// Checks the cloud.
    static Result<StoredCloud> of(const CloudRef& cloud, const Options& options) noexcept;

    bool is_baked() const { return baked != nullptr; }
    /// The indices that the caller knows the stored points by, from `first` on.
    Numbering numbering_from(std::size_t first) const noexcept;

    Positions positions;
    std::size_t input_size;
    const BakedCloud* baked;
    const std::uint32_t* numbers; ///< As a Numbering's list.
};

} // namespace frusta::detail
