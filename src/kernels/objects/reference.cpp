// Reference kernels for objects. table.hpp has the method.
#include "kernels/bounds/reference_bounds.hpp"
#include "kernels/objects/table.hpp"

namespace frusta::detail::reference {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();

/// Of magnitudes. Infinite if one is NaN.
float largest_of(std::initializer_list<float> values) {
    float largest = 0;
    for (const float value : values) {
        if (std::isnan(value)) {
            return unbounded;
        }
        largest = std::max(largest, std::abs(value));
    }
    return largest;
}

template <class Math>
class PlacedObject {
public:
    PlacedObject(const ObjectSource& in, std::size_t i) {
        const Mat4 model = model_at(in.models, i);
        for (std::size_t k = 0; k < 16; ++k) {
            model_[k % 4][k / 4] = static_cast<float>(model.data()[k]);
        }
        const OneBound local = bound_at(in.local, i);
        is_sphere_ = local.is_sphere;
        float center[3];
        float reach[3];
        for (std::size_t j = 0; j < 3; ++j) {
            center[j] = is_sphere_ ? local.low[j] : 0.5f * local.high[j] + 0.5f * local.low[j];
            half_[j] = is_sphere_ ? local.radius : 0.5f * local.high[j] - 0.5f * local.low[j];
            reach[j] = std::abs(center[j]) + std::abs(half_[j]);
        }
        const float w_error = sum_of_magnitudes(3, reach, std::abs(model_[3][3] - 1));
        const float share = (w_error + w_error) + object_margin;
        float terms[3];
        for (std::size_t k = 0; k < 3; ++k) {
            center_[k] = sum_of_products<Math>(model_[k], center, model_[k][3]);
            terms[k] = sum_of_magnitudes(k, reach, std::abs(model_[k][3]));
            margin_[k] = Math::mul_add(terms[k], share, least_object_margin);
        }
        const float largest = largest_of({terms[0], terms[1], terms[2]});
        magnitude_ =
            w_error <= largest_w_error ? Math::mul_add(largest, share + share, largest) : unbounded;
    }

    bool may_touch(const SideList& volume) const {
        const auto touches = [&](const OneBound& bound) {
            return containment_of<Math>(volume, bound, magnitude_with_box()) !=
                   Containment::outside;
        };
        return touches(box()) && (!is_sphere_ || touches(sphere()));
    }

    OneBound world_box() const {
        return std::isfinite(magnitude_with_box()) ? box()
                                                   : OneBound{{-unbounded, -unbounded, -unbounded},
                                                              {unbounded, unbounded, unbounded},
                                                              0,
                                                              false};
    }

    OneBound world_sphere(bool with_margin) const {
        return std::isfinite(magnitude_ + radius(with_margin)) ? sphere(with_margin)
                                                               : OneBound{{}, {}, unbounded, true};
    }

    float least_of(const float* row) const {
        float along[3];
        for (std::size_t j = 0; j < 3; ++j) {
            const float column[] = {model_[0][j], model_[1][j], model_[2][j]};
            along[j] = std::abs(sum_of_products<Math>(row, column, 0) * half_[j]);
        }
        const float reach = is_sphere_ ? std::sqrt(sum_of_products<Math>(along, along, 0))
                                       : along[0] + along[1] + along[2];
        const float least = sum_of_products<Math>(row, center_, row[3]) - reach;
        return std::isfinite(magnitude_) && std::isfinite(least) ? least : -unbounded;
    }

private:
    float sum_of_magnitudes(std::size_t k, const float* factors, float start) const {
        const float row[] = {std::abs(model_[k][0]), std::abs(model_[k][1]),
                             std::abs(model_[k][2])};
        return sum_of_products<Math>(row, factors, start);
    }

    /// Coordinate k of the half-axis j, in the world.
    float axis(std::size_t j, std::size_t k) const { return model_[k][j] * half_[j]; }

    float box_half(std::size_t k) const {
        if (!is_sphere_) {
            return sum_of_magnitudes(k, half_, 0) + margin_[k];
        }
        const float row[] = {axis(0, k), axis(1, k), axis(2, k)};
        return std::sqrt(sum_of_products<Math>(row, row, least_object_square)) + margin_[k];
    }

    float radius(bool with_margin = true) const {
        const auto product = [&](std::size_t i, std::size_t j) {
            const float a[] = {axis(i, 0), axis(i, 1), axis(i, 2)};
            const float b[] = {axis(j, 0), axis(j, 1), axis(j, 2)};
            return std::abs(sum_of_products<Math>(a, b, i == j ? least_object_square : 0));
        };
        const float sums[] = {product(0, 0) + product(0, 1) + product(0, 2),
                              product(1, 1) + product(0, 1) + product(1, 2),
                              product(2, 2) + product(0, 2) + product(1, 2)};
        const float square =
            is_sphere_ ? largest_of({sums[0], sums[1], sums[2]}) : sums[0] + sums[1] + sums[2];
        return std::sqrt(square) + (with_margin ? margin_[0] + margin_[1] + margin_[2] : 0);
    }

    /// A sphere's squares can overflow where its terms do not.
    float magnitude_with_box() const {
        return is_sphere_
                   ? magnitude_ + largest_of({box_half(0), box_half(1), box_half(2), radius()})
                   : magnitude_;
    }

    OneBound box() const {
        OneBound bound = {};
        for (std::size_t k = 0; k < 3; ++k) {
            bound.low[k] = center_[k] - box_half(k);
            bound.high[k] = center_[k] + box_half(k);
        }
        return bound;
    }

    OneBound sphere(bool with_margin = true) const {
        const auto& [x, y, z] = center_;
        return {{x, y, z}, {x, y, z}, radius(with_margin), true};
    }

    float model_[4][4];
    float half_[3];   // Local.
    float center_[3]; // In the world, as are the rest.
    float margin_[3];
    float magnitude_;
    bool is_sphere_;
};

void put_point(const OutputArrays& out, std::size_t i, const float (&point)[3]) {
    out.x[i] = point[0];
    out.y[i] = point[1];
    out.z[i] = point[2];
}

template <class Math>
std::size_t keep_objects(const SideList& volume, const ObjectSource& in, std::size_t count,
                         const KeptList& out) {
    return list_those(count, out,
                      [&](std::size_t i) { return PlacedObject<Math>(in, i).may_touch(volume); });
}

template <class Math>
void mark_objects(const ViewList& views, const ObjectSource& in, std::size_t count,
                  std::uint32_t* masks) {
    for (std::size_t i = 0; i < count; ++i) {
        const PlacedObject<Math> object(in, i);
        masks[i] =
            mask_of_views(views, [&](const SideList& view) { return object.may_touch(view); });
    }
}

template <class Math>
void world_boxes(const ObjectSource& in, std::size_t count, const OutputArrays& low,
                 const OutputArrays& high) {
    for (std::size_t i = 0; i < count; ++i) {
        const OneBound box = PlacedObject<Math>(in, i).world_box();
        put_point(low, i, box.low);
        put_point(high, i, box.high);
    }
}

template <class Math>
void world_spheres(const ObjectSource& in, std::size_t count, bool with_margin,
                   const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const OneBound sphere = PlacedObject<Math>(in, i).world_sphere(with_margin);
        put_point(out, i, sphere.low);
        if (out.w != nullptr) {
            out.w[i] = sphere.radius;
        }
    }
}

template <class Math>
void least_of_row(const float* row, const ObjectSource& in, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = PlacedObject<Math>(in, i).least_of(row);
    }
}

template <class Math>
constexpr ObjectKernels table = {
    .keep_objects = keep_objects<Math>,
    .mark_objects = mark_objects<Math>,
    .world_boxes = world_boxes<Math>,
    .world_spheres = world_spheres<Math>,
    .least_of_row = least_of_row<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ObjectKernels)
