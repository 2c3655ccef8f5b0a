#include "exec/load_stage.hpp"

namespace frusta::detail {
namespace {

Vertices vertices_of_values(const Strided<const float>& values) {
    const auto* first = reinterpret_cast<const std::byte*>(values.data());
    return {{first, first, first},
            values.stride_bytes(),
            {},
            Format::float32,
            Layout::planar,
            nullptr,
            nullptr};
}

} // namespace

LoadStage::LoadStage(const Options& options, const Positions& positions) noexcept
    : options_(options), all_(vertices_of(positions)), size_(positions.size()) {}

LoadStage::LoadStage(const Options& options, const Strided<const float>& values) noexcept
    : options_(options), all_(vertices_of_values(values)), size_(values.size()) {}

Result<LoadStage> open_for_loading(const Positions& positions) noexcept {
    const Result<Options> resolved = resolve({});
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_positions(*resolved, positions));
    return LoadStage(*resolved, positions);
}

Vertices LoadStage::vertices_from(std::size_t first) const {
    Vertices vertices = all_;
    // Wide vertices wait even for the second-level cache.
    vertices.prefetched = size_ * bytes_each() > (stride() >= 24 ? 48U : 512U) << 10;
    if (all_.indices.first != nullptr) {
        vertices.indices.first += first * all_.indices.width;
    } else {
        for (const std::byte*& component : vertices.components) {
            component = advance(component, first * stride());
        }
    }
    return vertices;
}

} // namespace frusta::detail
