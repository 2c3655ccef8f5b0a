#include "kernels/dispatch.hpp"

#include "base/backends.hpp"
#include "base/checks.hpp"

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
    case Backend::wasm:
        return "wasm";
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

Result<Options> resolve(const Options& options) noexcept {
    FRUSTA_CHECK(check_enums(options.backend, options.arithmetic, options.streaming));
    Options chosen = options;
    if (chosen.backend == Backend::automatic) {
        static const Result<Backend> automatic = choose_automatically();
        FRUSTA_CHECK(automatic);
        chosen.backend = *automatic;
    } else if (std::ranges::count(available_backends(), chosen.backend) == 0) {
        return Error::backend_unavailable;
    }
    const bool fuses = has_fma(chosen.backend);
    if (chosen.arithmetic == Arithmetic::fastest) {
        chosen.arithmetic = fuses ? Arithmetic::fused : Arithmetic::unfused;
    }
    // The reference kernels fuse in software.
    FRUSTA_CHECK(unless(chosen.arithmetic == Arithmetic::unfused || fuses ||
                            chosen.backend == Backend::scalar,
                        Error::arithmetic_unavailable));
    return chosen;
}

} // namespace detail
} // namespace frusta
