#include "pipeline/runner.hpp"

#include "kernels/dispatch.hpp"
#include "pipeline/checks.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace frusta {

const char* name(Backend backend) noexcept {
    switch (backend) {
    case Backend::automatic:
        return "automatic";
    case Backend::scalar:
        return "scalar";
    case Backend::sse2:
        return "sse2";
    case Backend::avx2:
        return "avx2";
    case Backend::avx512:
        return "avx512";
    case Backend::neon:
        return "neon";
    }
    return "unknown";
}

const char* name(Arithmetic arithmetic) noexcept {
    switch (arithmetic) {
    case Arithmetic::fastest:
        return "fastest";
    case Arithmetic::fused:
        return "fused";
    case Arithmetic::unfused:
        return "unfused";
    }
    return "unknown";
}

namespace detail {
namespace {

Result<Backend> choose_automatically() {
    const char* variable = std::getenv("FRUSTA_BACKEND");
    const std::string_view wanted = variable != nullptr ? variable : "";
    if (wanted.empty() || wanted == name(Backend::automatic)) {
        return available_backends().back();
    }
    for (const Backend backend : available_backends()) {
        if (wanted == name(backend)) {
            return backend;
        }
    }
    return Error::invalid_backend_variable;
}

} // namespace

Result<Runner> resolve(const Options& options) noexcept {
    FRUSTA_CHECK(first_error(check_enum(options.backend, Backend::neon),
                             check_enum(options.arithmetic, Arithmetic::unfused),
                             check_enum(options.streaming, Streaming::always)));
    Options chosen = options;
    if (chosen.backend == Backend::automatic) {
        static const Result<Backend> automatic = choose_automatically();
        FRUSTA_CHECK(automatic.error());
        chosen.backend = *automatic;
    }
    const kernels::Tables* tables = kernels::tables_of(chosen.backend);
    if (tables == nullptr) {
        return Error::backend_unavailable;
    }
    if (chosen.arithmetic == Arithmetic::fastest) {
        const bool has_fma = chosen.backend != Backend::scalar && tables->fused != nullptr;
        chosen.arithmetic = has_fma ? Arithmetic::fused : Arithmetic::unfused;
    }
    const kernels::Table* table =
        chosen.arithmetic == Arithmetic::fused ? tables->fused : tables->unfused;
    if (table == nullptr) {
        return Error::arithmetic_unavailable;
    }
    return Runner{table, chosen};
}

bool should_stream(const Runner& runner, std::size_t count, std::size_t bytes_each) noexcept {
    if (runner.options.streaming != Streaming::automatic) {
        return runner.options.streaming == Streaming::always;
    }
    // The cache is shared: a job can count on half of it, and less of a large server's.
    constexpr std::size_t largest_share = std::size_t{32} << 20;
    const std::size_t cache = std::min(kernels::last_level_cache_size() / 2, largest_share);
    return static_cast<double>(count) * static_cast<double>(bytes_each) >
           static_cast<double>(cache);
}

} // namespace detail
} // namespace frusta
