#include "buffer.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bench {

std::shared_ptr<void> allocate_zeroed(std::size_t bytes, Use use) {
    constexpr std::size_t page = 4096;
    constexpr std::size_t huge_page = 512 * page;
    const std::size_t offset = use == Use::output ? page / 2 : 0;
    const std::size_t alignment = bytes >= huge_page ? huge_page : page;
    const std::size_t size = ((offset + bytes) / alignment + 1) * alignment;
    std::shared_ptr<void> block(
        ::operator new (size, std::align_val_t{alignment}),
        [alignment](void* memory) { ::operator delete (memory, std::align_val_t{alignment}); });
#ifdef __linux__
    if (alignment == huge_page) {
        madvise(block.get(), size, MADV_HUGEPAGE);
    }
#endif
    std::memset(block.get(), 0, offset + bytes);
    return {block, static_cast<std::byte*>(block.get()) + offset};
}

} // namespace bench
