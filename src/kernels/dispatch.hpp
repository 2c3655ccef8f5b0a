// From the caller's Options to the kernels that run.
#pragma once

#include "base/backends.hpp"
#include "kernels/family.hpp"

#include <frusta/options.hpp>
#include <frusta/result.hpp>

namespace frusta::detail {

/// Checks `options`, and settles `Backend::automatic` and `Arithmetic::fastest`. All code below
/// the public calls takes options that have been through this.
Result<Options> resolve(const Options& options) noexcept;

/// The kernels of `backend`, which is `candidate` or comes before it.
template <class Kernels, Backend candidate = last_value<Backend>>
const Kernels& kernels_of(Backend backend, Arithmetic arithmetic) {
    if constexpr (candidate == Backend::scalar) {
        return built_for<Kernels, candidate>(arithmetic);
    } else {
        if constexpr (is_built(candidate)) {
            constexpr bool has_both = has_unfused_kernels(candidate);
            if (backend >= candidate && (has_both || arithmetic == Arithmetic::fused)) {
                return built_for<Kernels, candidate>(arithmetic);
            }
        }
        return kernels_of<Kernels, Backend(static_cast<int>(candidate) - 1)>(backend, arithmetic);
    }
}

template <class Kernels>
const Kernels& kernels_for(const Options& resolved) {
    return kernels_of<Kernels>(resolved.backend, resolved.arithmetic);
}

} // namespace frusta::detail
