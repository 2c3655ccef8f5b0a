// The outputs of the calls that find rectangles, for either kind of camera.
#pragma once

#include "c_api/translate.hpp"

#include <frusta/screen_rects.hpp>

namespace frusta::c_api {

Result<ScreenRects> read_rects(const frusta_screen_rects* out,
                               frusta_floats nearest_w = {}) noexcept;

} // namespace frusta::c_api
