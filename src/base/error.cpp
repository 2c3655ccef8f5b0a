#include <frusta/result.hpp>

#include <cstdio>
#include <cstdlib>

namespace frusta {

const char* message(Error error) noexcept {
    switch (error) {
    case Error::none:
        return "no error";
    case Error::count_mismatch:
        return "the inputs and outputs do not have the same count of elements";
    case Error::null_pointer:
        return "a pointer that is needed is null";
    case Error::stride_too_small:
        return "a stride is smaller than its element (strides are in bytes)";
    case Error::size_overflow:
        return "a size overflows: count times stride does not fit in memory";
    case Error::slice_out_of_range:
        return "a slice or range reaches past the end of its view or store";
    case Error::index_out_of_range:
        return "an index or a joint is past the last vertex, mesh, object, draw or matrix";
    case Error::output_too_small:
        return "the output has too little room; a count call, or the worst case, gives the size";
    case Error::scratch_too_small:
        return "the scratch memory is smaller than scratch_size, or for a sort sort_scratch_size, "
               "says";
    case Error::too_many_elements:
        return "there are more than 2^32 - 1 elements, too many for 32-bit indices";
    case Error::incomplete_primitive:
        return "the count of indices is not a multiple of 3 for triangles, or of 2 for lines";
    case Error::unsupported_format:
        return "this call does not take that format, layout, topology or option, or a subset of a "
               "subset";
    case Error::out_of_memory:
        return "out of memory: the allocation failed";
    case Error::incomplete_allocator:
        return "the allocator has only one of allocate and deallocate";
    case Error::missing_indices:
        return "the mesh has no indices; for vertices in order, use Mesh::unindexed";
    case Error::backend_unavailable:
        return "this CPU or build cannot run the backend that was asked for";
    case Error::invalid_backend_variable:
        return "FRUSTA_BACKEND does not name a backend that this CPU can run "
               "(the names are automatic, scalar, sse2, avx2, avx512, neon and wasm)";
    case Error::arithmetic_unavailable:
        return "fused arithmetic needs FMA, which the sse2 and wasm backends lack";
    case Error::unknown_enum_value:
        return "an enumeration holds a value that it does not define";
    case Error::invalid_margin:
        return "a margin or guard band is negative, too large or NaN";
    case Error::invalid_image_size:
        return "an image's width, height or row stride is zero, too small or too large, or is not "
               "whole where each pixel gets a result";
    case Error::invalid_fixed_point:
        return "sub_pixel_bits must be from 0 to 24, and range_bits from 1 to 30";
    case Error::ambiguous_argument:
        return "two members of a struct are set, of which only one may be";
    case Error::invalid_struct_size:
        return "a struct's size member is not the size of any version of that struct";
    case Error::non_finite_matrix:
        return "the matrix is not finite: it holds NaN, infinity or a value too large for a float";
    case Error::singular_matrix:
        return "the matrix is singular and has no inverse";
    case Error::matrix_not_affine:
        return "the matrix is not affine: its last row is not 0, 0, 0, 1 (is it transposed?)";
    case Error::non_finite_value:
        return "a value is NaN, infinite or too large to compute with";
    case Error::empty_viewport:
        return "the viewport is empty: its width must be above zero and its height not zero";
    case Error::viewport_out_of_range:
        return "the viewport is not finite, lies beyond 2^60, or is too narrow to hold a float";
    case Error::empty_depth_range:
        return "the viewport's depths are equal, so a depth tells nothing of distance";
    case Error::point_at_infinity:
        return "the point lies at infinity";
    case Error::invalid_field_of_view:
        return "the field of view must be between 0 and pi radians (was it given in degrees?)";
    case Error::invalid_aspect:
        return "the aspect ratio must be finite and above zero";
    case Error::invalid_near_plane:
        return "the near distance must be finite, and above zero for a perspective lens";
    case Error::invalid_far_plane:
        return "the far distance must be beyond the near one, and finite for an orthographic lens";
    case Error::empty_lens_window:
        return "the lens's window must have a finite width and height above zero";
    case Error::invalid_focal_length:
        return "a focal length or plane distance must be finite and above zero";
    case Error::unknown_camera_model:
        return "COLMAP has no camera model of that name";
    case Error::invalid_angle_span:
        return "a span of angles must run from low to high: azimuth over at most 2 pi radians, and "
               "elevation within pi / 2 of level (was it given in degrees?)";
    case Error::not_a_lens:
        return "the matrix is not a perspective or orthographic lens alone (is a view multiplied "
               "in, or is it transposed?)";
    case Error::eye_at_target:
        return "the eye is at the target, so there is no viewing direction";
    case Error::up_along_view:
        return "the up vector is parallel to the viewing direction";
    case Error::zero_direction:
        return "a direction, axis or quaternion has length zero";
    case Error::basis_not_orthonormal:
        return "the camera's axes are not of unit length and at right angles";
    case Error::invalid_distance:
        return "a distance must be finite and above zero";
    case Error::empty_box:
        return "the box is empty: its min is above its max";
    case Error::mirrored_basis:
        return "the camera's axes are mirrored: they have the other handedness";
    case Error::ambiguous_front:
        return "the 3x4 matrix is mirrored or negated: set its front to positive_w or right_handed";
    case Error::camera_not_linear:
        return "no matrix describes a camera that distorts, or that moves during its exposure";
    case Error::motion_too_fast:
        return "the camera turns by more than a radian between its pose and a pixel: check the "
               "units of its rolling shutter";
    case Error::too_many_planes:
        return "a convex volume has at most 32 planes";
    case Error::too_many_views:
        return "one pass tests at most 32 views; against baked boxes, a wide camera's volume "
               "counts as up to 8";
    case Error::invalid_influence_count:
        return "a vertex must have from 1 to 8 joints and weights";
    case Error::invalid_size:
        return "a size, in pixels or in the world, is negative, too large or NaN";
    case Error::invalid_coefficient_count:
        return "the lens model has another number of coefficients or parameters (OpenCV's "
               "distortion has 4, 5, 8, 12 or 14, and a fisheye's has 4)";
    case Error::invalid_distortion:
        return "a coefficient is outside its model's range, or the distortion is not one-to-one "
               "even at the centre of the lens";
    case Error::invalid_scale:
        return "a scale must be finite and above zero";
    case Error::image_mismatch:
        return "the image's size does not fit the viewport or the camera";
    case Error::depth_order_mismatch:
        return "the image holds depths that run the other way, or are of another kind: clear it "
               "first";
    case Error::invalid_tolerance:
        return "a tolerance, radius or roughness is negative, too large or NaN, or the tolerance "
               "of lines is zero";
    case Error::invalid_density:
        return "points_per_pixel must be above zero";
    case Error::volume_not_convex:
        return "a wide camera's volume is not convex, so it has no planes to select by";
    }
    return "unknown error";
}

void detail::abort_with(Error error) noexcept {
    std::fprintf(stderr, "frusta: %s\n", message(error));
    std::abort();
}

} // namespace frusta
