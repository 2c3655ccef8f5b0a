// Versions, names and matrices.
#include "c_api/call.hpp"

#include <frusta/angle.hpp>

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_VERSION == FRUSTA_PROJECT_VERSION, "update frusta/c/version.h");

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

double frusta_radians(double degrees) {
    return radians(degrees);
}

frusta_error frusta_mat4_from_floats(const float* values, frusta_mat4* out) {
    if (values == nullptr) {
        return FRUSTA_ERROR_NULL_POINTER;
    }
    return call_into(out, [&] { return Mat4::from_column_major(values); });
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
