#include "calls/guarded_memory.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <vector>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace frusta::test {

void set_usable([[maybe_unused]] std::span<std::byte> pages, [[maybe_unused]] bool usable) {
    bool done = true;
#if defined(_WIN32)
    DWORD before = 0;
    done = VirtualProtect(pages.data(), pages.size(), usable ? PAGE_READWRITE : PAGE_NOACCESS,
                          &before) != 0;
#elif !defined(__EMSCRIPTEN__)
    done = mprotect(pages.data(), pages.size(), usable ? PROT_READ | PROT_WRITE : PROT_NONE) == 0;
#endif
    if (!done) {
        throw std::bad_alloc();
    }
}

std::span<std::byte> guarded_region(std::size_t number, std::size_t bytes) {
    static std::vector<std::span<std::byte>> regions;
    regions.resize(std::max<std::size_t>(regions.size(), number + 1));
    if (regions[number].size() < bytes) {
        const std::size_t size = std::bit_ceil(std::max<std::size_t>(bytes, page_size));
        const std::size_t total = size + 2 * page_size;
#if defined(_WIN32)
        void* start = VirtualAlloc(nullptr, total, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS);
#elif defined(__EMSCRIPTEN__)
        void* start = ::operator new (total, std::align_val_t{page_size});
#else
        void* start = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#endif
        regions[number] = {static_cast<std::byte*>(start) + page_size, size};
        set_usable(regions[number], true); // Also fails if there was no memory.
    }
    return regions[number];
}

} // namespace frusta::test
