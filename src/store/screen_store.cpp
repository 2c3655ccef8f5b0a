#include <frusta/screen_store.hpp>

#include "pipeline/checks.hpp"

namespace frusta {

Result<ScreenStore> ScreenStore::create(std::size_t count, const Allocator& allocator) noexcept {
    ScreenStore store(allocator);
    FRUSTA_CHECK(store.resize(count).error());
    return store;
}

} // namespace frusta
