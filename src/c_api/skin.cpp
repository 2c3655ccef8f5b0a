#include "c_api/handle.hpp"
#include "c_api/tangents.hpp"
#include "exec/input_checks.hpp"

#include <frusta/detail/columns.hpp>
#include <frusta/skin.hpp>

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_MAX_INFLUENCES_PER_VERTEX == Influences::max_per_vertex);

// A Morph takes an array of Positions, of any length, and only a handle may allocate one.
// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_morph_targets : Handle<Columns> {};

namespace {

constexpr std::size_t words_per_target = sizeof(Positions) / sizeof(std::uint32_t);

Result<Columns> translate_targets(const frusta_positions* const* targets, std::size_t count,
                                  const Allocator& allocator) noexcept {
    FRUSTA_CHECK(check_extent(targets, count, sizeof(Positions), sizeof(Positions)));
    Columns memory(1, 0, allocator);
    FRUSTA_CHECK(memory.resize(count * words_per_target));
    for (std::size_t i = 0; i < count; ++i) {
        const Result<Positions> target = targets[i] == nullptr ? Positions() : from_c(targets[i]);
        FRUSTA_CHECK(target);
        new (&memory.column<std::uint32_t>(0)[i * words_per_target]) Positions(*target);
    }
    return memory;
}

Result<Morph> read_morph(const frusta_morph* morph) noexcept {
    FRUSTA_CHECK(check_sized(morph));
    FRUSTA_CHECK(non_null(morph->targets));
    const std::span words = morph->targets->object.column<const std::uint32_t>(0);
    const std::span targets(reinterpret_cast<const Positions*>(words.data()),
                            words.size() / words_per_target);
    return assemble<Morph>(targets, span_of(morph->weights, morph->weight_count));
}

Result<Influences> read_influences(const frusta_influences* influences, LastWeight last) noexcept {
    FRUSTA_CHECK(check_sized(influences));
    const auto attribute = [](const frusta_influence_attribute& in, std::size_t each) {
        const auto format = saturated<Format>(in.format);
        const std::size_t packed = each * component_size(format);
        return InfluenceAttribute{in.first, in.stride_bytes != 0 ? in.stride_bytes : packed,
                                  format};
    };
    const std::size_t each = influences->per_vertex;
    return Influences::of(attribute(influences->joints, each),
                          attribute(influences->weights, detail::stored_weights(each, last)),
                          influences->count, each, last);
}

Result<Skin> read_skin(const frusta_skin* skin, LastWeight last = LastWeight::stored) noexcept {
    FRUSTA_CHECK(check_sized(skin));
    const frusta_influences* more = skin->more_influences;
    Result<Influences> influences =
        read_influences(skin->influences, more == nullptr ? last : LastWeight::stored);
    if (more != nullptr) {
        influences = attempt(&Influences::with, influences, read_influences(more, last));
    }
    return assemble<Skin>(from_c(skin->joints), influences);
}

Result<SkinnedAttribute> read_attribute(const frusta_skinned_attribute& attribute) noexcept {
    const auto& [rest, out, morph] = attribute;
    if (rest == nullptr && out == nullptr && morph == nullptr) {
        return SkinnedAttribute{};
    }
    return assemble<SkinnedAttribute>(from_c(rest), from_c(out),
                                      morph == nullptr ? Morph{} : read_morph(morph));
}

Result<SkinnedVertices> read_vertices(const frusta_skinned_vertices* vertices,
                                      const frusta_skin_extras& extras) noexcept {
    FRUSTA_CHECK(check_sized(vertices));
    const frusta_tangent_signs* signs = extras.tangent_signs;
    return assemble<SkinnedVertices>(
        read_attribute(vertices->positions), read_attribute(vertices->normals),
        read_attribute(vertices->tangents), signs == nullptr ? TangentSigns{} : read_signs(signs),
        extras.normals_as_directions != 0);
}

} // namespace

frusta_error frusta_morph_targets_create(const frusta_positions* const* targets, size_t count,
                                         const frusta_allocator* allocator,
                                         frusta_morph_targets** out) {
    return create_handle(out, allocator, translate_targets, targets, count, from_c(allocator));
}

void frusta_morph_targets_destroy(frusta_morph_targets* targets) {
    destroy_handle(targets);
}

frusta_error frusta_apply_morph(const frusta_morph* morph, const frusta_positions* rest,
                                const frusta_points* out, const frusta_options* options) {
    return call(apply_morph, read_morph(morph), from_c(rest), from_c(out), from_c(options));
}

frusta_error frusta_skin_positions(const frusta_skin* skin, const frusta_positions* positions,
                                   const frusta_points* out, const frusta_options* options) {
    return call(skin_positions, read_skin(skin), from_c(positions), from_c(out), from_c(options));
}

frusta_error frusta_skin_normals(const frusta_skin* skin, const frusta_positions* normals,
                                 const frusta_points* out, const frusta_options* options) {
    return call(skin_normals, read_skin(skin), from_c(normals), from_c(out), from_c(options));
}

frusta_error frusta_skin_vertices(const frusta_skin* skin, const frusta_skinned_vertices* vertices,
                                  const frusta_options* options) {
    const frusta_skin_extras none = {sizeof(none), nullptr, 0, 0};
    return frusta_skin_vertices_with(skin, vertices, &none, options);
}

frusta_error frusta_skin_vertices_with(const frusta_skin* skin,
                                       const frusta_skinned_vertices* vertices,
                                       const frusta_skin_extras* extras,
                                       const frusta_options* options) {
    if (const Error error = check_sized(extras); error != Error::none) {
        return to_c(error);
    }
    const auto last = extras->last_weight_implied != 0 ? LastWeight::implied : LastWeight::stored;
    return call(skin_vertices, read_skin(skin, last), read_vertices(vertices, *extras),
                from_c(options));
}
