// Versions, names, matrices and slices: what needs no kernel.
#include "c_api/call.hpp"

#include <frusta/angle.hpp>

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_VERSION == FRUSTA_PROJECT_VERSION, "update frusta/c/version.h");

namespace {

Result<frusta_positions> slice_of(const frusta_positions* whole, const Positions& all,
                                  std::size_t first, std::size_t count) noexcept {
    FRUSTA_CHECK(check_sized(whole),
                 unless(slice_fits(first, count, all.size()), Error::slice_out_of_range));
    const Positions part = all.slice(first, count);
    const Buffer& buffer = part.internal_buffer();
    frusta_positions slice = *whole;
    slice.count = buffer.count;
    slice.x = buffer.first[0];
    slice.y = buffer.first[1];
    slice.z = buffer.first[2];
    slice.indices = part.internal_subset().internal_bytes().data();
    slice.index_count = part.internal_subset().size();
    return slice;
}

} // namespace

uint32_t frusta_version(void) {
    return FRUSTA_VERSION;
}

const char* frusta_error_message(frusta_error error) {
    return message(saturated<Error>(error));
}

uint32_t frusta_available_backend(size_t index) {
    const std::span<const Backend> backends = available_backends();
    return to_c(index < backends.size() ? backends[index] : Backend::automatic);
}

const char* frusta_backend_name(uint32_t backend) {
    return name(saturated<Backend>(backend));
}

const char* frusta_arithmetic_name(uint32_t arithmetic) {
    return name(saturated<Arithmetic>(arithmetic));
}

double frusta_radians(double degrees) {
    return radians(degrees);
}

double frusta_degrees(double radians) {
    return degrees(radians);
}

frusta_error frusta_mat4_from_floats(const float* values, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(Mat4::from_column_major), non_null(values));
}

frusta_error frusta_mat4_from_row_major_floats(const float* values, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(Mat4::from_row_major), non_null(values));
}

frusta_error frusta_mat4_from_row_major(const double* values, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(Mat4::from_row_major), non_null(values));
}

frusta_error frusta_mat4_identity(frusta_mat4* out) {
    return call_into(
        out, [](const Mat4& matrix) { return matrix; }, Mat4::identity());
}

frusta_error frusta_mat4_equal(const frusta_mat4* left, const frusta_mat4* right, uint32_t* out) {
    const auto equal = [](const Mat4& a, const Mat4& b) -> std::uint32_t { return a == b ? 1 : 0; };
    return call_into(out, equal, from_c(left), from_c(right));
}

frusta_error frusta_multiply(const frusta_mat4* left, const frusta_mat4* right, frusta_mat4* out) {
    return call_into(out, &Mat4::operator*, from_c(left), from_c(right));
}

frusta_error frusta_transpose(const frusta_mat4* matrix, frusta_mat4* out) {
    return call_into(out, transpose, from_c(matrix));
}

frusta_error frusta_inverse(const frusta_mat4* matrix, frusta_mat4* out) {
    return call_into(out, inverse, from_c(matrix));
}

frusta_summary frusta_summary_merge(frusta_summary a, frusta_summary b) {
    return to_c(merge(Summary{a.any, a.all}, Summary{b.any, b.all}));
}

frusta_error frusta_positions_slice(const frusta_positions* positions, size_t first, size_t count,
                                    frusta_positions* out) {
    return call_into(out, slice_of, positions, from_c(positions), first, count);
}
