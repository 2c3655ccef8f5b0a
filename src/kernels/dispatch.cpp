#include "kernels/dispatch.hpp"

#include "base/attributes.hpp"
#include "base/backends.hpp"
#include "base/checks.hpp"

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

/// What this process can run.
struct Choices {
    unsigned available = 0;                 ///< A bit for each Backend.
    Backend automatic = Backend::automatic; ///< Still so if the variable names none of them.
};

FRUSTA_NOINLINE Choices find_choices() {
    const char* variable = std::getenv("FRUSTA_BACKEND");
    const std::string_view wanted = variable != nullptr ? variable : "";
    Choices choices;
    for (const Backend backend : available_backends()) { // The best is the last.
        choices.available |= 1U << static_cast<unsigned>(backend);
        if (wanted.empty() || wanted == name(Backend::automatic) || wanted == name(backend)) {
            choices.automatic = backend;
        }
    }
    return choices;
}

} // namespace

Result<Options> resolve(const Options& options) noexcept {
    static const Choices choices = find_choices();
    FRUSTA_CHECK(check_enums(options.backend, options.arithmetic, options.streaming));
    const Backend backend =
        options.backend == Backend::automatic ? choices.automatic : options.backend;
    if ((choices.available >> static_cast<unsigned>(backend) & 1) == 0) {
        return backend == Backend::automatic ? Error::invalid_backend_variable
                                             : Error::backend_unavailable;
    }
    Arithmetic arithmetic = options.arithmetic;
    if (arithmetic == Arithmetic::fastest) {
        arithmetic = has_fma(backend) ? Arithmetic::fused : Arithmetic::unfused;
    }
    // The reference kernels fuse in software.
    FRUSTA_CHECK(
        unless(arithmetic == Arithmetic::unfused || has_fma(backend) || backend == Backend::scalar,
               Error::arithmetic_unavailable));
    return Options{backend, arithmetic, options.streaming, options.parallel};
}

} // namespace detail
} // namespace frusta
