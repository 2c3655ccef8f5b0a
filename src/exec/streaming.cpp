#include "exec/streaming.hpp"

namespace frusta::detail {

bool should_stream(const Options& options, std::size_t count, std::size_t bytes_each) noexcept {
    if (options.streaming != Streaming::automatic) {
        return options.streaming == Streaming::always;
    }
    // The cache is shared: a job can count on half of it, and less of a large server's.
    constexpr std::size_t largest_share = std::size_t{16} << 20;
    return count > std::min(last_level_cache_size() / 2, largest_share) / bytes_each;
}

bool should_stream(const LoadStage& loader, const ClipPoints& out) noexcept {
    const Options& options = loader.options();
    const std::size_t written = (out.w.wanted() ? 4 : 3) * sizeof(float);
    if (!should_stream(options, loader.size(), loader.bytes_each() + written)) {
        return false;
    }
    if (options.streaming == Streaming::always) {
        return true;
    }
    // In place, reading has brought each line into the cache already, and there is nothing to save.
    const bool in_place = static_cast<const void*>(out.x.data()) == loader.address_of(0);
    return !in_place &&
           !streams_slowly(slow_streaming(), options.backend, loader.vertices_from(0), out);
}

} // namespace frusta::detail
