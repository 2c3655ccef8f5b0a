#include <frusta/vertex_store.hpp>

#include "camera/vec3_math.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/source.hpp"

namespace frusta {
namespace {

using namespace detail;

Error check_relative(const Positions& doubles, const Vec3& origin) {
    return first_error(unless(doubles.format() == Format::float64, Error::unsupported_format),
                       unless(is_finite(origin), Error::non_finite_value));
}

void fill(VertexStore& store, std::size_t first, const Source& source, const Vec3& origin) {
    const auto from_first = [&](std::span<float> plane) { return plane.subspan(first).data(); };
    source.load({0, source.size()},
                {from_first(store.x()), from_first(store.y()), from_first(store.z()), nullptr},
                origin);
}

Result<void> overwrite(VertexStore& store, std::size_t first, const Positions& positions,
                       const Vec3& origin) {
    const Result<Source> source = open_for_loading(positions);
    FRUSTA_CHECK(source.error());
    FRUSTA_CHECK(
        unless(slice_fits(first, source->size(), store.size()), Error::slice_out_of_range));
    fill(store, first, *source, origin);
    return {};
}

} // namespace

Result<VertexStore> VertexStore::create(std::size_t count, const Allocator& allocator) noexcept {
    VertexStore store(allocator);
    FRUSTA_CHECK(store.resize(count).error());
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
    const Result<Source> source = open_for_loading(positions);
    FRUSTA_CHECK(source.error());
    VertexStore store(allocator);
    FRUSTA_CHECK(store.planes_.resize(source->size(), Planes::NewElements::unset).error());
    fill(store, 0, *source, origin);
    return store;
}

Result<void> VertexStore::update(const Positions& positions) noexcept {
    const Result<Source> source = open_for_loading(positions);
    FRUSTA_CHECK(
        first_error(source.error(), unless(positions.size() == size(), Error::count_mismatch)));
    fill(*this, 0, *source, {});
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
