// The handles that cull, for the families that take them.
#pragma once

#include "c_api/handle.hpp"

#include <frusta/convex_volume.hpp>

// NOLINTBEGIN(readability-identifier-naming): C names
struct frusta_frustum : frusta::c_api::Handle<frusta::Frustum> {};
struct frusta_convex_volume : frusta::c_api::Handle<frusta::ConvexVolume> {};
// NOLINTEND(readability-identifier-naming)
