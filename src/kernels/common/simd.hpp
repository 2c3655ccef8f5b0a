// What every *_simd.cpp starts from.
#pragma once

#include "kernels/common/arrays.hpp"
#include "kernels/family.hpp"
#include "simd/loops.hpp"

#define FRUSTA_PUBLISH_SIMD(Kernels)                                                               \
    FRUSTA_PUBLISH_KERNELS(Kernels, frusta::detail::FRUSTA_ISA::Isa::backend, FRUSTA_ISA)
