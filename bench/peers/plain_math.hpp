// Projection written out in scalars, with no library.
#pragma once

#include "loops.hpp"

namespace bench {

class PlainMath {
public:
    explicit PlainMath(const Camera& camera) : camera_(camera) {}

    Vertex operator()(float x, float y, float z) const {
        const auto row = [&](int i) {
            const float* m = camera_.matrix + i;
            return m[12] + m[0] * x + m[4] * y + m[8] * z;
        };
        const float clip[4] = {row(0), row(1), row(2), row(3)};
        const float inv_w = 1 / clip[3];
        const auto window = [&](int i) {
            return clip[i] * inv_w * camera_.scale[i] + camera_.offset[i];
        };
        return {clip[0], clip[1], clip[2], clip[3], window(0), window(1), clip[2] * inv_w};
    }

    static void compose(const float* __restrict a, const float* __restrict b,
                        float* __restrict product) {
        for (int column = 0; column < 16; column += 4) {
            for (int row = 0; row < 4; ++row) {
                product[column + row] = a[row] * b[column] + a[4 + row] * b[column + 1] +
                                        a[8 + row] * b[column + 2] + a[12 + row] * b[column + 3];
            }
        }
    }

private:
    Camera camera_;
};

/// With the viewport multiplied into the matrix beforehand, which saves two operations a vertex.
class FoldedMath {
public:
    explicit FoldedMath(const Camera& camera) : camera_(camera) {}

    Vertex operator()(float x, float y, float z) const {
        const auto row = [&](int i) {
            const float* m = camera_.to_window + i;
            return m[12] + m[0] * x + m[4] * y + m[8] * z;
        };
        const float inv_w = 1 / row(3);
        return {0, 0, 0, 0, row(0) * inv_w, row(1) * inv_w, row(2) * inv_w};
    }

    static constexpr auto compose = PlainMath::compose;

private:
    Camera camera_;
};

template <>
inline constexpr bool has_viewport_in_matrix<FoldedMath> = true;

} // namespace bench
