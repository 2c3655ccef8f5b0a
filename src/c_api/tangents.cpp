#include "c_api/tangents.hpp"

#include "c_api/call.hpp"

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_transform_tangents(const frusta_mat4* matrix, const frusta_positions* tangents,
                                       const frusta_points* out, const frusta_tangent_signs* signs,
                                       const frusta_options* options) {
    return call(transform_tangents, from_c(matrix), from_c(tangents), from_c(out),
                read_signs(signs), from_c(options));
}
