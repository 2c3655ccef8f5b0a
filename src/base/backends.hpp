// Facts about each backend that hold on any CPU.
#pragma once

#include <frusta/backend.hpp>

namespace frusta::detail {

/// Whether the backend has an instruction for a multiply-add with one rounding.
constexpr bool has_fma(Backend backend) {
    return backend == Backend::avx2 || backend == Backend::avx512 || backend == Backend::neon;
}

} // namespace frusta::detail
