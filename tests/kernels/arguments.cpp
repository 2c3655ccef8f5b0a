#include "kernels/arguments.hpp"

namespace frusta::test {

ScreenPoints screen_outputs(Trial& trial, std::size_t size) {
    const ClipPoints floats = trial.float_outputs(size, trial.random.one_in(2));
    const bool flags = !trial.random.one_in(3);
    return {floats.x, floats.y, floats.z, floats.w,
            flags ? trial.output<std::uint8_t>(size, 0) : Strided<std::uint8_t>{}};
}

Points point_outputs(Trial& trial, std::size_t size) {
    const ClipPoints floats = trial.float_outputs(size, false);
    return {floats.x, floats.y, floats.z};
}

Mat4 random_model(Random& random) {
    Mat4 model = Mat4::identity();
    for (std::size_t i = 0; i < 12; ++i) {
        model(i % 3, i / 3) += random.between(-0.4, 0.4);
    }
    return model;
}

ModelMatrices random_models(Trial& trial, std::size_t count) {
    const std::size_t rows = 3 + trial.random.below(2);
    const bool row_major = trial.random.one_in(2);
    const std::size_t stride = 16 * rows + trial.random.pick<std::size_t>({0, 0, 4, 32});
    auto* const first = reinterpret_cast<float*>(trial.input(count, 16 * rows, stride, 4));
    for (std::size_t i = 0; i < count; ++i) {
        Mat4 model = trial.random.one_in(8) ? Mat4{} : random_model(trial.random);
        model(3, 0) = trial.random.one_in(4) ? 0.01 : 0;
        for (std::size_t k = 0; k < 4 * rows; ++k) {
            const double value = row_major ? model(k / 4, k % 4) : model(k % rows, k / rows);
            first[i * stride / 4 + k] = static_cast<float>(value);
        }
    }
    if (rows == 3) {
        return row_major ? ModelMatrices::row_major_3x4(first, count, stride)
                         : ModelMatrices::column_major_3x4(first, count, stride);
    }
    return row_major ? ModelMatrices::row_major_4x4(first, count, stride)
                     : ModelMatrices::column_major_4x4(first, count, stride);
}

Boxes random_boxes(Trial& trial, bool with_doubles) {
    const std::size_t n = trial.count;
    if (trial.random.one_in(3)) {
        return {trial.positions(n, with_doubles), trial.positions(n, with_doubles)};
    }
    auto* const floats = reinterpret_cast<float*>(trial.input(n, 24, 24, 4));
    for (std::size_t i = 0; i < 6 * n; ++i) {
        floats[i] = i % 6 < 3 ? trial.coordinate() : floats[i - 3] + 1 + trial.random.signed_unit();
    }
    return Boxes::interleaved(floats, n);
}

} // namespace frusta::test
