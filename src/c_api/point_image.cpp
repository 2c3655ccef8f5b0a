#include "c_api/cloud_ref.hpp"
#include "c_api/outputs.hpp"

#include <frusta/hidden_points.hpp>

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_NO_POINT == PointImage::no_point);

namespace {

Result<ImageRows> read_image_rows(const frusta_image_rows* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return ImageRows{view(out->depth), view(out->index), out->row_stride_pixels,
                         out->empty_depth};
    });
}

Result<DrawOptions> read_draw_options(const frusta_draw_options* options) noexcept {
    constexpr DrawOptions defaults;
    if (options == nullptr) {
        return defaults;
    }
    FRUSTA_CHECK(check_sized(options));
    const auto unless_zero = [](double given, double otherwise) {
        return given != 0 ? given : otherwise;
    };
    return DrawOptions{
        unless_zero(options->points_per_pixel, defaults.points_per_pixel), options->first_index,
        unless_zero(options->size_in_pixels, defaults.size_in_pixels), options->size_in_world,
        unless_zero(options->max_size_in_pixels, defaults.max_size_in_pixels)};
}

Result<HiddenOptions> read_hidden_options(const frusta_hidden_options* options) noexcept {
    if (options == nullptr) {
        return HiddenOptions{};
    }
    FRUSTA_CHECK(check_sized(options));
    return HiddenOptions{options->tolerance, options->relative_tolerance, options->radius};
}

} // namespace

frusta_error frusta_point_image_create(size_t width, size_t height,
                                       const frusta_allocator* allocator,
                                       frusta_point_image** out) {
    return create_handle(out, allocator, PointImage::create, width, height, from_c(allocator));
}

void frusta_point_image_destroy(frusta_point_image* image) {
    destroy_handle(image);
}

frusta_error frusta_point_image_width(const frusta_point_image* image, size_t* out) {
    return call_into(out, &PointImage::width, object_of(image));
}

frusta_error frusta_point_image_height(const frusta_point_image* image, size_t* out) {
    return call_into(out, &PointImage::height, object_of(image));
}

frusta_error frusta_point_image_clear(frusta_point_image* image) {
    if (image == nullptr) {
        return FRUSTA_ERROR_NULL_POINTER;
    }
    image->object.clear();
    return FRUSTA_ERROR_NONE;
}

frusta_error frusta_point_image_read(const frusta_point_image* image, const frusta_image_rows* out,
                                     const frusta_options* options) {
    return call(&PointImage::read, object_of(image), read_image_rows(out), from_c(options));
}

frusta_error frusta_draw_points(frusta_camera_ref camera, frusta_cloud_ref cloud,
                                frusta_point_image* image, const frusta_draw_options* options) {
    return call(draw_points, from_c(camera), from_c(cloud), object_of(image),
                read_draw_options(options));
}

frusta_error frusta_find_hidden(frusta_camera_ref camera, frusta_cloud_ref cloud,
                                const frusta_point_image* image,
                                const frusta_hidden_options* options, frusta_bytes out,
                                size_t count, size_t* hidden_count) {
    return call_into(hidden_count, find_hidden, from_c(camera), from_c(cloud), object_of(image),
                     strided_as<Sight>(out, count), read_hidden_options(options));
}
