// What the calls for viewers need to know of a camera and of a cloud, whichever kind each is.
#pragma once

#include "kernels/points/table.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/point_image.hpp>

namespace frusta::detail {

/// A camera of either kind.
struct CloudCamera {
    explicit CloudCamera(const CameraRef& camera) noexcept;

    /// From positions to x, y and w, where x / w and y / w are in pixels. It leaves out depth, a
    /// lens's distortion, and where the pixels start, so it serves only to tell sizes.
    Mat4 to_pixel_sizes() const noexcept;

    CameraRef source;
    Options options;
    DepthOrder order = DepthOrder::nearer_is_less;
};

/// The camera, if it is of that kind.
template <class Camera>
const Camera* camera_as(const CloudCamera& viewpoint) {
    const auto* const held = std::get_if<const Camera*>(&viewpoint.source.internal_camera());
    return held != nullptr ? *held : nullptr;
}

inline std::uint32_t key_flip_for(DepthOrder order) {
    return order == DepthOrder::nearer_is_greater ? ~0U : 0;
}

/// Checks that the image suits the camera. The band is every row of the viewport.
Result<ImageMapping> mapping_onto(const ImageState& image, const CloudCamera& viewpoint) noexcept;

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
