// Baking deals the points out to regions of space, straight into the store. Each region is then
// small enough to be cut into blocks within the cache, and apart from the others.
//
// Nothing here depends on how the work is split, so a cloud always bakes to the same store.
#include "store/baking/bake.hpp"

#include "exec/tasks.hpp"
#include "store/baking/blocks.hpp"
#include "store/baking/bounds.hpp"
#include "store/baking/dealer.hpp"
#include "store/baking/regions.hpp"
#include "store/baking/work_array.hpp"

#include <numeric>

namespace frusta::detail {
namespace {

template <class Real>
class Baker {
public:
    Baker(const LoadStage& loader, const Allocator& allocator, BakedCloud& cloud)
        : loader_(loader), allocator_(allocator), cloud_(cloud),
          depth_(Tree::depth_for(loader.size())), regions_(std::size_t{1} << depth_),
          by_input_(loader.options().parallel, loader.size(), work_of_dealing),
          by_region_(loader.options().parallel, regions_, Tasks::least_work, 1), notes_(allocator),
          places_(allocator), starts_(allocator) {}

    Error bake() {
        FRUSTA_CHECK(find_regions());
        FRUSTA_CHECK(deal_points());
        FRUSTA_CHECK(arrange_regions());
        return bound_blocks();
    }

private:
    using Tree = RegionTree<Real>;
    using Point = typename Tree::Point;

    /// Where a region starts, among the points and among the blocks.
    struct Start {
        std::size_t point;
        std::size_t block;
    };

    static constexpr std::size_t work_of_dealing = 4;

    /// Calls `body(block, axes)` for each block of the input's `range`.
    template <class Body>
    void read(Range range, Body body) const {
        for_each_piece(range, block_size, [&](Range block) {
            if constexpr (std::is_same_v<Real, double>) {
                DoubleBlock loaded;
                const DoubleArrays in = loader_.doubles(block, loaded);
                const double* const axes[] = {in.x, in.y, in.z};
                body(block, axes);
            } else {
                Block loaded;
                const Arrays in = loader_.floats(block, loaded);
                const float* const axes[] = {in.x, in.y, in.z};
                body(block, axes);
            }
        });
    }

    /// Takes points at scattered places, which no period in the input can fall in step with.
    std::span<Point> take_sample(std::span<Point> room) const {
        std::size_t taken = 0;
        std::uint64_t state = 0;
        for (std::size_t i = 0; i < room.size() && loader_.size() != 0; ++i) {
            state = state * 6364136223846793005U + 1442695040888963407U; // Knuth's generator
            const auto place = static_cast<std::size_t>((state >> 32) * loader_.size() >> 32);
            read({place, 1}, [&](Range, const auto& axes) {
                room[taken] = {{*axes[0], *axes[1], *axes[2]}};
                const auto is_finite = [](Real value) { return std::isfinite(value); };
                taken += std::ranges::all_of(room[taken].at, is_finite) ? 1U : 0U;
            });
        }
        return room.first(taken);
    }

    /// The median, unless it is so large that a matrix could overflow on it.
    static Vec3 origin_amid(std::span<Point> sample) {
        const auto median = [&](std::size_t axis) {
            const double value =
                sample.empty() ? 0 : Tree::at_rank(sample, axis, sample.size() / 2);
            return std::abs(value) < 0x1p60 ? value : 0;
        };
        return {median(0), median(1), median(2)};
    }

    /// One task's count for each region, and then for the points that are in none.
    std::uint32_t* places_of(std::size_t task) const { return &places_[task * (regions_ + 1)]; }

    Error find_regions() {
        const std::size_t samples = regions_ * Tree::samples_per_region;
        BakingArray<Point> room(allocator_);
        BakingArray<typename Tree::Split> splits(allocator_);
        FRUSTA_CHECK(room.allocate(samples), splits.allocate(regions_),
                     notes_.allocate(loader_.size()),
                     places_.allocate(by_input_.count() * (regions_ + 1)));
        const std::span<Point> sample = take_sample({room.data(), samples});
        if constexpr (std::is_same_v<Real, double>) {
            cloud_.format = Format::float64;
            cloud_.origin = origin_amid(sample);
        }
        const Tree tree(sample, depth_, splits.data());
        by_input_.run([&](std::size_t task, Range inputs) {
            std::uint32_t* const counts = places_of(task);
            std::fill_n(counts, regions_ + 1, 0);
            read(inputs, [&](Range block, const auto& axes) {
                std::uint16_t* const regions = &notes_[block.first];
                tree.find_regions(axes, block.count, regions);
                for (std::size_t i = 0; i < block.count; ++i) {
                    ++counts[regions[i]];
                }
            });
        });
        return Error::none;
    }

    /// A counting sort, which keeps the input's order within each region.
    Error deal_points() {
        FRUSTA_CHECK(starts_.allocate(regions_ + 1));
        std::uint32_t finite = 0;
        for (std::size_t region = 0; region < regions_; ++region) {
            starts_[region].point = finite;
            for (std::size_t task = 0; task < by_input_.count(); ++task) {
                finite += std::exchange(places_of(task)[region], finite);
            }
        }
        starts_[regions_].point = finite;

        constexpr auto unset = Columns::NewElements::unset;
        FRUSTA_CHECK(cloud_.indices.resize(finite, unset));
        constexpr std::size_t floats_each = std::is_same_v<Real, double> ? 2 : 1;
        FRUSTA_CHECK(cloud_.coordinates.resize(finite * floats_each, unset));
        BakingArray<typename RegionDealer<Real>::Hand> hands(allocator_);
        FRUSTA_CHECK(hands.allocate(by_input_.count() * regions_));
        by_input_.run([&](std::size_t task, Range inputs) {
            RegionDealer<Real> dealer(BakedPoints<Real>::of(cloud_), {places_of(task), regions_},
                                      &hands[task * regions_]);
            read(inputs, [&](Range block, const auto& axes) {
                dealer.deal(block, axes, &notes_[block.first]);
            });
            dealer.finish();
        });
        return Error::none;
    }

    Range points_of(std::size_t region) const {
        return {starts_[region].point, starts_[region + 1].point - starts_[region].point};
    }

    Error arrange_regions() {
        // Each task gets scratch for the largest of its regions.
        std::size_t scratch_starts[Tasks::most + 1] = {};
        by_region_.run([&](std::size_t task, Range regions) {
            for (std::size_t region = regions.first; region < regions.end(); ++region) {
                scratch_starts[task + 1] =
                    std::max(scratch_starts[task + 1], arranging_words * points_of(region).count);
            }
        });
        std::partial_sum(scratch_starts, std::end(scratch_starts), scratch_starts);
        BakingArray<std::uint64_t> scratch(allocator_);
        FRUSTA_CHECK(scratch.allocate(scratch_starts[Tasks::most]));

        by_region_.run([&](std::size_t task, Range regions) {
            for (std::size_t region = regions.first; region < regions.end(); ++region) {
                const Range points = points_of(region);
                starts_[region + 1].block = arrange_in_blocks(
                    BakedPoints<Real>::of(cloud_).from(points.first), points.count,
                    scratch.data() + scratch_starts[task], notes_.data() + points.first);
            }
        });
        starts_[0].block = 0;
        for (std::size_t region = 0; region < regions_; ++region) {
            starts_[region + 1].block += starts_[region].block;
        }
        return Error::none;
    }

    Error bound_blocks() {
        FRUSTA_CHECK(cloud_.blocks.resize(starts_[regions_].block, Columns::NewElements::unset));
        by_region_.for_each([&](Range regions) {
            std::size_t point = starts_[regions.first].point;
            for (std::size_t block = starts_[regions.first].block;
                 block < starts_[regions.end()].block; ++block) {
                const Range points = {point, notes_[point]};
                describe_baked_block<Real>(cloud_, block, points);
                point = points.end();
            }
        });
        return Error::none;
    }

    const LoadStage& loader_;
    const Allocator& allocator_;
    BakedCloud& cloud_;
    std::size_t depth_;
    std::size_t regions_;
    Tasks by_input_;
    Tasks by_region_;                   // Only one for each worker, since each needs scratch.
    BakingArray<std::uint16_t> notes_;  // Each input's region; later, the size of each block.
    BakingArray<std::uint32_t> places_; // Counts; later, where each task puts its next point.
    BakingArray<Start> starts_;         // For each region, and for their end.
};

} // namespace

Error bake(const LoadStage& points, const Allocator& allocator, BakedCloud& cloud) noexcept {
    cloud.input_size = points.size();
    return points.is_doubles() ? Baker<double>(points, allocator, cloud).bake()
                               : Baker<float>(points, allocator, cloud).bake();
}

} // namespace frusta::detail
