#include "kernels/guarded_memory.hpp"

#include <doctest/doctest.h>

#include <new>
#include <vector>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace frusta::test {
namespace {

constexpr std::size_t guard_size = std::size_t{64} << 10; // The largest page in common use.
constexpr std::size_t region_size = std::size_t{4} << 20;

std::byte* map_region() {
    constexpr std::size_t total = region_size + 2 * guard_size;
#if defined(_WIN32)
    void* start = VirtualAlloc(nullptr, total, MEM_RESERVE, PAGE_NOACCESS);
    REQUIRE(start != nullptr);
    std::byte* first = static_cast<std::byte*>(start) + guard_size;
    REQUIRE(VirtualAlloc(first, region_size, MEM_COMMIT, PAGE_READWRITE) != nullptr);
#elif defined(__EMSCRIPTEN__)
    // WebAssembly cannot protect pages. The harness still sees stray writes beside an output.
    std::byte* first = new (std::align_val_t{guard_size}) std::byte[total] + guard_size;
#else
    void* start = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(start != MAP_FAILED); // NOLINT(performance-no-int-to-ptr): the system's macro
    std::byte* first = static_cast<std::byte*>(start) + guard_size;
    REQUIRE(mprotect(first, region_size, PROT_READ | PROT_WRITE) == 0);
#endif
    return first;
}

} // namespace

std::span<std::byte> guarded_region(std::size_t number) {
    static std::vector<std::byte*> regions;
    while (regions.size() <= number) {
        regions.push_back(map_region());
    }
    return {regions[number], region_size};
}

} // namespace frusta::test
