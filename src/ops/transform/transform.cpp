#include <frusta/transform.hpp>

#include "base/checks.hpp"
#include "exec/in_double.hpp"
#include "exec/small_job.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"
#include "kernels/transform/table.hpp"
#include "math/matrix_checks.hpp"
#include "ops/transform/handedness.hpp"

namespace frusta {
namespace {

using namespace detail;

/// The first `rows` of the matrix. Returns whether they are finite as floats.
template <std::size_t rows>
FRUSTA_ALWAYS_INLINE bool narrow(const Mat4& matrix, Projection& out) {
    for (std::size_t i = 0; i < 4 * rows; ++i) {
        out.rows[i / 4][i % 4] =
            static_cast<float>(matrix(i / 4, i % 4)) + 0.0f; // As `set_matrix`.
    }
    std::uint64_t carries = 0; // As in `is_finite`, two at a time.
    for (std::size_t i = 0; i < 2 * rows; ++i) {
        std::uint64_t pair = 0;
        std::memcpy(&pair, &out.rows[i / 2][i % 2 * 2], sizeof pair);
        carries |= (pair & 0x7F800000'7F800000) + 0x00800000'00800000;
    }
    return (carries & 0x80000000'80000000) == 0;
}

ClipPoints as_clip_points(const ClipPoints& out) {
    return out;
}

ClipPoints as_clip_points(const Points& out) {
    return {out.x, out.y, out.z};
}

// Apart, so that small calls do not pay for its stack frame.
FRUSTA_NOINLINE Result<void> multiply_long_job(const Options& options, const Projection& projection,
                                               const Mat4& matrix, const Positions& positions,
                                               const ClipPoints& out, Normalize normalize) {
    FRUSTA_CHECK(check_outputs(positions.size(), out.x, out.y, out.z, out.w));
    const auto& kernels = kernels_for<TransformKernels>(options);
    const ProjectionInput input(LoadStage(options, positions), projection, matrix);
    const OutputLayout layout(options, out);
    const bool stream = should_stream(input.loader(), out);
    Tasks(options.parallel, positions.size()).for_each([&](Range range) {
        layout.for_each_part(range, stream, [&](Range part, bool streaming) {
            kernels.transform(projection, input.vertices_from(part.first), part.count,
                              layout.from(part.first, streaming), normalize);
        });
    });
    return {};
}

template <class Views>
FRUSTA_NOINLINE Result<void> multiply(const Mat4& matrix, const Positions& positions,
                                      const Views& out, Normalize normalize,
                                      const Options& options) {
    Projection projection = {};
    constexpr bool to_clip = std::is_same_v<Views, ClipPoints>;
    const bool finite = narrow < to_clip ? 4 : 3 > (matrix, projection);
    projection.shape = Shape::parallel;
    if constexpr (to_clip) {
        projection.shape = out.w.wanted() ? Shape::general : Shape::parallel;
    }
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, unless(finite, Error::non_finite_matrix), check_enums(normalize));
    const Options& chosen = *resolved;
    FRUSTA_CHECK(check_positions(chosen, positions));
    const std::size_t count = positions.size();
    AnyOutputs outputs;
    if (!is_small_job(chosen, count, out, outputs)) {
        return multiply_long_job(chosen, projection, matrix, positions, as_clip_points(out),
                                 normalize);
    }
    const Vertices in = vertices_of(positions, matrix.data());
    kernels_for<TransformKernels>(chosen).transform(projection, in, count, outputs, normalize);
    return {};
}

FRUSTA_NOINLINE Result<void> transform_in_double(const Mat4& matrix, const Positions& positions,
                                                 const AnyPoints& out, const Options& options) {
    const Result<Options> resolved = resolve(options);
    Projection narrowed = {};
    FRUSTA_CHECK(check_affine(matrix), resolved,
                 unless(narrow<3>(matrix, narrowed), Error::non_finite_matrix));
    FRUSTA_CHECK(check_positions(*resolved, positions), out.check(positions.size()));
    map_all(LoadStage(*resolved, positions), affine_map(matrix), out);
    return {};
}

Vec3 axis_of(const Mat4& matrix, std::size_t column) {
    return {matrix(0, column), matrix(1, column), matrix(2, column)};
}

/// A quick test that most matrices pass. It leaves the three axes to be found finite by `multiply`.
bool is_affine_and_near(const Mat4& matrix) {
    const auto bits = [&](std::size_t row, std::size_t column) {
        return std::bit_cast<std::uint64_t>(matrix(row, column));
    };
    return (bits(3, 0) | bits(3, 1) | bits(3, 2)) << 1 == 0 &&
           bits(3, 3) == std::bit_cast<std::uint64_t>(1.0) &&
           std::max({bits(0, 3) << 1, bits(1, 3) << 1, bits(2, 3) << 1}) <
               std::bit_cast<std::uint64_t>(far_from_origin) << 1;
}

Error check_unless_plain(const Mat4& matrix) {
    return is_affine_and_near(matrix) ? Error::none : check_affine(matrix);
}

/// A matrix with these axes and no translation. Where only directions matter it is also scaled, by
/// a power of two so that nothing is rounded, to keep a tiny or huge one within the range of
/// floats.
FRUSTA_ALWAYS_INLINE Mat4 from_axes(const Vec3& a, const Vec3& b, const Vec3& c,
                                    Normalize normalize) {
    double factor = 1;
    if (normalize == Normalize::yes) {
        const std::uint64_t exponent =
            std::bit_cast<std::uint64_t>(
                std::max({largest_magnitude(a), largest_magnitude(b), largest_magnitude(c)})) >>
            52;
        factor = std::bit_cast<double>((2046 - std::min<std::uint64_t>(exponent, 2045)) << 52);
    }
    Mat4 linear;
    const auto set = [&](std::size_t column, const Vec3& axis) {
        linear(0, column) = axis.x * factor;
        linear(1, column) = axis.y * factor;
        linear(2, column) = axis.z * factor;
    };
    set(0, a);
    set(1, b);
    set(2, c);
    linear(3, 3) = 1;
    return linear;
}

Mat4 linear_part(const Mat4& matrix, Normalize normalize) {
    return from_axes(axis_of(matrix, 0), axis_of(matrix, 1), axis_of(matrix, 2), normalize);
}

/// For a matrix that may flatten. If it does, normals move by its cofactors, which are the inverse
/// transpose but for length, and take every normal to that of the plane.
FRUSTA_NOINLINE Mat4 thin_normal_matrix(const Mat4& linear) {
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

/// What moves normals: the inverse transpose.
Mat4 normal_matrix(const Mat4& matrix, Normalize normalize) {
    const Vec3 a = axis_of(matrix, 0);
    const Vec3 b = axis_of(matrix, 1);
    const Vec3 c = axis_of(matrix, 2);
    const Vec3 cofactors[] = {cross(b, c), cross(c, a), cross(a, b)};
    const double determinant = dot(a, cofactors[0]);
    // Far from what `handedness_of` calls flat. What overflows or vanishes fails this too.
    if (!(determinant * determinant > 0x1p-32 * dot(a, a) * dot(b, b) * dot(c, c))) {
        return linear_part(thin_normal_matrix(linear_part(matrix, normalize)), normalize);
    }
    return from_axes(cofactors[0] / determinant, cofactors[1] / determinant,
                     cofactors[2] / determinant, normalize);
}

} // namespace

Result<void> transform_to_clip(const Mat4& matrix, const Positions& positions,
                               const ClipPoints& out, const Options& options) noexcept {
    return multiply(matrix, positions, out, Normalize::no, options);
}

Result<void> transform(const Mat4& matrix, const Positions& positions, const Points& out,
                       const Options& options) noexcept {
    if (!is_affine_and_near(matrix)) {
        FRUSTA_CHECK(check_affine(matrix));
        if (is_far_from_origin(axis_of(matrix, 3)) && !is_doubles(positions.format())) {
            return transform_in_double(matrix, positions, out, options);
        }
    }
    return multiply(matrix, positions, out, Normalize::no, options);
}

Result<void> transform(const Mat4& matrix, const Positions& positions, const DoublePoints& out,
                       const Options& options) noexcept {
    return transform_in_double(matrix, positions, out, options);
}

Result<void> transform_directions(const Mat4& matrix, const Positions& directions,
                                  const Points& out, Normalize normalize,
                                  const Options& options) noexcept {
    FRUSTA_CHECK(check_unless_plain(matrix));
    return multiply(linear_part(matrix, normalize), directions, out, normalize, options);
}

Result<void> transform_normals(const Mat4& matrix, const Positions& normals, const Points& out,
                               Normalize normalize, const Options& options) noexcept {
    FRUSTA_CHECK(check_unless_plain(matrix));
    return multiply(normal_matrix(matrix, normalize), normals, out, normalize, options);
}

} // namespace frusta
