// A kernel for results that floats would lose on the way, or could not hold.
#pragma once

#include "kernels/load/table.hpp"

namespace frusta::detail {

/// `rows * (p, 1)`, unfused. If it `divides`, that is then divided by its w, and added to `origin`.
struct DoubleMap {
    double rows[4][4];
    double origin[3];
    bool divides;
};

/// The floats, unless their x is null.
struct FloatsOrDoubles {
    Arrays floats;
    DoubleArrays doubles;
};
struct FloatOrDoubleOutputs {
    OutputArrays floats;
    DoubleOutputArrays doubles;
};

struct DoubleKernels {
    void (*map)(const DoubleMap& map, const FloatsOrDoubles& in, std::size_t count,
                const FloatOrDoubleOutputs& out);
};

} // namespace frusta::detail
