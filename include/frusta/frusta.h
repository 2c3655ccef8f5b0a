/* The whole C API. It is C99, and binary-stable: see docs/c-api.md.
 *
 * Each call has the meaning, the limits and the bits of the C++ call that it is named after. A call
 * that returns an error has written nothing. No pointer may be null unless its comment says so,
 * but destroying null does nothing. Set the `struct_size` of a struct that a call is to fill. */
#ifndef FRUSTA_FRUSTA_H
#define FRUSTA_FRUSTA_H

#include <frusta/c/baked_boxes.h>
#include <frusta/c/baked_store.h>
#include <frusta/c/buffers.h>
#include <frusta/c/calibrated_camera.h>
#include <frusta/c/calibrated_rays.h>
#include <frusta/c/calibrated_shapes.h>
#include <frusta/c/cameras.h>
#include <frusta/c/cloud_ref.h>
#include <frusta/c/convex_volume.h>
#include <frusta/c/culling.h>
#include <frusta/c/depth_order.h>
#include <frusta/c/depth_unprojector.h>
#include <frusta/c/draw_triangles.h>
#include <frusta/c/draws.h>
#include <frusta/c/error.h>
#include <frusta/c/geometry.h>
#include <frusta/c/instances.h>
#include <frusta/c/lens_check.h>
#include <frusta/c/level_of_detail.h>
#include <frusta/c/linear_depth.h>
#include <frusta/c/lines.h>
#include <frusta/c/mesh.h>
#include <frusta/c/meshlets.h>
#include <frusta/c/model_matrices.h>
#include <frusta/c/named_cameras.h>
#include <frusta/c/objects.h>
#include <frusta/c/options.h>
#include <frusta/c/pixels.h>
#include <frusta/c/point_image.h>
#include <frusta/c/projection.h>
#include <frusta/c/register_depth.h>
#include <frusta/c/screen_rects.h>
#include <frusta/c/selection.h>
#include <frusta/c/single_point.h>
#include <frusta/c/skin.h>
#include <frusta/c/stores.h>
#include <frusta/c/tangents.h>
#include <frusta/c/triangles.h>
#include <frusta/c/version.h>

#endif
