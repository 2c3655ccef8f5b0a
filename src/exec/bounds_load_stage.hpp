// The load stage for boxes, spheres and objects. Each thread makes its own.
//
// `fetch` gives arrays: at most one block, unless `is_direct()`. `source` also leaves rows of
// floats where they lie, for the kernels that read those. `longest(direct)` is the most that it
// takes at once, where `direct` says that the caller has no limit of a block. Bounds that
// `are_doubles` have `origin` taken from them before narrowing.
#pragma once

#include "exec/load_stage.hpp"
#include "exec/matrix_list.hpp"
#include "kernels/objects/table.hpp"

#include <frusta/bounds.hpp>
#include <frusta/objects.hpp>

#include <variant>

namespace frusta::detail {

/// More than any view holds.
constexpr std::size_t any_count = PTRDIFF_MAX;

/// Where the bounds and matrices lie, not what they hold.
inline Error check_bounds(const Options& options, const Objects& objects) {
    const std::size_t all =
        objects.has_spheres() ? objects.spheres().size() : objects.boxes().size();
    return first_error(objects.has_spheres() ? check_bounds(options, objects.spheres())
                                             : check_bounds(options, objects.boxes()),
                       check_matrices(options, objects.models()),
                       unless(all == objects.models().size(), Error::count_mismatch),
                       check_subset(options, objects.internal_subset(), all));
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

/// A Block with no w.
struct PointBlock {
    alignas(cache_line) float columns[3][block_size];

    OutputArrays room() { return {columns[0], columns[1], columns[2], nullptr}; }
    Arrays arrays() const { return {columns[0], columns[1], columns[2], nullptr}; }
};

inline Arrays floats_from(const Vec3& origin, const LoadStage& loader, Range range,
                          PointBlock& block) {
    if (loader.is_direct()) {
        return loader.arrays_from(range.first);
    }
    loader.load(range, block.room(), origin);
    return block.arrays();
}

/// The elements that `range` of `chosen` names, as floats. At most `GatheredMatrices::most`.
Arrays gather_floats(const LoadStage& loader, const IndexArray& chosen, Range range,
                     PointBlock& block) noexcept;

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
    std::size_t longest(bool direct) const {
        return direct && is_read_in_place() ? any_count : block_size;
    }

    BoundsArrays fetch(Range range, const Vec3& origin = {}) {
        return {floats_from(origin, low_, range, blocks_[0]),
                floats_from(origin, high_, range, blocks_[1]), nullptr};
    }

    BoundsSource gather(const IndexArray& chosen, Range range) {
        return {BoundsForm::box_arrays,
                {gather_floats(low_, chosen, range, blocks_[0]),
                 gather_floats(high_, chosen, range, blocks_[1]), nullptr},
                {}};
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
    PointBlock blocks_[2];
};

template <>
class BoundsLoadStage<Spheres> {
public:
    BoundsLoadStage(const Options& options, const Spheres& spheres)
        : centers_(options, spheres.centers),
          in_rows_(is_followed_by(centers_, spheres.radii.data(), spheres.radii.stride_bytes())),
          all_radii_(spheres.radii), radii_(spheres.radii) {}

    bool is_direct() const { return all_direct(centers_, radii_); }
    bool is_read_in_place() const { return in_rows_ || is_direct(); }
    std::size_t longest(bool direct) const {
        return direct && is_read_in_place() ? any_count : block_size;
    }

    BoundsArrays fetch(Range range, const Vec3& origin = {}) {
        return {floats_from(origin, centers_, range, block_), {}, radii_.fetch(range)};
    }

    BoundsSource gather(const IndexArray& chosen, Range range) {
        float* const radii = gathered_radii_;
        for (std::size_t i = 0; i < range.count; ++i) {
            std::memcpy(radii + i,
                        element(all_radii_, reference::index_at(chosen, range.first + i)),
                        sizeof(float));
        }
        return {BoundsForm::sphere_arrays,
                {gather_floats(centers_, chosen, range, block_), {}, radii},
                {}};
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
    Strided<const float> all_radii_;
    StagedInput radii_;
    PointBlock block_;
    float gathered_radii_[GatheredMatrices::most];
};

template <>
class BoundsLoadStage<Objects> {
public:
    BoundsLoadStage(const Options& options, const Objects& objects)
        : local_(objects.has_spheres() ? Local(std::in_place_index<1>, options, objects.spheres())
                                       : Local(std::in_place_index<0>, options, objects.boxes())),
          chosen_(array_of(objects.internal_subset())),
          models_(objects.models(), objects.internal_subset()) {}

    std::size_t longest(bool direct) const {
        if (!models_.is_in_place()) {
            return GatheredMatrices::most;
        }
        return std::visit([&](const auto& local) { return local.longest(direct); }, local_);
    }

    /// The local bounds as arrays, whatever their layout.
    std::pair<BoundsArrays, Matrices> fetch(Range range) {
        const auto arrays = [&](auto& local) {
            return chosen_.first != nullptr ? local.gather(chosen_, range).arrays
                                            : local.fetch(range);
        };
        return {std::visit(arrays, local_), models_.from(range, gathered_)};
    }

    ObjectSource source(Range range, const Vec3& /*origin*/ = {}) {
        const auto bounds = [&](auto& local) {
            return chosen_.first != nullptr ? local.gather(chosen_, range) : local.source(range);
        };
        return {std::visit(bounds, local_), models_.from(range, gathered_)};
    }

private:
    using Local = std::variant<BoundsLoadStage<Boxes>, BoundsLoadStage<Spheres>>;

    Local local_;
    IndexArray chosen_;
    MatrixList models_;
    GatheredMatrices gathered_;
};

} // namespace frusta::detail
