#include "c_api/call.hpp"

#include <frusta/bounds_of.hpp>

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_bounds_of(const frusta_positions* positions, const frusta_options* options,
                              frusta_box* out) {
    return call_into(out, bounds_of, from_c(positions), from_c(options));
}
