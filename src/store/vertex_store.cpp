#include <frusta/vertex_store.hpp>

#include "base/checks.hpp"
#include "exec/load_stage.hpp"
#include "math/vec3_math.hpp"

namespace frusta {
namespace {

using namespace detail;

Error check_relative(const Positions& doubles, const Vec3& origin) {
    return first_error(unless(is_doubles(doubles.format()), Error::unsupported_format),
                       unless(is_finite(origin), Error::non_finite_value));
}

OutputArrays arrays_from(const Columns& columns, std::size_t first) {
    const auto array = [&](std::size_t i) {
        return columns.column<float>(i).subspan(first).data();
    };
    return {array(0), array(1), array(2), nullptr};
}

/// Whether writing one of `positions` to `out` could overwrite another that is still to be read.
bool would_spoil(const Positions& positions, const OutputArrays& out) {
    const Buffer& in = positions.internal_buffer();
    const bool in_step =
        in.layout == Layout::planar && in.format == Format::float32 && !in.is_subset;
    for (const void* source : in.first) {
        for (const float* target : {out.x, out.y, out.z}) {
            const auto from = reinterpret_cast<std::uintptr_t>(source);
            const auto to = reinterpret_cast<std::uintptr_t>(target);
            if (source != nullptr && !(in_step && from == to) &&
                (from < to ? to - from < in.count * in.stride
                           : from - to < positions.size() * sizeof(float))) {
                return true;
            }
        }
    }
    return false;
}

Result<void> overwrite(const Columns& store, std::size_t first, const Positions& positions,
                       const Vec3& origin) {
    const Result<LoadStage> loader = open_for_loading(positions);
    const std::size_t count = positions.size();
    FRUSTA_CHECK(loader, unless(slice_fits(first, count, store.size()), Error::slice_out_of_range));
    const OutputArrays out = arrays_from(store, first);
    if (!would_spoil(positions, out)) {
        loader->load({0, count}, out, origin);
        return {};
    }
    Columns copy(3, 0, store.allocator());
    FRUSTA_CHECK(copy.resize(count, Columns::NewElements::unset));
    loader->load({0, count}, arrays_from(copy, 0), origin);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::copy_n(copy.column<float>(axis).data(), count,
                    store.column<float>(axis).data() + first);
    }
    return {};
}

} // namespace

Result<VertexStore> VertexStore::create(std::size_t count, const Allocator& allocator) noexcept {
    VertexStore store(allocator);
    FRUSTA_CHECK(store.resize(count));
    return store;
}

Result<VertexStore> VertexStore::create(const Positions& positions,
                                        const Allocator& allocator) noexcept {
    return create_filled(positions, {}, allocator);
}

Result<VertexStore> VertexStore::create_relative(const Positions& doubles, const Vec3& origin,
                                                 const Allocator& allocator) noexcept {
    FRUSTA_CHECK(check_relative(doubles, origin));
    return create_filled(doubles, origin, allocator);
}

Result<VertexStore> VertexStore::create_filled(const Positions& positions, const Vec3& origin,
                                               const Allocator& allocator) noexcept {
    const Result<LoadStage> loader = open_for_loading(positions);
    FRUSTA_CHECK(loader);
    VertexStore store(allocator);
    FRUSTA_CHECK(store.columns_.resize(loader->size(), Columns::NewElements::unset));
    loader->load({0, loader->size()}, arrays_from(store.columns_, 0), origin);
    return store;
}

Result<void> VertexStore::update(const Positions& positions) noexcept {
    if (positions.size() != size()) {
        return first_error(open_for_loading(positions), Error::count_mismatch);
    }
    return overwrite(columns_, 0, positions, {});
}

Result<void> VertexStore::update(std::size_t first, const Positions& positions) noexcept {
    return overwrite(columns_, first, positions, {});
}

Result<void> VertexStore::update_relative(std::size_t first, const Positions& doubles,
                                          const Vec3& origin) noexcept {
    FRUSTA_CHECK(check_relative(doubles, origin));
    return overwrite(columns_, first, doubles, origin);
}

} // namespace frusta
