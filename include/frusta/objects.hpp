// A borrowed batch of objects: local bounds, each under its own model matrix.
#pragma once

#include <frusta/bounds.hpp>
#include <frusta/model_matrices.hpp>

namespace frusta {

/// Object i is bound i under matrix i, so their counts are equal. A matrix may mirror, shear or
/// flatten. Bounds in doubles are narrowed to floats first.
class Objects {
public:
    /// Borrows the memory of both.
    Objects(const Boxes& local_boxes, const ModelMatrices& models) noexcept
        : boxes_(local_boxes), models_(models), has_spheres_(false) {}
    Objects(const Spheres& local_spheres, const ModelMatrices& models) noexcept
        : spheres_(local_spheres), models_(models), has_spheres_(true) {}

    /// The objects that `indices` name, in that order: element i of the view, and of any output, is
    /// object `indices[i]`. The bounds and the matrices may be subsets themselves, but a subset of
    /// a subset of objects is `Error::unsupported_format`.
    Objects subset(const Indices& indices) const noexcept {
        Objects chosen = *this;
        chosen.subset_ = subset_.narrowed(indices);
        return chosen;
    }

    /// Which of `boxes` and `spheres` holds the bounds. The other is empty.
    bool has_spheres() const noexcept { return has_spheres_; }
    /// Those of all the objects, whatever a subset takes of them.
    const Boxes& boxes() const noexcept { return boxes_; }
    const Spheres& spheres() const noexcept { return spheres_; }
    const ModelMatrices& models() const noexcept { return models_; }

    /// The number of objects.
    std::size_t size() const noexcept {
        return subset_.size_of(has_spheres_ ? spheres_.size() : boxes_.size());
    }
    /// A range of them, as `Positions::slice` takes it.
    Objects slice(std::size_t first, std::size_t count) const noexcept {
        if (subset_.is_set) {
            Objects part = *this;
            part.subset_ = subset_.slice(first, count);
            return part;
        }
        const ModelMatrices models = models_.slice(first, count);
        return has_spheres_ ? Objects(spheres_.slice(first, count), models)
                            : Objects(boxes_.slice(first, count), models);
    }

    /// Not part of the API.
    const detail::Subset& internal_subset() const noexcept { return subset_; }

private:
    Boxes boxes_;
    Spheres spheres_;
    ModelMatrices models_;
    detail::Subset subset_;
    bool has_spheres_;
};

} // namespace frusta
