#include "ops/clouds/cloud_view.hpp"

#include "base/attributes.hpp"
#include "math/mapping.hpp"
#include "ops/clouds/lens_footprints.hpp"
#include "ops/project/project.hpp"

#include <frusta/model.hpp>

#include <cmath>

namespace frusta::detail {
namespace {

PixelMatrix narrowed_to_floats(const Mat4& matrix) {
    PixelMatrix narrow = {};
    for (std::size_t column = 0; column < 4; ++column) {
        narrow.rows[0][column] = static_cast<float>(matrix(0, column));
        narrow.rows[1][column] = static_cast<float>(matrix(1, column));
        narrow.rows[2][column] = static_cast<float>(matrix(3, column));
    }
    return narrow;
}

} // namespace

/// Gathers visible points until there are enough to be worth handing over.
class CloudView::Batcher {
public:
    explicit Batcher(const Receiver& receiver) : receiver_(receiver) {}

    void add(const CloudView& view, Range range) {
        for_each_piece(range, block_size, [&](Range block) {
            float* const inv_w = view.request_.wants_inv_w ? inv_w_ + count_ : nullptr;
            count_ += view.keep_visible(block, range.end(),
                                        {x_ + count_, y_ + count_, depth_ + count_, inv_w,
                                         index_ + count_, largest_point_batch - count_});
            if (count_ + block_size > largest_point_batch) {
                flush();
            }
        });
    }

    void flush() {
        if (count_ != 0) {
            receiver_.call(receiver_.taker, {x_, y_, depth_, inv_w_, index_},
                           std::exchange(count_, 0));
        }
    }

private:
    alignas(cache_line) float x_[largest_point_batch];
    alignas(cache_line) float y_[largest_point_batch];
    alignas(cache_line) float depth_[largest_point_batch];
    alignas(cache_line) float inv_w_[largest_point_batch];
    alignas(cache_line) std::uint32_t index_[largest_point_batch];
    const Receiver& receiver_;
    std::size_t count_ = 0;
};

/// Level of detail. Every prefix of a baked block is an even sample of it, so the pixels that the
/// block covers say how long a prefix to take.
class CloudView::Sampler {
public:
    Sampler(const CloudView& view, Batcher& batcher)
        : view_(view), cloud_(*view.cloud_.baked), batcher_(batcher),
          to_pixels_(
              narrowed_to_floats(view.viewpoint_.to_pixel_sizes() * translation(cloud_.origin))),
          pool_{view.cloud_.positions.subset({places_, block_size}), block_size, nullptr, numbers_},
          pool_view_(view.viewpoint_, pool_, view.request_) {}

    void add_samples_within(Range points) {
        for_each_piece(blocks_of_points(cloud_, points), baked_blocks_at_once,
                       [&](Range blocks) { add_samples_of(blocks, points); });
        batcher_.add(view_, waiting_);
        empty_pool();
    }

private:
    /// Shorter samples are pooled, since starting a kernel would cost more than gathering them.
    static constexpr std::size_t shortest_alone = 32;

    void add_samples_of(Range blocks, Range limits) {
        Containment classes[baked_blocks_at_once];
        view_.classify(blocks, classes);
        const auto is_outside = [](Containment found) { return found == Containment::outside; };
        if (std::all_of(classes, classes + blocks.count, is_outside)) {
            return;
        }
        float footprints[baked_blocks_at_once];
        if (const auto* const camera = camera_as<CalibratedCamera>(view_.viewpoint_)) {
            lens_footprints(*camera, cloud_, blocks, footprints);
        } else {
            kernels_for<PointKernels>(view_.viewpoint_.options)
                .footprints(to_pixels_, baked_bounds(cloud_, blocks.first), blocks.count,
                            footprints);
        }
        for (std::size_t i = 0; i < blocks.count; ++i) {
            const Range block = points_of_blocks(cloud_, {blocks.first + i, 1});
            const double wanted = std::min(footprints[i] * view_.request_.points_per_pixel + 1,
                                           static_cast<double>(block.count));
            const Range sample = {block.first, static_cast<std::size_t>(wanted)};
            if (!is_outside(classes[i]) && sample.end() > limits.first) {
                add(overlap_of(sample, limits));
            }
        }
    }

    void add(Range sample) {
        prefetch_baked(cloud_, {sample.first, std::min(sample.count, block_size)});
        if (sample.count >= shortest_alone) {
            batcher_.add(view_, std::exchange(waiting_, sample));
            return;
        }
        if (pooled_ + sample.count > block_size) {
            empty_pool();
        }
        for (std::size_t place = sample.first; place < sample.end(); ++place) {
            places_[pooled_++] = static_cast<std::uint32_t>(place);
        }
    }

    void empty_pool() {
        for (std::size_t i = 0; i < pooled_; ++i) {
            numbers_[i] = view_.cloud_.numbers[places_[i]];
        }
        batcher_.add(pool_view_, {0, std::exchange(pooled_, 0)});
    }

    const CloudView& view_;
    const BakedCloud& cloud_;
    Batcher& batcher_;
    PixelMatrix to_pixels_;  // From the cloud's origin.
    Range waiting_ = {0, 0}; // A long sample waits a turn, while its memory is on the way.
    std::uint32_t places_[block_size] = {};
    std::uint32_t numbers_[block_size] = {};
    std::size_t pooled_ = 0;
    StoredCloud pool_; // The points at `places_`.
    CloudView pool_view_;
};

CloudView::CloudView(const CloudCamera& viewpoint, const StoredCloud& cloud,
                     const ViewRequest& request) noexcept
    : viewpoint_(viewpoint), cloud_(cloud), request_(request) {
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const SideLimits sides = *side_limits_of(projector->viewport(), request.margin);
        linear_.emplace(Linear{*projector, input_of(*projector, cloud.positions), sides, {}});
        if (cloud.is_baked()) {
            linear_->frustum.emplace(*projector, *cloud.baked, sides);
        }
    } else if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        const LoadStage loader(viewpoint.options, cloud.positions);
        calibrated_.emplace(Calibrated{{*camera, loader, request.margin}, {}});
        if (cloud.is_baked()) {
            calibrated_->cone.emplace(*camera, request.margin);
        }
    }
}

void CloudView::narrow_to(const ScreenArea& area) noexcept {
    if (!linear_ || !linear_->frustum) {
        return;
    }
    const Projector& projector = linear_->projector;
    ClipWindow window = {};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto [scale, offset] = axis_map(projector.viewport(), projector.conventions(), axis);
        // Far more than the division and the mapping to the viewport round by.
        const double doubt = 0x1p-18 * (std::abs(scale) + std::abs(offset) + request_.margin);
        const double from = ((axis == 0 ? area.x0 : area.y0) - doubt - offset) / scale;
        const double to = ((axis == 0 ? area.x1 : area.y1) + doubt - offset) / scale;
        window.low[axis] = std::min(from, to);
        window.high[axis] = std::max(from, to);
    }
    linear_->frustum->narrow_to(window);
}

void CloudView::visit(Range range, const Receiver& receiver) const {
    Batcher batcher(receiver);
    if (!cloud_.is_baked()) {
        batcher.add(*this, range);
    } else if (std::isinf(request_.points_per_pixel)) {
        for_each_baked_run(
            *cloud_.baked, range, [&](Range blocks, Containment* out) { classify(blocks, out); },
            [&](Containment, Range points) { batcher.add(*this, points); });
    } else {
        Sampler(*this, batcher).add_samples_within(range);
    }
    batcher.flush();
}

void CloudView::classify(Range blocks, Containment* out) const {
    if (linear_) {
        linear_->frustum->classify(blocks, out);
        return;
    }
    for (std::size_t i = 0; i < blocks.count; ++i) {
        const bool seen = calibrated_->cone->may_see(box_of_block(*cloud_.baked, blocks.first + i));
        out[i] = seen ? Containment::crossing : Containment::outside;
    }
}

// Apart, so that its block of points is not on the stack under a calibrated camera's own.
FRUSTA_NOINLINE std::size_t CloudView::keep_visible_linear(Range block, const Numbering& numbering,
                                                           const VisibleArrays& out) const {
    const ProjectionInput& input = linear_->input;
    const auto& kernels = kernels_for<VisibleKernels>(viewpoint_.options);
    if (input.loader().is_interleaved_floats()) {
        return kernels.keep_visible_interleaved(input.projection(), linear_->sides,
                                                input.loader().interleaved_from(block.first),
                                                numbering, block.count, out);
    }
    Block loaded;
    return kernels.keep_visible(input.projection(), linear_->sides, input.fetch(block, loaded),
                                numbering, block.count, out);
}

std::size_t CloudView::keep_visible(Range block, std::size_t task_end,
                                    const VisibleArrays& out) const {
    const Numbering numbering = cloud_.numbering_from(block.first);
    if (linear_) {
        return keep_visible_linear(block, numbering, out);
    }
    const std::size_t kept = calibrated_->input.keep_visible(
        block, {out.x, out.y, out.depth, out.inv_w, out.index, out.room}, task_end);
    for (std::size_t i = 0; i < kept && numbering.list != nullptr; ++i) {
        out.index[i] = numbering.list[out.index[i] - block.first];
    }
    return kept;
}

} // namespace frusta::detail
