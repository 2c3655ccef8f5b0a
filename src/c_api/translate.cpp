#include "c_api/translate.hpp"

#include "c_api/call.hpp"
#include "math/conventions.hpp"

#include <cstring>

namespace frusta::c_api {
namespace {

template <class T>
std::span<const T> plane(const void* first, std::size_t count) noexcept {
    return {static_cast<const T*>(first), count};
}

Result<Positions> planar(const frusta_positions& in) noexcept {
    const std::size_t count = in.count;
    if (count != 0 && (in.x == nullptr || in.y == nullptr || in.z == nullptr)) {
        return Error::null_pointer;
    }
    if (in.stride_bytes != 0 || in.dequantization != nullptr || in.format > FRUSTA_FORMAT_FLOAT64) {
        return Error::unsupported_format;
    }
    if (in.format == FRUSTA_FORMAT_FLOAT64) {
        return Positions::planar_doubles(plane<double>(in.x, count), plane<double>(in.y, count),
                                         plane<double>(in.z, count));
    }
    return Positions::planar(plane<float>(in.x, count), plane<float>(in.y, count),
                             plane<float>(in.z, count));
}

Positions interleaved(const frusta_positions& in) noexcept {
    Dequantization dequantization;
    if (in.dequantization != nullptr) {
        std::memcpy(dequantization.scale, in.dequantization->scale, sizeof(dequantization.scale));
        std::memcpy(dequantization.offset, in.dequantization->offset,
                    sizeof(dequantization.offset));
    }
    return Positions::quantized(in.x, in.count, in.stride_bytes, static_cast<Format>(in.format),
                                dequantization);
}

bool is_planar(const frusta_positions& in) noexcept {
    // Empty planar arrays may all be null, and then only the stride tells.
    return in.y != nullptr || in.z != nullptr || (in.count == 0 && in.stride_bytes == 0);
}

template <class Array>
auto output(const Array& array, std::size_t count) noexcept {
    const auto view = strided(array.first, count, array.stride_bytes);
    return array.first == nullptr ? decltype(view){} : view;
}

template <class Outputs, class Sized, class... Members>
Result<Outputs> outputs(const Sized* out, Members... members) noexcept {
    FRUSTA_CHECK(check_sized(out));
    if ((((out->*members).first == nullptr) && ...)) {
        // Most likely a failed allocation. As a wanted output it is refused, unless nothing is due.
        return Outputs{Strided<float>(nullptr, out->count)};
    }
    return Outputs{output(out->*members, out->count)...};
}

} // namespace

Vec3 from_c(const frusta_vec3& vector) noexcept {
    return {vector.x, vector.y, vector.z};
}

Result<Mat4> from_c(const frusta_mat4* matrix) noexcept {
    if (matrix == nullptr) {
        return Error::null_pointer;
    }
    return Mat4::from_column_major(matrix->values);
}

Result<Conventions> from_c(const frusta_conventions* conventions) noexcept {
    FRUSTA_CHECK(check_sized(conventions));
    const auto& [size, handedness, depth_range, reversed_depth, clip_y, window_y] = *conventions;
    const Conventions read = {saturated<Handedness>(handedness), saturated<DepthRange>(depth_range),
                              reversed_depth == 1, saturated<YDirection>(clip_y),
                              saturated<YDirection>(window_y)};
    FRUSTA_CHECK(check_conventions(read), unless(reversed_depth <= 1, Error::unknown_enum_value));
    return read;
}

Result<Viewport> from_c(const frusta_viewport* viewport) noexcept {
    FRUSTA_CHECK(check_sized(viewport));
    return Viewport{viewport->x,      viewport->y,         viewport->width,
                    viewport->height, viewport->min_depth, viewport->max_depth};
}

Result<Options> from_c(const frusta_options* options) noexcept {
    if (options == nullptr) {
        return Options{};
    }
    FRUSTA_CHECK(check_sized(options));
    return Options{saturated<Backend>(options->backend),
                   saturated<Arithmetic>(options->arithmetic),
                   saturated<Streaming>(options->streaming),
                   {options->parallel_for, options->parallel_context, options->workers}};
}

Result<Allocator> from_c(const frusta_allocator* allocator) noexcept {
    if (allocator == nullptr) {
        return Allocator{};
    }
    FRUSTA_CHECK(check_sized(allocator));
    return Allocator{allocator->allocate, allocator->deallocate, allocator->context};
}

Result<Positions> from_c(const frusta_positions* positions) noexcept {
    FRUSTA_CHECK(check_sized(positions));
    const frusta_positions& in = *positions;
    const bool stray_indices = in.index_type == FRUSTA_INDICES_NONE && in.index_count != 0;
    FRUSTA_CHECK(check_enums(saturated<Format>(in.format)),
                 unless(in.index_type <= FRUSTA_INDICES_UINT32 && !stray_indices,
                        Error::unknown_enum_value));
    Result<Positions> all = is_planar(in) ? planar(in) : interleaved(in);
    if (!all || in.index_type == FRUSTA_INDICES_NONE) {
        return all;
    }
    if (in.index_type == FRUSTA_INDICES_UINT16) {
        return all->subset({static_cast<const std::uint16_t*>(in.indices), in.index_count});
    }
    return all->subset({static_cast<const std::uint32_t*>(in.indices), in.index_count});
}

Result<Boxes> from_c(const frusta_boxes* boxes) noexcept {
    FRUSTA_CHECK(check_sized(boxes));
    const auto pair = [](const Positions& low, const Positions& high) { return Boxes{low, high}; };
    return attempt(pair, from_c(boxes->min_corners), from_c(boxes->max_corners));
}

Result<Spheres> from_c(const frusta_spheres* spheres) noexcept {
    FRUSTA_CHECK(check_sized(spheres));
    const auto with_radii = [&](const Positions& centers) {
        return Spheres{centers,
                       strided(spheres->radii, centers.size(), spheres->radius_stride_bytes)};
    };
    return attempt(with_radii, from_c(spheres->centers));
}

Result<Points> from_c(const frusta_points* out) noexcept {
    using C = frusta_points;
    return outputs<Points>(out, &C::x, &C::y, &C::z);
}

Result<ClipPoints> from_c(const frusta_clip_points* out) noexcept {
    using C = frusta_clip_points;
    return outputs<ClipPoints>(out, &C::x, &C::y, &C::z, &C::w);
}

Result<ScreenPoints> from_c(const frusta_screen_points* out) noexcept {
    using C = frusta_screen_points;
    return outputs<ScreenPoints>(out, &C::x, &C::y, &C::depth, &C::inv_w, &C::flags);
}

Result<VisiblePoints> from_c(const frusta_visible_points* out) noexcept {
    using C = frusta_visible_points;
    return outputs<VisiblePoints>(out, &C::x, &C::y, &C::depth, &C::inv_w, &C::index);
}

frusta_vec3 to_c(const Vec3& vector) noexcept {
    return {vector.x, vector.y, vector.z};
}

frusta_mat4 to_c(const Mat4& matrix) noexcept {
    frusta_mat4 copy;
    std::memcpy(copy.values, matrix.data(), sizeof(copy.values));
    return copy;
}

frusta_ray to_c(const Ray& ray) noexcept {
    return {to_c(ray.origin), to_c(ray.direction), ray.length};
}

frusta_summary to_c(Summary summary) noexcept {
    return {summary.any, summary.all};
}

} // namespace frusta::c_api
