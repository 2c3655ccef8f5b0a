#include "ops/order/ruler.hpp"

#include "base/attributes.hpp"
#include "kernels/common/reference_memory.hpp"
#include "math/view_geometry.hpp"

#include <limits>

namespace frusta::detail {
namespace {

DistanceGauge gauge_of(const Projector& projector, bool back_to_front) {
    const Mat4& matrix = projector.matrix();
    const bool parallel = is_parallel(matrix);
    const bool falls = back_to_front != (parallel && projector.conventions().reversed_depth);
    const Vec3 along = (falls ? -1.0 : 1.0) * gradient_of_row(matrix, parallel ? 2 : 3);
    // A quarter turn leaves a cosine that is not quite 0. It must not order a flat layer.
    const auto cleaned = [&](double value) {
        return std::abs(value) > 0x1p-50 * largest_magnitude(along) ? value : 0;
    };
    // The constant of a very deep parallel lens would swamp the rest. Adding 0 leaves no -0.
    const double constant = parallel ? 0 : (falls ? -matrix(3, 3) : matrix(3, 3)) + 0.0;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {{cleaned(along.x), cleaned(along.y), cleaned(along.z), constant},
            back_to_front ? infinity : -infinity};
}

/// What `numbers` name in `list`, by way of `room` if there is a list.
Ruler::Numbers looked_up(const IndexArray& list, Ruler::Numbers numbers, std::uint32_t* room) {
    if (list.first == nullptr) {
        return numbers;
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        room[i] = static_cast<std::uint32_t>(reference::index_at(list, numbers[i]));
    }
    return {room, numbers.size()};
}

/// The load stage takes one list of indices, so those of a subset are looked up first.
FRUSTA_NOINLINE Positions chosen_from(const Positions& all, Ruler::Numbers numbers,
                                      std::uint32_t* room) {
    std::uint32_t gaps = 0;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        gaps |= numbers[i] - numbers[i - 1] - 1;
    }
    if (gaps == 0 && !numbers.empty()) {
        return all.slice(numbers[0], numbers.size());
    }
    const bool is_subset = all.internal_buffer().is_subset;
    return all.subset(
        looked_up(is_subset ? array_of(all.internal_subset()) : IndexArray{}, numbers, room));
}

/// Calls `use` with the coordinates, as `Arrays` or as `DoubleArrays`.
template <class Use>
void with_coordinates(const Options& options, const Positions& all, Ruler::Numbers numbers,
                      Use use) {
    std::uint32_t room[block_size];
    const Positions chosen = chosen_from(all, numbers, room);
    const LoadStage loader(options, chosen);
    if (loader.is_doubles()) {
        DoubleBlock block;
        use(loader.doubles({0, numbers.size()}, block));
    } else {
        Block block;
        use(loader.floats({0, numbers.size()}, block));
    }
}

} // namespace

Ruler::Ruler(const Projector& projector, bool back_to_front) noexcept
    : options_(projector.options()), gauge_(gauge_of(projector, back_to_front)) {}

void Ruler::measure(const Positions& points, Numbers numbers, double* out) const noexcept {
    const auto& kernels = kernels_for<DistanceKernels>(options_);
    with_coordinates(options_, points, numbers, [&]<class In>(const In& in) {
        if constexpr (std::is_same_v<In, Arrays>) {
            kernels.of_floats(gauge_, in, numbers.size(), out);
        } else {
            kernels.of_doubles(gauge_, in, numbers.size(), out);
        }
    });
}

FRUSTA_NOINLINE void Ruler::add(const Positions& points, Numbers numbers, Sums& sums) const {
    with_coordinates(options_, points, numbers, [&](const auto& in) {
        const decltype(in.x) axes[] = {in.x, in.y, in.z};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                sums[axis][i] += axes[axis][i];
            }
        }
    });
}

// A sum of floats is nearly always exact, and a mean is not. So things with one centre tie, in
// whatever order their corners come.
void Ruler::measure_sums(const Sums& sums, double terms, std::size_t count, double* out) const {
    DistanceGauge gauge = gauge_;
    gauge.row[3] *= terms;
    kernels_for<DistanceKernels>(options_).of_doubles(gauge, {sums[0], sums[1], sums[2]}, count,
                                                      out);
}

void Ruler::measure(const Boxes& boxes, Numbers numbers, double* out) const noexcept {
    for_each_piece({0, numbers.size()}, summed_at_once, [&](Range piece) {
        Sums sums = {};
        add(boxes.min, numbers.subspan(piece.first, piece.count), sums);
        add(boxes.max, numbers.subspan(piece.first, piece.count), sums);
        measure_sums(sums, 2, piece.count, out + piece.first);
    });
}

void Ruler::measure(const Positions& vertices, const Numbers (&corners)[3],
                    double* out) const noexcept {
    for_each_piece({0, corners[0].size()}, summed_at_once, [&](Range piece) {
        Sums sums = {};
        for (const Numbers numbers : corners) {
            add(vertices, numbers.subspan(piece.first, piece.count), sums);
        }
        measure_sums(sums, 3, piece.count, out + piece.first);
    });
}

void Ruler::measure(const Objects& objects, Numbers numbers, double* out) const noexcept {
    const Matrices models = array_of(objects.models());
    const std::size_t row_step = models.row_major ? 4 : 1;
    const std::size_t column_step = models.row_major ? 1 : models.rows;
    const double terms = objects.has_spheres() ? 1 : 2;
    for_each_piece({0, numbers.size()}, summed_at_once, [&](Range piece) {
        std::uint32_t room[summed_at_once];
        Numbers chosen = looked_up(array_of(objects.internal_subset()),
                                   numbers.subspan(piece.first, piece.count), room);
        Sums sums = {};
        if (objects.has_spheres()) {
            add(objects.spheres().centers, chosen, sums);
        } else {
            add(objects.boxes().min, chosen, sums);
            add(objects.boxes().max, chosen, sums);
        }
        chosen = looked_up(array_of(objects.models().internal_subset()), chosen, room);
        for (std::size_t i = 0; i < piece.count; ++i) {
            const double local[] = {sums[0][i], sums[1][i], sums[2][i]};
            for (std::size_t row = 0; row < 3; ++row) {
                const auto at = [&](std::size_t column) -> double {
                    return reference::read<float>(models.first + chosen[i] * models.stride,
                                                  row * row_step + column * column_step);
                };
                sums[row][i] =
                    at(0) * local[0] + at(1) * local[1] + at(2) * local[2] + at(3) * terms;
            }
        }
        measure_sums(sums, terms, piece.count, out + piece.first);
    });
}

} // namespace frusta::detail
