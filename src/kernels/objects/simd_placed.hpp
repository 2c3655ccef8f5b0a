// A batch of objects in the world, one in each lane. table.hpp has the method.
#pragma once

#include "kernels/bounds/simd_bounds_readers.hpp"
#include "kernels/instances/simd_compose.hpp"
#include "kernels/objects/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

enum class LocalBound { box, sphere };

template <class Math, LocalBound kind>
class PlacedLanes {
public:
    static constexpr bool is_round = kind == LocalBound::sphere;

    template <class Batch>
    FRUSTA_INLINE PlacedLanes(const ObjectSource& in, Batch batch) {
        Floats center[3];
        read_local(in.local, batch, center);
        Floats terms[4]; // T for each axis, then how far w can be from 1.
        if (Batch::whole && in.models.rows == 4 && !in.models.row_major) {
            sum_columns(center, terms, [&](std::size_t j) {
                return Isa::load_rows<16>([&](std::size_t lane) {
                    return in.models.first + batch.element(lane) * in.models.stride + 16 * j;
                });
            });
        } else {
            Four<Quad> all = load_columns(in.models, batch);
            Quad columns[] = {all.x, all.y, all.z, all.w};
            sum_columns(center, terms, [&](std::size_t j) { return columns[j]; });
        }
        Floats w_error = terms[3];
        Floats share = (w_error + w_error) + Floats(object_margin);
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            margin_[k] = Math::mul_add(terms[k], share, Floats(least_object_margin));
        }
        Floats largest = as_floats(largest_bits({terms[0], terms[1], terms[2]}));
        magnitude_ = xsimd::select(w_error <= Floats(largest_w_error),
                                   Math::mul_add(largest, share + share, largest), infinities());
    }

    /// Not finite for an object that could be anywhere, and its other results then mean nothing.
    FRUSTA_INLINE Floats magnitude() const { return magnitude_; }

    /// The same for `box`. A sphere's squares can overflow where its terms do not.
    FRUSTA_INLINE Floats magnitude_with_box() const {
        if constexpr (is_round) {
            Floats halves[] = {box_half(0), box_half(1), box_half(2)};
            return magnitude_ +
                   as_floats(xsimd::max(largest_bits(halves), as_ints(xsimd::abs(radius()))));
        } else {
            return magnitude_;
        }
    }

    FRUSTA_INLINE BoxLanes box() const {
        BoxLanes boxes;
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            Floats half = box_half(k);
            boxes.low[k] = center_[k] - half;
            boxes.high[k] = center_[k] + half;
        }
        return boxes;
    }

    FRUSTA_INLINE SphereLanes sphere(bool with_margin = true) const {
        return {{center_[0], center_[1], center_[2]}, radius(with_margin)};
    }

    FRUSTA_INLINE Floats least_of(const Floats (&row)[4]) const {
        Floats along[3];
        FRUSTA_UNROLL
        for (std::size_t j = 0; j < 3; ++j) {
            Floats column[] = {model_[0][j], model_[1][j], model_[2][j]};
            along[j] = xsimd::abs(sum_of_products<Math>(row, column, Floats(0.0f)) * half_[j]);
        }
        Floats reach = is_round ? Isa::sqrt(sum_of_products<Math>(along, along, Floats(0.0f)))
                                : along[0] + along[1] + along[2];
        return sum_of_products<Math>(row, center_, row[3]) - reach;
    }

private:
    template <class Batch>
    FRUSTA_INLINE void read_local(const BoundsSource& local, Batch batch, Floats (&center)[3]) {
        if constexpr (is_round) {
            SphereLanes spheres = read_spheres(local, batch);
            FRUSTA_UNROLL
            for (std::size_t j = 0; j < 3; ++j) {
                center[j] = spheres.center[j];
                half_[j] = spheres.radius;
            }
        } else {
            split_into_halves(read_boxes(local, batch), center, half_);
        }
    }

    /// A column at a time, so that few registers are needed at once.
    template <class ColumnAt>
    FRUSTA_INLINE void sum_columns(const Floats (&center)[3], Floats (&terms)[4],
                                   ColumnAt column_at) {
        Quad place = column_at(3);
        center_[0] = place.x;
        center_[1] = place.y;
        center_[2] = place.z;
        terms[3] = xsimd::abs(place.w - Floats(1.0f));
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            terms[k] = xsimd::abs(center_[k]);
        }
        FRUSTA_UNROLL
        for (std::size_t j = 0; j < 3; ++j) {
            Quad column = column_at(j);
            Floats reach = xsimd::abs(center[j]) + xsimd::abs(half_[j]);
            terms[3] = Math::mul_add(xsimd::abs(column.w), reach, terms[3]);
            model_[0][j] = column.x;
            model_[1][j] = column.y;
            model_[2][j] = column.z;
            FRUSTA_UNROLL
            for (std::size_t k = 0; k < 3; ++k) {
                center_[k] = Math::mul_add(model_[k][j], center[j], center_[k]);
                Floats size = xsimd::abs(model_[k][j]);
                terms[k] = Math::mul_add(size, reach, terms[k]);
                box_half_[k] =
                    j == 0 ? size * half_[j] : Math::mul_add(size, half_[j], box_half_[k]);
            }
        }
    }

    /// Coordinate k of the half-axis j, in the world.
    FRUSTA_INLINE Floats axis(std::size_t j, std::size_t k) const {
        return model_[k][j] * half_[j];
    }

    FRUSTA_INLINE Floats box_half(std::size_t k) const {
        if constexpr (is_round) {
            Floats row[] = {axis(0, k), axis(1, k), axis(2, k)};
            return Isa::sqrt(sum_of_products<Math>(row, row, Floats(least_object_square))) +
                   margin_[k];
        } else {
            return box_half_[k] + margin_[k];
        }
    }

    FRUSTA_INLINE Floats radius(bool with_margin = true) const {
        const auto product = [&](std::size_t i, std::size_t j) {
            Floats a[] = {axis(i, 0), axis(i, 1), axis(i, 2)};
            Floats b[] = {axis(j, 0), axis(j, 1), axis(j, 2)};
            return xsimd::abs(
                sum_of_products<Math>(a, b, Floats(i == j ? least_object_square : 0)));
        };
        Floats xy = product(0, 1);
        Floats xz = product(0, 2);
        Floats yz = product(1, 2);
        Floats sums[] = {product(0, 0) + xy + xz, product(1, 1) + xy + yz, product(2, 2) + xz + yz};
        Floats square = is_round ? as_floats(largest_bits(sums)) : sums[0] + sums[1] + sums[2];
        return Isa::sqrt(square) +
               (with_margin ? margin_[0] + margin_[1] + margin_[2] : Floats(0.0f));
    }

    Floats model_[3][3];
    Floats half_[3];   // Local.
    Floats center_[3]; // In the world, as are the rest.
    Floats box_half_[3];
    Floats margin_[3];
    Floats magnitude_;
};

} // namespace frusta::detail::FRUSTA_ISA
