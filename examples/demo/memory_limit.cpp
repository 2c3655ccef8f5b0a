#include "memory_limit.hpp"

// A sanitizer reserves far more address space than the machine has memory.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define DEMO_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define DEMO_SANITIZED
#endif
#endif

#if defined(__linux__) && !defined(DEMO_SANITIZED)
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

void demo::limit_memory() {
    const long pages = sysconf(_SC_PHYS_PAGES);
    rlimit limit = {};
    if (pages > 0 && getrlimit(RLIMIT_AS, &limit) == 0) {
        const auto page_size = static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
        limit.rlim_cur = std::min(limit.rlim_cur, static_cast<rlim_t>(pages) / 2 * page_size);
        setrlimit(RLIMIT_AS, &limit);
    }
}
#else
void demo::limit_memory() {}
#endif
