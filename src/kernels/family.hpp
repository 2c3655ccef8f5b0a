// How a family of kernels is found.
//
// A family is a folder here. Its table.hpp declares a struct of function pointers, its
// reference.cpp fills that with the scalar kernels which define the results, and its NAME_simd.cpp,
// which is compiled once for each instruction set, fills it with kernels that give the same bits.
// Nothing refers to a family but the calls that use it, so a program links no other.
#pragma once

#include <frusta/backend.hpp>

namespace frusta::detail {

/// `arithmetic` is `fused` or `unfused`.
template <class Kernels, Backend backend>
const Kernels& built_for(Arithmetic arithmetic) noexcept;

} // namespace frusta::detail

/// Ends a reference.cpp or a NAME_simd.cpp, in the global namespace. `table` is a variable template
/// on the arithmetic, in `space`.
#define FRUSTA_PUBLISH_KERNELS(Kernels, backend, space)                                            \
    template <>                                                                                    \
    const frusta::detail::Kernels& frusta::detail::built_for<frusta::detail::Kernels, backend>(    \
        Arithmetic arithmetic) noexcept {                                                          \
        return arithmetic == Arithmetic::fused ? space::table<space::Fused>                        \
                                               : space::table<space::Unfused>;                     \
    }
