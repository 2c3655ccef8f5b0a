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

void fill(VertexStore& store, std::size_t first, const LoadStage& loader, const Vec3& origin) {
    const auto from_first = [&](std::span<float> plane) { return plane.subspan(first).data(); };
    loader.load({0, loader.size()},
                {from_first(store.x()), from_first(store.y()), from_first(store.z()), nullptr},
                origin);
}

Result<void> overwrite(VertexStore& store, std::size_t first, const Positions& positions,
                       const Vec3& origin) {
    const Result<LoadStage> loader = open_for_loading(positions);
    FRUSTA_CHECK(loader);
    FRUSTA_CHECK(
        unless(slice_fits(first, loader->size(), store.size()), Error::slice_out_of_range));
    fill(store, first, *loader, origin);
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
    fill(store, 0, *loader, origin);
    return store;
}

Result<void> VertexStore::update(const Positions& positions) noexcept {
    const Result<LoadStage> loader = open_for_loading(positions);
    FRUSTA_CHECK(loader, unless(positions.size() == size(), Error::count_mismatch));
    fill(*this, 0, *loader, {});
    return {};
}

Result<void> VertexStore::update(std::size_t first, const Positions& positions) noexcept {
    return overwrite(*this, first, positions, {});
}

Result<void> VertexStore::update_relative(std::size_t first, const Positions& doubles,
                                          const Vec3& origin) noexcept {
    FRUSTA_CHECK(check_relative(doubles, origin));
    return overwrite(*this, first, doubles, origin);
}

} // namespace frusta
