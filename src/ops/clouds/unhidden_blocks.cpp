// A box is tested against the image itself, and the test ends at the first row in which it may
// show. On open ground that is nearly always its first, so no pyramid of depths is kept.
#include "ops/clouds/unhidden_blocks.hpp"

#include "base/prefetch.hpp"
#include "kernels/points/pixel_words.hpp"
#include "ops/clouds/plotter.hpp"

#include <functional>

namespace frusta::detail {
namespace {

/// Testing this many pixels takes about as long as drawing one. A box that has more is not tested.
constexpr std::size_t tests_per_drawn_pixel = 8;

/// An equal key hides nothing, since the lower index would win.
bool are_all_nearer(const std::uint64_t* pixels, std::size_t count, std::uint32_t key) {
    std::uint64_t signs = ~std::uint64_t{0}; // Compilers vectorise this, and not a comparison.
    for (std::size_t i = 0; i < count; ++i) {
        signs &= (pixels[i] >> 32) - key;
    }
    return signs >> 63 != 0;
}

/// Asks for the boxes and the ends of a group of blocks, which fill a cache line each.
void prefetch_group(const BakedCloud& cloud, std::size_t first) {
    for (std::size_t column = 0; column < 7 && first < cloud.blocks.size(); ++column) {
        prefetch_line(cloud.blocks.column<const float>(column).data() + first);
    }
}

/// The nodes that wait their turn, each as its least key, its level and its place.
class NearestFirst {
public:
    bool is_empty() const { return count_ == 0; }
    bool has_room_for(std::size_t more) const { return count_ + more <= std::size(heap_); }

    void add(const BakedNodes& node, std::uint32_t key) {
        heap_[count_++] = std::uint64_t{key} << 32 | node.level << place_bits | node.range.first;
        std::push_heap(heap_, heap_ + count_, std::greater());
    }

    BakedNodes take() {
        std::pop_heap(heap_, heap_ + count_, std::greater());
        const auto node = static_cast<std::uint32_t>(heap_[--count_]);
        return {node >> place_bits, {node & ((1U << place_bits) - 1), 1}};
    }

private:
    static constexpr std::size_t place_bits = 28;

    std::uint64_t heap_[256];
    std::size_t count_ = 0;
};

/// While tests find nothing hidden, as on open ground, ever fewer groups have their blocks tested.
class Backoff {
public:
    bool is_time_to_test() {
        wait_ -= wait_ != 0 ? 1U : 0U;
        return wait_ == 0;
    }

    /// Then their order is not worth its jumps through memory either.
    bool has_given_up() const { return failures_ * failures_ / 4 >= longest_wait; }

    void note(bool found_hidden) {
        failures_ = found_hidden ? 0 : failures_ + 1;
        wait_ = std::min(failures_ * failures_ / 4, longest_wait);
    }

private:
    static constexpr std::size_t longest_wait = 48;

    std::size_t failures_ = 0;
    std::size_t wait_ = 0;
};

} // namespace

bool UnhiddenBlocks::may_show(const BakedNodes& node, const BoxOutline& outline) const {
    if (outline.is_empty()) {
        return false;
    }
    const std::uint64_t points = points_of_blocks(cloud_, node.down_to(0, cloud_).range).count;
    if (outline.columns.count * outline.rows.count > tests_per_drawn_pixel * points * least_area_) {
        return true;
    }
    const std::uint64_t* const pixels = pixels_of(image_) + outline.columns.first;
    for (std::size_t row = outline.rows.first; row < outline.rows.end(); ++row) {
        if (!are_all_nearer(pixels + row * image_.width, outline.columns.count,
                            outline.least_key)) {
            return true;
        }
    }
    return false;
}

bool UnhiddenBlocks::may_show(const BakedNodes& node) const {
    return may_show(node, outliner_.of(node.bounds(cloud_), 0));
}

/// Whether there were any.
bool UnhiddenBlocks::drop_hidden(const BakedNodes& blocks, Containment* classes) const {
    const BoundsArrays boxes = blocks.bounds(cloud_);
    bool any = false;
    for (std::size_t i = 0; i < blocks.range.count; ++i) {
        if (classes[i] != Containment::outside && !may_show(blocks.at(i), outliner_.of(boxes, i))) {
            classes[i] = Containment::outside;
            any = true;
        }
    }
    return any;
}

void UnhiddenBlocks::for_each_group(Classify classify, Draw draw) const noexcept {
    NearestFirst waiting;
    Backoff backoff;
    const auto draw_blocks = [&](Range all, bool all_in_view) {
        for_each_piece(all, BakedNodes::most_children, [&](Range blocks) {
            prefetch_group(cloud_, blocks.end());
            Containment classes[BakedNodes::most_children];
            std::ranges::fill(classes, Containment::inside);
            if (!all_in_view) {
                classify({0, blocks}, classes);
            }
            if (backoff.is_time_to_test()) {
                backoff.note(drop_hidden({0, blocks}, classes));
            }
            draw(blocks, classes);
        });
    };
    const auto open = [&](const BakedNodes& nodes) {
        if (nodes.level == 0) {
            return draw_blocks(nodes.range, false);
        }
        const bool as_they_lie = (nodes.level == 1 && backoff.has_given_up()) ||
                                 !waiting.has_room_for(nodes.range.count);
        const BoundsArrays boxes = nodes.bounds(cloud_);
        Containment classes[BakedNodes::most_children];
        classify(nodes, classes);
        for (std::size_t i = 0; i < nodes.range.count; ++i) {
            if (classes[i] == Containment::outside) {
                continue;
            }
            if (as_they_lie) {
                draw_blocks(nodes.at(i).down_to(0, cloud_).range,
                            classes[i] == Containment::inside);
            } else if (const BoxOutline outline = outliner_.of(boxes, i); !outline.is_empty()) {
                waiting.add(nodes.at(i), outline.least_key);
            }
        }
    };
    open(BakedNodes::roots_of(cloud_));
    while (!waiting.is_empty()) {
        if (const BakedNodes node = waiting.take(); may_show(node)) {
            open(node.down_to(node.level - 1, cloud_));
        } else {
            backoff.note(true);
        }
    }
}

} // namespace frusta::detail
