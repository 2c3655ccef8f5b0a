// The first arguments of the calls for viewers: either kind of camera, and either kind of cloud.
// They convert from what they stand for, so a program need not name them.
#pragma once

#include <frusta/baked_store.hpp>

#include <concepts>
#include <variant>

namespace frusta {

class CalibratedCamera;

/// Borrows a `Projector` or a `CalibratedCamera`. A call runs with that camera's options.
class CameraRef {
public:
    /// The camera must outlive this.
    CameraRef(const Projector& projector) noexcept : camera_(&projector) {}
    CameraRef(const CalibratedCamera& camera) noexcept : camera_(&camera) {}

    /// Not part of the API.
    const auto& internal_camera() const noexcept { return camera_; }

private:
    std::variant<const Projector*, const CalibratedCamera*> camera_;
};

/// Borrows a `BakedStore`, or any `Positions`, such as a `VertexStore`'s.
class CloudRef {
public:
    /// The points must outlive this.
    CloudRef(const BakedStore& cloud) noexcept : cloud_(&cloud) {}

    /// From anything that converts to `Positions`.
    template <class Source>
    requires std::convertible_to<const Source&, Positions> CloudRef(const Source& positions)
    noexcept : cloud_(std::in_place_type<Positions>, positions) {}

    /// Not part of the API.
    const auto& internal_cloud() const noexcept { return cloud_; }

private:
    std::variant<Positions, const BakedStore*> cloud_;
};

} // namespace frusta
