#include "c_api/cloud_ref.hpp"
#include "c_api/draws.hpp"
#include "c_api/outputs.hpp"

#include <frusta/draw_triangles.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<DrawTriangleOptions>
read_draw_triangle_options(const frusta_draw_triangle_options* options) noexcept {
    if (options == nullptr) {
        return DrawTriangleOptions{};
    }
    FRUSTA_CHECK(check_sized(options));
    return DrawTriangleOptions{saturated<Cull>(options->cull), saturated<Winding>(options->front),
                               options->first_index};
}

Result<WeightRows> read_weight_rows(const frusta_weight_rows* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return WeightRows{{view(out->weights[0]), view(out->weights[1]), view(out->weights[2])},
                          {view(out->vertices[0]), view(out->vertices[1]), view(out->vertices[2])},
                          view(out->triangle),
                          view(out->draw),
                          out->row_stride_pixels};
    });
}

} // namespace

frusta_error frusta_draw_triangles(frusta_camera_ref camera, const frusta_mesh* mesh,
                                   frusta_scratch scratch, frusta_point_image* image,
                                   const frusta_draw_triangle_options* options) {
    return call(FRUSTA_OVERLOADED(draw_triangles), from_c(camera), read_mesh(mesh),
                span_of(scratch.first, scratch.count), object_of(image),
                read_draw_triangle_options(options));
}

frusta_error frusta_draw_triangles_of_draws(frusta_camera_ref camera, const frusta_draws* draws,
                                            frusta_scratch scratch, frusta_point_image* image,
                                            const frusta_draw_triangle_options* options) {
    return call(FRUSTA_OVERLOADED(draw_triangles), from_c(camera), read_draws(draws),
                span_of(scratch.first, scratch.count), object_of(image),
                read_draw_triangle_options(options));
}

frusta_error frusta_triangle_weights(frusta_camera_ref camera, const frusta_mesh* mesh,
                                     const frusta_point_image* image, const frusta_weight_rows* out,
                                     size_t first_index) {
    return call(FRUSTA_OVERLOADED(triangle_weights), from_c(camera), read_mesh(mesh),
                object_of(image), read_weight_rows(out), first_index);
}

frusta_error frusta_triangle_weights_of_draws(frusta_camera_ref camera, const frusta_draws* draws,
                                              const frusta_point_image* image,
                                              const frusta_weight_rows* out, size_t first_index) {
    return call(FRUSTA_OVERLOADED(triangle_weights), from_c(camera), read_draws(draws),
                object_of(image), read_weight_rows(out), first_index);
}
