// Either kind of camera, and either kind of cloud.
#pragma once

#include "c_api/calibrated.hpp"

#include <frusta/cloud_ref.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_baked_store : frusta::c_api::Handle<frusta::BakedStore> {};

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
