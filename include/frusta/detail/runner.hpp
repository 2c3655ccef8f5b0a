// Options, resolved. Not part of the API.
#pragma once

#include <frusta/detail/prepared.hpp>
#include <frusta/options.hpp>

namespace frusta::detail {

struct Runner {
    const kernels::Table* table = nullptr;
    Options options = {}; ///< With neither `Backend::automatic` nor `Arithmetic::fastest`.
};

} // namespace frusta::detail
