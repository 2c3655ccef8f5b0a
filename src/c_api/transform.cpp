#include "c_api/call.hpp"

#include <frusta/transform.hpp>

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_transform_to_clip(const frusta_mat4* matrix, const frusta_positions* positions,
                                      const frusta_clip_points* out,
                                      const frusta_options* options) {
    return call(transform_to_clip, from_c(matrix), from_c(positions), from_c(out), from_c(options));
}

frusta_error frusta_transform(const frusta_mat4* matrix, const frusta_positions* positions,
                              const frusta_points* out, const frusta_options* options) {
    return call(FRUSTA_OVERLOADED(transform), from_c(matrix), from_c(positions), from_c(out),
                from_c(options));
}

frusta_error frusta_transform_to_doubles(const frusta_mat4* matrix,
                                         const frusta_positions* positions,
                                         const frusta_double_points* out,
                                         const frusta_options* options) {
    return call(FRUSTA_OVERLOADED(transform), from_c(matrix), from_c(positions), from_c(out),
                from_c(options));
}

frusta_error frusta_transform_directions(const frusta_mat4* matrix,
                                         const frusta_positions* directions,
                                         const frusta_points* out, uint32_t normalize,
                                         const frusta_options* options) {
    return call(transform_directions, from_c(matrix), from_c(directions), from_c(out),
                saturated<Normalize>(normalize), from_c(options));
}

frusta_error frusta_transform_normals(const frusta_mat4* matrix, const frusta_positions* normals,
                                      const frusta_points* out, uint32_t normalize,
                                      const frusta_options* options) {
    return call(transform_normals, from_c(matrix), from_c(normals), from_c(out),
                saturated<Normalize>(normalize), from_c(options));
}
