// What each model's coefficients mean, in the terms of a family and of the shared warp.
#pragma once

#include <frusta/detail/prepared_lens.hpp>
#include <frusta/distortion.hpp>
#include <frusta/error.hpp>

namespace frusta::detail {

/// Checks the distortion. Sets the family and its terms, the warp's terms, and the tilt.
Error read_lens_model(const Distortion& distortion, PreparedLens& lens);

} // namespace frusta::detail
