#include <frusta/screen_store.hpp>

#include "base/checks.hpp"

namespace frusta {

Result<ScreenStore> ScreenStore::create(std::size_t count, const Allocator& allocator) noexcept {
    ScreenStore store(allocator);
    FRUSTA_CHECK(store.resize(count));
    return store;
}

} // namespace frusta
