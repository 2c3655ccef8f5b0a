// Every way in which a call can fail.
#pragma once

#include <frusta/export.h>

#include <cstdint>

namespace frusta {

/// A call that returns an error has written none of its outputs.
enum class Error : std::uint8_t {
    none = 0,

    // Buffers
    count_mismatch = 1,
    null_pointer = 2,
    stride_too_small = 3,
    size_overflow = 4,
    slice_out_of_range = 5,
    index_out_of_range = 6,
    output_too_small = 7,
    scratch_too_small = 8,
    too_many_elements = 9,
    incomplete_primitive = 10,
    unsupported_format = 11,
    out_of_memory = 12,
    incomplete_allocator = 13,
    missing_indices = 14,

    // Options
    backend_unavailable = 20,
    invalid_backend_variable = 21,
    arithmetic_unavailable = 22,
    unknown_enum_value = 23,
    invalid_margin = 24,
    invalid_image_size = 25,
    invalid_fixed_point = 26,
    invalid_struct_size = 27,
    ambiguous_argument = 28,

    // Matrices and viewports
    non_finite_matrix = 40,
    singular_matrix = 41,
    matrix_not_affine = 42,
    non_finite_value = 43,
    empty_viewport = 44,
    viewport_out_of_range = 45,
    empty_depth_range = 46,
    point_at_infinity = 47,

    // Lenses
    invalid_field_of_view = 60,
    invalid_aspect = 61,
    invalid_near_plane = 62,
    invalid_far_plane = 63,
    empty_lens_window = 64,
    invalid_focal_length = 65,
    not_a_lens = 66,

    // Cameras and models
    eye_at_target = 80,
    up_along_view = 81,
    zero_direction = 82,
    basis_not_orthonormal = 83,
    invalid_distance = 84,
    empty_box = 85,
    mirrored_basis = 86,
    ambiguous_front = 87,

    // Scenes and images
    too_many_planes = 100,
    too_many_views = 101,
    invalid_influence_count = 102,
    invalid_size = 103,
    invalid_coefficient_count = 104,
    invalid_distortion = 105,
    invalid_scale = 106,
    image_mismatch = 107,
    depth_order_mismatch = 108,
    invalid_tolerance = 109,
    invalid_density = 110,
};

/// A static, one-line description of the cause. Never null.
FRUSTA_API const char* message(Error error) noexcept;

} // namespace frusta
