// The x and y of a `frusta_pixel_list`.
#pragma once

#include "c_api/translate.hpp"

#include <frusta/calibrated_rays.hpp>

namespace frusta::c_api {

inline Result<PixelList> from_c(const frusta_pixel_list* pixels) noexcept {
    FRUSTA_CHECK(check_sized(pixels));
    return PixelList{strided(pixels->x, pixels->count), strided(pixels->y, pixels->count)};
}

} // namespace frusta::c_api
