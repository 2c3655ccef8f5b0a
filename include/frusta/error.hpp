// Every way in which a call can fail.
#pragma once

#include <frusta/export.h>

#include <cstdint>

namespace frusta {

/// A call that returns an error has written none of its outputs.
enum class Error : std::uint8_t {
    none = 0,

    // Buffers
    count_mismatch = 1,        ///< Inputs and outputs differ in their counts.
    null_pointer = 2,          ///< A view that has elements starts at null.
    stride_too_small = 3,      ///< Strides are in bytes, and span a whole element.
    size_overflow = 4,         ///< A count times its stride does not fit in memory.
    slice_out_of_range = 5,    ///< A range reaches past the end of its view or store.
    index_out_of_range = 6,    ///< Past the last vertex, mesh, object, draw or matrix.
    output_too_small = 7,      ///< A count call, or the worst case, gives the room.
    scratch_too_small = 8,     ///< See `scratch_size` and `sort_scratch_size`.
    too_many_elements = 9,     ///< More than 2^32 - 1, where indices are returned.
    incomplete_primitive = 10, ///< A list's indices end within a triangle or a line.
    unsupported_format = 11,   ///< Or layout, topology or option, or a subset of a subset.
    out_of_memory = 12,        ///< The allocator returned null.
    incomplete_allocator = 13, ///< It has only one of its two functions.
    missing_indices = 14,      ///< For vertices in order, use `Mesh::unindexed`.

    // Options
    backend_unavailable = 20,      ///< It is not among `available_backends()`.
    invalid_backend_variable = 21, ///< FRUSTA_BACKEND names none of those.
    arithmetic_unavailable = 22,   ///< `fused`, on `sse2` or `wasm`.
    unknown_enum_value = 23,       ///< A number that is none of its type's enumerators.
    invalid_margin = 24,           ///< A margin or guard band is negative, too large or NaN.
    invalid_image_size = 25,       ///< A side or a row stride is out of range, or not whole.
    invalid_fixed_point = 26,      ///< See the ranges in `FixedPoint`.
    invalid_struct_size = 27,      ///< In C, a `struct_size` is not the struct's size.
    ambiguous_argument = 28,       ///< In C, two members are set of which only one may be.

    // Matrices and viewports
    non_finite_matrix = 40,     ///< It holds NaN, infinity or a value too large for a float.
    singular_matrix = 41,       ///< The call needs its inverse.
    matrix_not_affine = 42,     ///< Its last row is not 0, 0, 0, 1. Is it transposed?
    non_finite_value = 43,      ///< An argument is NaN, infinite or too large to compute with.
    empty_viewport = 44,        ///< Its width is not above zero, or its height is zero.
    viewport_out_of_range = 45, ///< Not finite, beyond 2^60, or too narrow to hold a float.
    empty_depth_range = 46,     ///< Equal depths tell nothing of distance.
    point_at_infinity = 47,     ///< Such as one on the far plane of an infinite lens.

    // Lenses
    invalid_field_of_view = 60, ///< Not between 0 and pi. Is it in degrees?
    invalid_aspect = 61,        ///< Not finite and above zero.
    invalid_near_plane = 62,    ///< Not finite, or for a perspective lens not above zero.
    invalid_far_plane = 63,     ///< Not beyond the near one, or infinite for an orthographic lens.
    empty_lens_window = 64,     ///< Its width or height is not finite and above zero.
    invalid_focal_length = 65,  ///< Or plane distance: not finite and above zero.
    not_a_lens = 66,            ///< A view is multiplied in, or the matrix is transposed.
    unknown_camera_model = 67,  ///< COLMAP has no model of that name.
    invalid_angle_span = 68,    ///< Of a `SphericalImage`. Is it in degrees?

    // Cameras and models
    eye_at_target = 80,         ///< So there is no direction of view.
    up_along_view = 81,         ///< So the picture has no top.
    zero_direction = 82,        ///< A direction, an axis or a quaternion has length zero.
    basis_not_orthonormal = 83, ///< The axes are not of length 1 and at right angles.
    invalid_distance = 84,      ///< Not finite and above zero.
    empty_box = 85,             ///< Its min is above its max.
    mirrored_basis = 86,        ///< The axes have the other handedness.
    ambiguous_front = 87,       ///< See `CameraFront`.
    camera_not_linear = 88,     ///< It distorts or moves, so no matrix describes it.
    motion_too_fast = 89,       ///< A `RollingShutter` turns it by more than a radian.

    // Scenes and images
    too_many_planes = 100,           ///< More than `ConvexVolume::max_planes`.
    too_many_views = 101,            ///< More than `max_views`.
    invalid_influence_count = 102,   ///< A vertex has from 1 to 8 joints.
    invalid_size = 103,              ///< A size is negative, too large or NaN.
    invalid_coefficient_count = 104, ///< See `Distortion` for each model's counts.
    invalid_distortion = 105,        ///< Out of range, or not one-to-one even at the centre.
    invalid_scale = 106,             ///< Not finite and above zero.
    image_mismatch = 107,            ///< The image's size does not fit the viewport or camera.
    depth_order_mismatch = 108,      ///< The image holds depths of another kind: clear it.
    invalid_tolerance = 109,         ///< Or radius or roughness: out of its range, or NaN.
    invalid_density = 110,           ///< `points_per_pixel` is not above zero.
    volume_not_convex = 111,         ///< A wide camera's volume has no planes to select by.
};

/// A static, one-line description of the cause. Never null.
FRUSTA_API const char* message(Error error) noexcept;

} // namespace frusta
