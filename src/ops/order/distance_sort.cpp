// A radix sort on keys of 32 bits, each of which rises with its distance. The highest bits deal the
// items to buckets that fit in the cache, and two passes there sort a bucket by as many more bits
// as tell nearly all of its items apart. The few that are left level are sorted by their whole
// keys, and then by their distances, which are measured again for that.
//
// Every step is stable, so the result depends neither on the keys nor on how the work is split.
#include "ops/order/distance_sort.hpp"

#include "base/attributes.hpp"
#include "base/prefetch.hpp"
#include "exec/tasks.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace frusta::detail {
namespace {

struct SortItem {
    std::uint32_t key;
    std::uint32_t number;
};

constexpr unsigned key_bits = 32;
constexpr unsigned widest_digit = 10;
constexpr std::size_t most_digits = std::size_t{1} << widest_digit;

unsigned bits_in(std::uint64_t value) {
    return 64 - static_cast<unsigned>(std::countl_zero(value));
}

/// How far to shift values up to `span`, so that they fit a key.
unsigned shift_to_fit(std::uint64_t span) {
    return bits_in(span >> key_bits);
}

/// From distances to keys, by the bits of a positive double. That scale is nearly logarithmic, and
/// a sample says where to start it, so that a dense subject under a far sky fills many buckets.
/// What lies beyond the sample may share the first key or the last.
class KeyScale {
public:
    FRUSTA_NOINLINE KeyScale(std::span<const std::uint32_t> numbers, MeasureDistances measure) {
        const std::size_t taken = std::min(numbers.size() / 16 + 2, block_size);
        std::uint32_t chosen[block_size];
        for (std::uint32_t i = 0; i < taken; ++i) {
            const std::uint32_t share = i * 0x9E3779B9U; // The golden ratio falls in no period.
            chosen[i] =
                numbers[static_cast<std::size_t>(std::uint64_t{share} * numbers.size() >> 32)];
        }
        double distances[block_size];
        measure({chosen, taken}, distances);
        const auto is_extreme = [](double distance) { return std::abs(distance) > 0x1p500; };
        const std::span sample(distances, std::remove_if(distances, distances + taken, is_extreme));
        if (sample.empty()) {
            return;
        }
        const auto [low, high] = std::ranges::minmax(sample);
        const double range = high - low + 0x1p-500;
        // The mean of the bits is about the geometric mean: a depth that is typical of the sample.
        std::uint64_t mean = 0;
        for (const double distance : sample) {
            mean += std::bit_cast<std::uint64_t>(distance - low + range * 0x1p-20) / block_size;
        }
        least_ = std::bit_cast<double>(mean / sample.size() * block_size);
        low_ = low - least_ / 16;
        const std::uint64_t first = std::bit_cast<std::uint64_t>(least_);
        shift_ = shift_to_fit(std::bit_cast<std::uint64_t>(range + least_ * 1.125) - first);
        most_ = std::bit_cast<double>(first + (std::uint64_t{UINT32_MAX} << shift_));
    }

    void find_keys(const double* distances, std::size_t count, std::uint32_t* keys) const {
        const KeyScale scale = *this;
        const auto first = std::bit_cast<std::uint64_t>(least_);
        for (std::size_t i = 0; i < count; ++i) {
            const double placed = distances[i] - scale.low_ + scale.least_;
            const double held = std::min(std::max(placed, scale.least_), scale.most_);
            keys[i] = static_cast<std::uint32_t>((std::bit_cast<std::uint64_t>(held) - first) >>
                                                 scale.shift_);
        }
    }

private:
    double low_ = 0; // The distance that is placed at `least_`, which has the first key.
    double least_ = 1;
    double most_ = 1;
    unsigned shift_ = 0;
};

/// By two digits of `digit` bits each, above the lowest `ignored`. Apart, so that its counts are
/// not on the stack while distances are measured.
FRUSTA_NOINLINE void sort_by_two_digits(std::span<SortItem> items, SortItem* spare,
                                        unsigned ignored, unsigned digit) {
    const std::uint32_t last = (1U << digit) - 1;
    std::uint32_t low[most_digits];
    std::uint32_t high[most_digits];
    std::fill_n(low, last + 1, 0);
    std::fill_n(high, last + 1, 0);
    for (const SortItem item : items) {
        ++low[item.key >> ignored & last];
        ++high[item.key >> (ignored + digit) & last];
    }
    for (std::uint32_t i = 0, low_sum = 0, high_sum = 0; i <= last; ++i) {
        low_sum += std::exchange(low[i], low_sum);
        high_sum += std::exchange(high[i], high_sum);
    }
    for (const SortItem item : items) {
        spare[low[item.key >> ignored & last]++] = item;
    }
    for (const SortItem item : std::span(spare, items.size())) {
        items[high[item.key >> (ignored + digit) & last]++] = item;
    }
}

/// Sorts one task's buckets, and writes their numbers. A run has the same place in both arrays.
class BucketSorter {
public:
    /// `spare` has room for the largest bucket.
    BucketSorter(SortItem* items, SortItem* spare, std::uint32_t* out, MeasureDistances measure)
        : items_(items), spare_(spare), out_(out), measure_(measure) {}

    /// Only the lowest `bits` of the keys differ. Two sets of new keys hold all of a double.
    FRUSTA_NOINLINE void sort(Range run, unsigned bits, unsigned new_keys_left = 2) {
        if (run.count <= few) {
            return sort_few(run);
        }
        const std::span items(items_ + run.first, run.count);
        if (bits == 0 && new_keys_left != 0) {
            bits = give_new_keys(items);
            --new_keys_left;
        }
        if (bits == 0) {
            std::ranges::transform(items, out_ + run.first, &SortItem::number);
            return;
        }
        // With some 64 values for each item, few items share one.
        const unsigned digit =
            std::min({(bits_in(run.count) + 6) / 2, widest_digit, (bits + 1) / 2});
        const unsigned rest = bits - std::min(bits, 2 * digit);
        sort_by_two_digits(items, spare_, rest, digit);
        write(run, rest, [&](Range level) { sort(level, rest, new_keys_left); });
    }

    /// Sorts the runs whose keys are equal. They wait to be measured together, since each thing may
    /// be a miss in the cache.
    FRUSTA_NOINLINE void settle_ties() {
        double distances[block_size];
        measure_({tied_, tied_count_}, distances);
        const std::uint32_t* numbers = tied_;
        double* rest = distances;
        for (const Tie tie : std::span(ties_, tie_count_)) {
            std::uint32_t* const out = out_ + tie.first;
            for (std::size_t i = 1; i < tie.count; ++i) {
                const double distance = rest[i];
                std::size_t place = i;
                for (; place != 0 && distance < rest[place - 1]; --place) {
                    rest[place] = rest[place - 1];
                    out[place] = out[place - 1];
                }
                rest[place] = distance;
                out[place] = numbers[i];
            }
            numbers += tie.count;
            rest += tie.count;
        }
        tied_count_ = tie_count_ = 0;
    }

private:
    static constexpr std::size_t few = 24;

    struct Tie {
        std::uint32_t first;
        std::uint32_t count;
    };

    /// Also calls `on_level(run)` for neighbours whose keys differ only in the lowest `ignored`
    /// bits.
    template <class OnLevel>
    void write(Range run, unsigned ignored, OnLevel on_level) {
        const SortItem* const items = items_;
        std::uint32_t* const out = out_;
        const std::uint32_t least_difference = 1U << ignored;
        for (std::size_t i = run.first; i < run.end();) {
            const std::size_t first = i++;
            const SortItem item = items[first];
            out[first] = item.number;
            while (i < run.end() && (items[i].key ^ item.key) < least_difference)
                [[unlikely]] {
                    out[i] = items[i].number;
                    ++i;
                }
            if (i - first > 1) [[unlikely]] {
                on_level(Range{first, i - first});
            }
        }
    }

    void sort_few(Range run) {
        SortItem* const items = items_ + run.first;
        for (std::size_t i = 1; i < run.count; ++i) {
            const SortItem item = items[i];
            std::size_t place = i;
            for (; place != 0 && item.key < items[place - 1].key; --place) {
                items[place] = items[place - 1];
            }
            items[place] = item;
        }
        write(run, 0, [&](Range tie) {
            if (tied_count_ + tie.count > block_size) {
                settle_ties();
            }
            ties_[tie_count_++] = {static_cast<std::uint32_t>(tie.first),
                                   static_cast<std::uint32_t>(tie.count)};
            std::copy_n(out_ + tie.first, tie.count, tied_ + tied_count_);
            tied_count_ += tie.count;
        });
    }

    /// Spreads the keys over just these items' distances, and returns how many bits they have.
    FRUSTA_NOINLINE unsigned give_new_keys(std::span<SortItem> items) {
        std::uint64_t least = UINT64_MAX;
        std::uint64_t most = 0;
        for_each_piece({0, items.size()}, block_size, [&](Range block) {
            std::uint32_t numbers[block_size];
            double distances[block_size];
            std::ranges::transform(items.subspan(block.first, block.count), numbers,
                                   &SortItem::number);
            measure_({numbers, block.count}, distances);
            for (std::size_t i = 0; i < block.count; ++i) {
                constexpr std::uint64_t sign = std::uint64_t{1} << 63;
                const auto bits = std::bit_cast<std::uint64_t>(distances[i]);
                const std::uint64_t rank = (bits & sign) != 0 ? ~bits : bits | sign;
                least = std::min(least, rank);
                most = std::max(most, rank);
                spare_[block.first + i] = std::bit_cast<SortItem>(rank);
            }
        });
        const unsigned shift = shift_to_fit(most - least);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const auto rank = std::bit_cast<std::uint64_t>(spare_[i]);
            items[i].key = static_cast<std::uint32_t>((rank - least) >> shift);
        }
        return bits_in((most - least) >> shift);
    }

    SortItem* items_;
    SortItem* spare_;
    std::uint32_t* out_;
    MeasureDistances measure_;
    std::uint32_t tied_[block_size];
    Tie ties_[block_size / 2];
    std::size_t tied_count_ = 0;
    std::size_t tie_count_ = 0;
};

/// Half of the scratch holds the items. The other half holds the keys and each task's counts until
/// the items are dealt, and is then spare.
class DistanceSort {
public:
    DistanceSort(const ParallelFor& parallel, std::span<std::uint32_t> numbers,
                 MeasureDistances measure, std::uint32_t* scratch)
        : tasks_(parallel, numbers.size(), work_of_an_item), numbers_(numbers), measure_(measure),
          items_(reinterpret_cast<SortItem*>(scratch)), keys_(scratch + 2 * numbers.size()),
          bucket_bits_(std::min(bits_in(numbers.size() / wanted_in_a_bucket), widest_digit)),
          buckets_(std::size_t{1} << bucket_bits_) {}

    void run() {
        const KeyScale scale(numbers_, measure_);
        tasks_.run([&](std::size_t task, Range range) { count(scale, range, places_of(task)); });
        std::uint32_t sum = 0;
        for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
            starts_[bucket] = sum;
            for (std::size_t task = 0; task < tasks_.count(); ++task) {
                sum += std::exchange(places_of(task)[bucket], sum);
            }
        }
        starts_[buckets_] = sum;
        tasks_.run([&](std::size_t task, Range range) { deal(range, places_of(task)); });
        tasks_.for_each([&](Range range) { sort_buckets_starting_in(range); });
    }

private:
    static constexpr std::size_t work_of_an_item = 4;
    static constexpr std::size_t wanted_in_a_bucket = 4096;
    static_assert(Tasks::least_work / work_of_an_item >= most_digits, "The counts must fit");

    std::uint32_t* places_of(std::size_t task) const {
        return keys_ + numbers_.size() + task * buckets_;
    }

    void count(const KeyScale& scale, Range range, std::uint32_t* counts) const {
        const unsigned shift = key_bits - bucket_bits_;
        std::fill_n(counts, buckets_, 0);
        for_each_piece(range, block_size, [&](Range block) {
            double distances[block_size];
            measure_(numbers_.subspan(block.first, block.count), distances);
            scale.find_keys(distances, block.count, keys_ + block.first);
            for (const std::uint64_t key : std::span(keys_ + block.first, block.count)) {
                ++counts[key >> shift];
            }
        });
    }

    void deal(Range range, std::uint32_t* places) const {
        const unsigned shift = key_bits - bucket_bits_;
        const std::uint32_t* const keys = keys_;
        const std::uint32_t* const numbers = numbers_.data();
        SortItem* const items = items_;
        for (std::size_t i = range.first; i < range.end(); ++i) {
            const SortItem item = {keys[i], numbers[i]};
            SortItem* const place = items + places[std::uint64_t{item.key} >> shift]++;
            *place = item;
            // There are too many buckets for the CPU to see that each fills steadily.
            prefetch_line(place, cache_line);
        }
    }

    void sort_buckets_starting_in(Range range) const {
        const std::uint32_t* start = std::lower_bound(starts_, starts_ + buckets_, range.first);
        BucketSorter sorter(items_, reinterpret_cast<SortItem*>(keys_) + *start, numbers_.data(),
                            measure_);
        for (; *start < range.end(); ++start) {
            sorter.sort({start[0], start[1] - start[0]}, key_bits - bucket_bits_);
        }
        sorter.settle_ties();
    }

    Tasks tasks_;
    std::span<std::uint32_t> numbers_;
    MeasureDistances measure_;
    SortItem* items_;
    std::uint32_t* keys_;
    unsigned bucket_bits_;
    std::size_t buckets_;
    std::uint32_t starts_[most_digits + 1];
};

} // namespace

void sort_by_distance(const ParallelFor& parallel, std::span<std::uint32_t> numbers,
                      MeasureDistances measure, std::uint32_t* scratch) noexcept {
    if (numbers.size() > 1) {
        DistanceSort(parallel, numbers, measure, scratch).run();
    }
}

} // namespace frusta::detail
