// The borrowed batches that several families take.
#include "c_api/call.hpp"
#include "c_api/outputs.hpp"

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

/// `source` may be null, for the scale and offset that change nothing.
template <class Map, class Source>
Map scale_and_offset(const Source* source) noexcept {
    Map map;
    if (source != nullptr) {
        std::memcpy(map.scale, source->scale, sizeof map.scale);
        std::memcpy(map.offset, source->offset, sizeof map.offset);
    }
    return map;
}

Result<Positions> interleaved(const frusta_positions& in) noexcept {
    if (in.survey_scale != nullptr) {
        FRUSTA_CHECK(unless(in.dequantization == nullptr, Error::unsupported_format));
        return Positions::survey(in.x, in.count, in.stride_bytes,
                                 scale_and_offset<SurveyScale>(in.survey_scale));
    }
    if (in.format == FRUSTA_FORMAT_FLOAT32 && in.dequantization == nullptr) {
        return Positions::interleaved(static_cast<const float*>(in.x), in.count, in.stride_bytes);
    }
    return Positions::quantized(in.x, in.count, in.stride_bytes, static_cast<Format>(in.format),
                                scale_and_offset<Dequantization>(in.dequantization));
}

bool is_planar(const frusta_positions& in) noexcept {
    // Empty planar arrays may all be null, and then only the stride tells.
    return in.y != nullptr || in.z != nullptr || (in.count == 0 && in.stride_bytes == 0);
}

Result<ModelMatrices> all_matrices(const frusta_model_matrices* models) noexcept {
    const auto view = [&](auto make, std::size_t floats) {
        const std::size_t stride = models->stride_bytes;
        return make(models->first, models->count, stride != 0 ? stride : floats * sizeof(float));
    };
    switch (models->layout) {
    case FRUSTA_MATRICES_COLUMN_MAJOR_4X4:
        return view(ModelMatrices::column_major_4x4, 16);
    case FRUSTA_MATRICES_ROW_MAJOR_4X4:
        return view(ModelMatrices::row_major_4x4, 16);
    case FRUSTA_MATRICES_COLUMN_MAJOR_3X4:
        return view(ModelMatrices::column_major_3x4, 12);
    case FRUSTA_MATRICES_ROW_MAJOR_3X4:
        return view(ModelMatrices::row_major_3x4, 12);
    default:
        return Error::unknown_enum_value;
    }
}

Result<Objects> all_objects(const frusta_objects* objects) noexcept {
    FRUSTA_CHECK(check_one_of(objects->boxes, objects->spheres));
    const Result<ModelMatrices> models = from_c(objects->models);
    return objects->boxes != nullptr ? assemble<Objects>(from_c(objects->boxes), models)
                                     : assemble<Objects>(from_c(objects->spheres), models);
}

/// `all` is a struct by itself, or the first member of a `Longer` one, which its size tells.
template <class Longer, class Sized, class Read>
auto whole_or_subset(const Sized* all, Read read) noexcept -> decltype(read(all)) {
    if (all == nullptr || all->struct_size != sizeof(Longer)) {
        FRUSTA_CHECK(check_sized(all));
        return read(all);
    }
    const auto* const longer = reinterpret_cast<const Longer*>(all);
    const auto whole = read(all);
    const Result<Indices> indices =
        read_indices(longer->index_type, longer->indices, longer->index_count);
    FRUSTA_CHECK(whole, indices);
    return longer->index_type == FRUSTA_INDICES_NONE ? *whole : whole->subset(*indices);
}

} // namespace

Result<Indices> read_indices(std::uint32_t type, const void* first, std::size_t count) noexcept {
    switch (type) {
    case FRUSTA_INDICES_UINT8:
        return Indices(static_cast<const std::uint8_t*>(first), count);
    case FRUSTA_INDICES_UINT16:
        return Indices(static_cast<const std::uint16_t*>(first), count);
    case FRUSTA_INDICES_UINT32:
        return Indices(static_cast<const std::uint32_t*>(first), count);
    default:
        FRUSTA_CHECK(unless(type == FRUSTA_INDICES_NONE && count == 0, Error::unknown_enum_value));
        return Indices();
    }
}

Result<Positions> from_c(const frusta_positions* positions) noexcept {
    FRUSTA_CHECK(check_sized(positions));
    const frusta_positions& in = *positions;
    const Result<Indices> indices = read_indices(in.index_type, in.indices, in.index_count);
    const bool has_survey_scale = in.survey_scale != nullptr;
    FRUSTA_CHECK(check_enums(saturated<Format>(in.format)), indices,
                 unless(has_survey_scale == (in.format == FRUSTA_FORMAT_SURVEY32),
                        Error::unsupported_format));
    Result<Positions> all = is_planar(in) ? planar(in) : interleaved(in);
    if (!all || in.index_type == FRUSTA_INDICES_NONE) {
        return all;
    }
    return all->subset(*indices);
}

Result<Boxes> from_c(const frusta_boxes* boxes) noexcept {
    FRUSTA_CHECK(check_sized(boxes));
    return assemble<Boxes>(from_c(boxes->min_corners), from_c(boxes->max_corners));
}

Result<Spheres> from_c(const frusta_spheres* spheres) noexcept {
    FRUSTA_CHECK(check_sized(spheres));
    const auto with_radii = [&](const Positions& centers) {
        return Spheres{centers,
                       strided(spheres->radii, centers.size(), spheres->radius_stride_bytes)};
    };
    return attempt(with_radii, from_c(spheres->centers));
}

Result<ModelMatrices> from_c(const frusta_model_matrices* models) noexcept {
    return whole_or_subset<frusta_model_matrices_subset>(models, all_matrices);
}

Result<Objects> from_c(const frusta_objects* objects) noexcept {
    return whole_or_subset<frusta_objects_subset>(objects, all_objects);
}

Result<Points> from_c(const frusta_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return Points{view(out->x), view(out->y), view(out->z)};
    });
}

Result<DoublePoints> from_c(const frusta_double_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return DoublePoints{view(out->x), view(out->y), view(out->z)};
    });
}

Result<ClipPoints> from_c(const frusta_clip_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return ClipPoints{view(out->x), view(out->y), view(out->z), view(out->w)};
    });
}

Result<ScreenPoints> from_c(const frusta_screen_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return ScreenPoints{view(out->x), view(out->y), view(out->depth), view(out->inv_w),
                            view(out->flags)};
    });
}

Result<VisiblePoints> from_c(const frusta_visible_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return VisiblePoints{view(out->x), view(out->y), view(out->depth), view(out->inv_w),
                             view(out->index)};
    });
}

} // namespace frusta::c_api
