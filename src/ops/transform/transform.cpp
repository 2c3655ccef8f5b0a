#include <frusta/transform.hpp>

#include "base/checks.hpp"
#include "exec/in_double.hpp"
#include "exec/output_layout.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"
#include "kernels/transform/table.hpp"
#include "math/mapping.hpp"
#include "math/matrix_checks.hpp"
#include "ops/transform/handedness.hpp"

namespace frusta {
namespace {

using namespace detail;

void transform_range(const ProjectionInput& input, const Projection& projection,
                     const OutputLayout& out, Normalize normalize, Range range, bool stream) {
    const auto& kernels = kernels_for<TransformKernels>(input.options());
    out.for_each_part(range, stream, [&](Range part, bool streaming) {
        kernels.transform(projection, input.vertices_from(part.first), part.count,
                          out.from(part.first, streaming), normalize);
    });
}

Result<void> multiply(const Mat4& matrix, const Positions& positions, const ClipPoints& out,
                      Normalize normalize, const Options& options) {
    const Result<Options> resolved = resolve(options);
    Result<Projection> projection = plain_projection(matrix);
    FRUSTA_CHECK(resolved, projection, check_enums(normalize));
    FRUSTA_CHECK(check_positions(*resolved, positions));
    FRUSTA_CHECK(check_outputs(positions.size(), out.x, out.y, out.z, out.w));

    if (!out.w.wanted()) {
        projection->shape = Shape::parallel;
    }
    const ProjectionInput input(LoadStage(*resolved, positions), *projection, matrix);
    const OutputLayout layout(*resolved, out);
    const bool stream = should_stream(input.loader(), out);
    Tasks(options.parallel, positions.size()).for_each([&](Range range) {
        transform_range(input, *projection, layout, normalize, range, stream);
    });
    return {};
}

Result<void> transform_in_double(const Mat4& matrix, const Positions& positions,
                                 const AnyPoints& out, const Options& options) {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(check_affine(matrix), resolved, plain_projection(matrix));
    FRUSTA_CHECK(check_positions(*resolved, positions), out.check(positions.size()));
    map_all(LoadStage(*resolved, positions), affine_map(matrix), out);
    return {};
}

/// Without the translation. Where only directions matter it is also scaled, by a power of two so
/// that nothing is rounded, to keep a tiny or huge matrix within the range of floats.
Mat4 linear_part(Mat4 matrix, Normalize normalize) {
    double largest = 0;
    for (std::size_t i = 0; i < 9; ++i) {
        largest = std::max(largest, std::abs(matrix(i % 3, i / 3)));
    }
    if (normalize == Normalize::yes && largest != 0) {
        // In two steps, since the whole factor may not be a double.
        const int exponent = std::ilogb(largest);
        const double first = std::ldexp(1.0, -exponent / 2);
        const double second = std::ldexp(1.0, exponent / 2 - exponent);
        for (std::size_t i = 0; i < 9; ++i) {
            matrix(i % 3, i / 3) = matrix(i % 3, i / 3) * first * second;
        }
    }
    matrix(0, 3) = matrix(1, 3) = matrix(2, 3) = 0;
    matrix(3, 3) = 1;
    return matrix;
}

/// What moves normals: the inverse transpose, or where `linear` flattens, its cofactors. They are
/// the same but for length, and take every normal to that of the plane.
Mat4 normal_matrix(const Mat4& linear) {
    if (const Result<Mat4> inverted = inverse(linear); inverted && handedness_of(linear) != 0) {
        return transpose(*inverted);
    }
    Mat4 cofactors = Mat4::identity();
    for (std::size_t i = 0; i < 9; ++i) {
        const auto at = [&](std::size_t down, std::size_t across) {
            return linear((i + down) % 3, (i / 3 + across) % 3);
        };
        const double falling = at(1, 1) * at(2, 2);
        const double rising = at(1, 2) * at(2, 1);
        // Of a line only rounding is left, which must not pass for a direction.
        const bool cancels = std::abs(falling - rising) < 0x1p-48 * std::abs(falling);
        cofactors(i % 3, i / 3) = cancels ? 0 : falling - rising;
    }
    return cofactors;
}

} // namespace

Result<void> transform_to_clip(const Mat4& matrix, const Positions& positions,
                               const ClipPoints& out, const Options& options) noexcept {
    return multiply(matrix, positions, out, Normalize::no, options);
}

Result<void> transform(const Mat4& matrix, const Positions& positions, const Points& out,
                       const Options& options) noexcept {
    FRUSTA_CHECK(check_affine(matrix));
    if (is_far_from_origin({matrix(0, 3), matrix(1, 3), matrix(2, 3)}) &&
        !is_doubles(positions.internal_buffer().format)) {
        return transform_in_double(matrix, positions, out, options);
    }
    return multiply(matrix, positions, {out.x, out.y, out.z}, Normalize::no, options);
}

Result<void> transform(const Mat4& matrix, const Positions& positions, const DoublePoints& out,
                       const Options& options) noexcept {
    return transform_in_double(matrix, positions, out, options);
}

Result<void> transform_directions(const Mat4& matrix, const Positions& directions,
                                  const Points& out, Normalize normalize,
                                  const Options& options) noexcept {
    FRUSTA_CHECK(check_affine(matrix));
    return multiply(linear_part(matrix, normalize), directions, {out.x, out.y, out.z}, normalize,
                    options);
}

Result<void> transform_normals(const Mat4& matrix, const Positions& normals, const Points& out,
                               Normalize normalize, const Options& options) noexcept {
    FRUSTA_CHECK(check_affine(matrix));
    const Mat4 moves_normals = normal_matrix(linear_part(matrix, normalize));
    return multiply(linear_part(moves_normals, normalize), normals, {out.x, out.y, out.z},
                    normalize, options);
}

} // namespace frusta
