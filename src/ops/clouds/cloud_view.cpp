#include "ops/clouds/cloud_view.hpp"

#include "base/attributes.hpp"
#include "math/mapping.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "ops/clouds/lens_footprints.hpp"
#include "ops/clouds/unhidden_blocks.hpp"
#include "ops/project/project.hpp"
#include "ops/project/visible.hpp"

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

using Extra = ViewRequest::Extra;
using Source = Nearness::Source;

CalibratedInput input_measuring(DepthMeasure measure, const CalibratedCamera& camera,
                                const LoadStage& loader, double margin) {
    return CalibratedInput(camera, loader, margin).measuring(measure);
}

} // namespace

/// Gathers visible points until there are enough to be worth handing over.
class CloudView::Batcher {
public:
    explicit Batcher(const Receiver& receiver) : receiver_(receiver) {}

    void add(const CloudView& view, Range range) {
        for_each_piece(range, block_size, [&](Range block) {
            float* const extra = view.request_.extra != Extra::none ? extra_ + count_ : nullptr;
            count_ += view.keep_visible(block, {x_ + count_, y_ + count_, nearness_ + count_, extra,
                                                index_ + count_, largest_point_batch - count_});
            if (count_ + block_size > largest_point_batch) {
                flush();
            }
        });
    }

    void flush() {
        if (count_ != 0) {
            receiver_({x_, y_, nearness_, extra_, extra_, index_}, std::exchange(count_, 0));
        }
    }

private:
    alignas(cache_line) float x_[largest_point_batch];
    alignas(cache_line) float y_[largest_point_batch];
    alignas(cache_line) float nearness_[largest_point_batch];
    alignas(cache_line) float extra_[largest_point_batch];
    alignas(cache_line) std::uint32_t index_[largest_point_batch];
    const Receiver& receiver_;
    std::size_t count_ = 0;
};

/// The blocks to draw, at a level of detail. Every prefix of a baked block is an even sample of it,
/// so the pixels that the block covers say how long a prefix to take.
class CloudView::Sampler {
public:
    Sampler(const CloudView& view, double points_per_pixel, Batcher& batcher)
        : view_(view), cloud_(*view.cloud_.baked), points_per_pixel_(points_per_pixel),
          batcher_(batcher), to_pixels_(narrowed_to_floats(view.viewpoint_.to_pixel_sizes() *
                                                           translation(cloud_.origin))),
          pool_{view.cloud_.positions.subset({places_, pool_size}), pool_size, nullptr, numbers_},
          pool_view_(view.viewpoint_, pool_, view.request_) {}

    /// At most one group. Those that are `outside` are left out.
    void add_blocks(Range blocks, const Containment* classes) {
        const auto is_outside = [](Containment found) { return found == Containment::outside; };
        if (std::all_of(classes, classes + blocks.count, is_outside)) {
            return;
        }
        const bool takes_all = std::isinf(points_per_pixel_);
        float footprints[BakedNodes::most_children];
        if (!takes_all) {
            find_footprints(blocks, footprints);
        }
        Range run = {0, 0}; // Of samples that follow one another.
        for (std::size_t i = 0; i < blocks.count; ++i) {
            if (is_outside(classes[i])) {
                continue;
            }
            Range sample = points_of_blocks(cloud_, {blocks.first + i, 1});
            if (!takes_all) {
                sample.count = static_cast<std::size_t>(std::min(
                    footprints[i] * points_per_pixel_ + 1, static_cast<double>(sample.count)));
            }
            if (sample.first == run.end()) {
                run.count += sample.count;
            } else {
                add(std::exchange(run, sample));
            }
        }
        add(run);
    }

    void finish() {
        batcher_.add(view_, waiting_);
        empty_pool();
    }

private:
    /// Shorter samples are pooled, since starting a kernel would cost more than gathering them.
    static constexpr std::size_t shortest_alone = 32;
    static constexpr std::size_t pool_size = 192;

    void find_footprints(Range blocks, float* out) const {
        if (const auto* const camera = camera_as<CalibratedCamera>(view_.viewpoint_)) {
            lens_footprints(*camera, cloud_, blocks, out);
        } else {
            kernels_for<PointKernels>(view_.viewpoint_.options)
                .footprints(to_pixels_, baked_bounds(cloud_, blocks.first), blocks.count, out);
        }
    }

    void add(Range sample) {
        if (sample.count >= shortest_alone) {
            for_each_piece(sample, block_size, [&](Range piece) {
                prefetch_baked(cloud_, piece);
                batcher_.add(view_, std::exchange(waiting_, piece));
            });
            return;
        }
        prefetch_baked(cloud_, sample);
        if (pooled_ + sample.count > pool_size) {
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
    double points_per_pixel_;
    Batcher& batcher_;
    PixelMatrix to_pixels_;  // From the cloud's origin.
    Range waiting_ = {0, 0}; // A long sample waits a turn, while its memory is on the way.
    std::uint32_t places_[pool_size] = {};
    std::uint32_t numbers_[pool_size] = {};
    std::size_t pooled_ = 0;
    StoredCloud pool_; // The points at `places_`.
    CloudView pool_view_;
};

CloudView::CloudView(const CloudCamera& viewpoint, const StoredCloud& cloud,
                     const ViewRequest& request) noexcept
    : viewpoint_(viewpoint), cloud_(cloud), request_(request),
      changes_scale_(request.scale != nullptr && !viewpoint.nearness.shares(*request.scale)) {
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const SideLimits sides = request.keeps_far_edges
                                     ? *side_limits_of(projector->viewport(), request.margin)
                                     : *visible_sides_of(*projector, request.margin);
        linear_ = &either_.emplace<Linear>(
            Linear{*projector, input_of(*projector, cloud.positions), sides, {}});
        if (cloud.is_baked()) {
            linear_->frustum.emplace(*projector, *cloud.baked, sides);
        }
    } else if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        const LoadStage loader(viewpoint.options, cloud.positions);
        const DepthMeasure measure = nearness_measure_of(*camera);
        calibrated_ = &either_.emplace<Calibrated>(
            Calibrated{input_measuring(measure, *camera, loader, request.margin), {}, {}});
        const DepthMeasure of_sizes =
            camera->internal_lens().wide ? DepthMeasure::distance : DepthMeasure::z;
        const DepthMeasure of_extra =
            request.extra == Extra::depth ? camera->depth_measure() : of_sizes;
        if (request.extra != Extra::none && of_extra != measure) {
            calibrated_->for_extra.emplace(
                input_measuring(of_extra, *camera, loader, request.margin));
        }
        if (cloud.is_baked()) {
            calibrated_->cone.emplace(*camera, request.margin);
        }
    }
}

void CloudView::narrow_to(const ScreenArea& area) noexcept {
    if (linear_ == nullptr || !linear_->frustum) {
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

void CloudView::for_each_batch(Range range, Receiver take) const {
    Batcher batcher(take);
    if (cloud_.is_baked()) {
        const auto classify_blocks = [&](Range blocks, Containment* out) {
            classify(baked_bounds(*cloud_.baked, blocks.first), blocks.count, out);
        };
        for_each_baked_run(*cloud_.baked, range, classify_blocks,
                           [&](Containment, Range points) { batcher.add(*this, points); });
    } else {
        batcher.add(*this, range);
    }
    batcher.flush();
}

void CloudView::for_each_batch(const UnhiddenBlocks& blocks, double points_per_pixel,
                               Receiver take) const {
    Batcher batcher(take);
    Sampler sampler(*this, points_per_pixel, batcher);
    blocks.for_each_group(
        [&](const BakedNodes& nodes, Containment* out) {
            classify(nodes.bounds(*cloud_.baked), nodes.range.count, out);
        },
        [&](Range group, const Containment* classes) { sampler.add_blocks(group, classes); });
    sampler.finish();
    batcher.flush();
}

void CloudView::classify(const BoundsArrays& boxes, std::size_t count, Containment* out) const {
    if (linear_ != nullptr) {
        linear_->frustum->classify(boxes, count, out);
        return;
    }
    classify_in_cone(*calibrated_->cone, *cloud_.baked, boxes, count, out);
}

// These three are apart, so that their blocks of points are never on the stack together.

FRUSTA_NOINLINE std::size_t CloudView::keep_linear(Range block, const Numbering& numbering,
                                                   const PointArrays& out) const {
    // The nearness is one of the kernel's two results, and the extra may be the same one.
    const bool by_inv_w = viewpoint_.nearness.source() == Source::inv_w;
    const bool same = request_.extra == (by_inv_w ? Extra::inv_w : Extra::depth);
    float* const other = same ? nullptr : out.extra;
    const VisibleArrays arrays = {
        out.x,     out.y,   by_inv_w ? other : out.nearness, by_inv_w ? out.nearness : other,
        out.index, out.room};
    const ProjectionInput& input = linear_->input;
    const auto& kernels = kernels_for<VisibleKernels>(viewpoint_.options);
    Block loaded;
    const std::size_t kept =
        input.loader().is_interleaved_floats()
            ? kernels.keep_visible_interleaved(input.projection(), linear_->sides,
                                               input.loader().interleaved_from(block.first),
                                               numbering, block.count, arrays)
            : kernels.keep_visible(input.projection(), linear_->sides, input.fetch(block, loaded),
                                   numbering, block.count, arrays);
    if (same) {
        std::copy_n(out.nearness, kept, out.extra);
    }
    return kept;
}

/// The indices are places in the cloud.
FRUSTA_NOINLINE std::size_t CloudView::keep_calibrated(Range block, const PointArrays& out) const {
    float* const depth = request_.extra == Extra::depth ? out.extra : nullptr;
    float* const inv_w = request_.extra == Extra::inv_w ? out.extra : nullptr;
    const std::optional<CalibratedInput>& second = calibrated_->for_extra;
    const std::size_t kept = calibrated_->input.keep_visible(
        block, {out.x, out.y, out.nearness, second ? nullptr : inv_w, out.index, out.room});
    if (second && kept != 0) { // A measure does not change which points are visible.
        second->keep_visible(block, {nullptr, nullptr, depth, inv_w, nullptr, out.room});
    } else if (depth != nullptr) {
        std::copy_n(out.nearness, kept, depth);
    }
    return kept;
}

/// The indices are places in the cloud.
FRUSTA_NOINLINE void CloudView::measure_exactly(Range block, std::size_t kept,
                                                const PointArrays& out) const {
    const auto measure = [&](const auto& positions) {
        for (std::size_t i = 0; i < kept; ++i) {
            const std::size_t at = out.index[i] - block.first;
            out.nearness[i] = viewpoint_.nearness.of_position(
                {positions.x[at], positions.y[at], positions.z[at]});
        }
    };
    const LoadStage& loader = linear_->input.loader();
    if (loader.is_doubles()) {
        DoubleBlock loaded;
        measure(loader.doubles(block, loaded));
    } else {
        Block loaded;
        measure(loader.floats(block, loaded));
    }
}

std::size_t CloudView::keep_visible(Range block, const PointArrays& out) const {
    const Nearness& nearness = viewpoint_.nearness;
    const Numbering numbering = cloud_.numbering_from(block.first);
    std::size_t kept = 0;
    if (linear_ != nullptr && nearness.source() != Source::exact_depth) {
        kept = keep_linear(block, numbering, out);
    } else {
        kept = linear_ != nullptr ? keep_linear(block, {nullptr, numbering.first}, out)
                                  : keep_calibrated(block, out);
        if (linear_ != nullptr && kept != 0) {
            measure_exactly(block, kept, out);
        }
        for (std::size_t i = 0; i < kept && numbering.list != nullptr; ++i) {
            out.index[i] = numbering.list[out.index[i] - block.first];
        }
    }
    for (std::size_t i = 0; changes_scale_ && i < kept; ++i) {
        out.nearness[i] = nearest_finite_float(
            on_other_scale(nearness.scale(), *request_.scale, out.nearness[i], out.x[i], out.y[i]));
    }
    return kept;
}

} // namespace frusta::detail
