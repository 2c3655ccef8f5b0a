// The load stage for boxes, spheres and objects. Each thread makes its own.
//
// `fetch` gives arrays: at most one block, unless `is_direct()`. `source` also leaves rows of
// floats where they lie, for the kernels that read those: at most one block, unless
// `is_read_in_place()`. Bounds that `are_doubles` have `origin` taken from them before narrowing.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/objects/table.hpp"

#include <frusta/bounds.hpp>
#include <frusta/objects.hpp>

#include <variant>

namespace frusta::detail {

/// Where the bounds and matrices lie, not what they hold.
inline Error check_bounds(const Options& options, const Objects& objects) {
    return first_error(objects.has_spheres() ? check_bounds(options, objects.spheres())
                                             : check_bounds(options, objects.boxes()),
                       check_matrices(objects.models()),
                       unless(!objects.internal_subset().is_set, Error::unsupported_format),
                       unless(objects.size() == objects.models().size(), Error::count_mismatch));
}

/// Whether each of `first`'s elements is three floats with one at `next` and `stride` right after.
inline bool is_followed_by(const LoadStage& first, const void* next, std::size_t stride) {
    return first.is_interleaved_floats() && first.stride() == stride &&
           advance(first.address_of(0), 3 * sizeof(float)) == next;
}

inline bool are_doubles(const Boxes& boxes) {
    return is_doubles(boxes.min.format()) && is_doubles(boxes.max.format());
}
inline bool are_doubles(const Spheres& spheres) {
    return is_doubles(spheres.centers.format());
}
/// Local bounds have an origin of their own.
inline bool are_doubles(const Objects&) {
    return false;
}

inline Arrays floats_from(const Vec3& origin, const LoadStage& loader, Range range, Block& block) {
    if (!loader.is_doubles()) {
        return loader.floats(range, block);
    }
    loader.load(range, block.arrays(), origin);
    return {block.columns[0], block.columns[1], block.columns[2], nullptr};
}

template <class Bounds>
class BoundsLoadStage;

template <>
class BoundsLoadStage<Boxes> {
public:
    BoundsLoadStage(const Options& options, const Boxes& boxes)
        : low_(options, boxes.min), high_(options, boxes.max),
          in_rows_(high_.is_interleaved_floats() &&
                   is_followed_by(low_, high_.address_of(0), high_.stride())) {}

    bool is_direct() const { return all_direct(low_, high_); }
    bool is_read_in_place() const { return in_rows_ || is_direct(); }

    BoundsArrays fetch(Range range, const Vec3& origin = {}) {
        return {floats_from(origin, low_, range, blocks_[0]),
                floats_from(origin, high_, range, blocks_[1]), nullptr};
    }

    BoundsSource source(Range range, const Vec3& origin = {}) {
        if (in_rows_) {
            return {BoundsForm::box_rows, {}, {low_.address_of(range.first), low_.stride()}};
        }
        return {BoundsForm::box_arrays, fetch(range, origin), {}};
    }

private:
    LoadStage low_;
    LoadStage high_;
    bool in_rows_;
    Block blocks_[2];
};

template <>
class BoundsLoadStage<Spheres> {
public:
    BoundsLoadStage(const Options& options, const Spheres& spheres)
        : centers_(options, spheres.centers),
          in_rows_(is_followed_by(centers_, spheres.radii.data(), spheres.radii.stride_bytes())),
          radii_(spheres.radii) {}

    bool is_direct() const { return all_direct(centers_, radii_); }
    bool is_read_in_place() const { return in_rows_ || is_direct(); }

    BoundsArrays fetch(Range range, const Vec3& origin = {}) {
        return {floats_from(origin, centers_, range, block_), {}, radii_.fetch(range)};
    }

    BoundsSource source(Range range, const Vec3& origin = {}) {
        if (in_rows_) {
            return {
                BoundsForm::sphere_rows, {}, {centers_.address_of(range.first), centers_.stride()}};
        }
        return {BoundsForm::sphere_arrays, fetch(range, origin), {}};
    }

private:
    LoadStage centers_;
    bool in_rows_;
    StagedInput radii_;
    Block block_;
};

/// It has only `source`.
template <>
class BoundsLoadStage<Objects> {
public:
    BoundsLoadStage(const Options& options, const Objects& objects)
        : local_(objects.has_spheres() ? Local(std::in_place_index<1>, options, objects.spheres())
                                       : Local(std::in_place_index<0>, options, objects.boxes())),
          models_(array_of(objects.models())) {}

    bool is_read_in_place() const {
        return std::visit([](const auto& local) { return local.is_read_in_place(); }, local_);
    }

    ObjectSource source(Range range, const Vec3& /*origin*/ = {}) {
        Matrices models = models_;
        models.first = advance(models.first, range.first * models.stride);
        return {std::visit([&](auto& local) { return local.source(range); }, local_), models};
    }

private:
    using Local = std::variant<BoundsLoadStage<Boxes>, BoundsLoadStage<Spheres>>;

    Local local_;
    Matrices models_;
};

} // namespace frusta::detail
