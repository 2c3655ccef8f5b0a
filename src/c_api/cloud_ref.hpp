// Either kind of camera, either kind of cloud, and the image that they are drawn to.
#pragma once

#include "c_api/calibrated.hpp"

#include <frusta/point_image.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_baked_store : frusta::c_api::Handle<frusta::BakedStore> {};
// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_point_image : frusta::c_api::Handle<frusta::PointImage> {};

namespace frusta::c_api {

inline Result<CameraRef> from_c(frusta_camera_ref camera) noexcept {
    FRUSTA_CHECK(check_one_of(camera.projector, camera.calibrated));
    return camera.projector != nullptr ? CameraRef(camera.projector->object)
                                       : CameraRef(camera.calibrated->object);
}

inline Result<CloudRef> from_c(frusta_cloud_ref cloud) noexcept {
    FRUSTA_CHECK(check_one_of(cloud.positions, cloud.baked));
    return cloud.baked != nullptr ? CloudRef(cloud.baked->object)
                                  : assemble<CloudRef>(from_c(cloud.positions));
}

} // namespace frusta::c_api
