// The rows for depth order, and for bounds that do not move.
#include "compare/family.hpp"
#include "support/scene.hpp"

#include <frusta/baked_boxes.hpp>
#include <frusta/depth_order.hpp>
#include <frusta/model.hpp>
#include <frusta/visible.hpp>

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace bench {
namespace {

/// `count` points that are all in view.
frusta::VertexStore make_cloud_in_view(std::size_t count) {
    const frusta::VertexStore cloud = make_cloud(2 * count + count / 4 + 64);
    std::vector<std::uint32_t> seen(cloud.size());
    seen.resize(frusta::project_visible(make_projector({}), cloud, {.index = seen}).value());
    seen.resize(std::min(count, seen.size()));
    return frusta::VertexStore::create(frusta::Positions(cloud).subset(seen)).value();
}

void sort_cloud(Trial& trial, std::size_t count, const frusta::VertexStore& cloud,
                const std::string& variant) {
    const frusta::Projector projector = make_projector(trial.options());
    const std::size_t visible = frusta::count_visible(projector, cloud).value();
    const Buffer<std::uint32_t> order(cloud.size(), Use::output);
    const auto outputs_within = [&](double tolerance) {
        const auto judge = [&, tolerance](std::size_t written) {
            std::vector<bool> listed(cloud.size());
            double last = 0;
            bool right = written == visible;
            for (const std::uint32_t i : order.first(written)) {
                const double w =
                    multiply(projector.matrix(), {cloud.x()[i], cloud.y()[i], cloud.z()[i]})[3];
                right = right && !listed[i] && w >= last - tolerance;
                listed[i] = true;
                last = w;
            }
            if (!right) {
                throw std::runtime_error("the visible points are not in order");
            }
        };
        return Outputs{cloud.size(), [&] { std::ranges::fill(order, 0); }, judge};
    };

    const Buffer<std::uint32_t> scratch(frusta::sort_scratch_size(cloud.size()), Use::input);
    const auto by_frusta = [&] {
        return frusta::sort_by_depth(projector, cloud, scratch, order).value();
    };
    // The quickest way to use std::sort: on words that hold a float's key above the index.
    const Buffer<float> inv_w(cloud.size(), Use::input);
    const Buffer<std::uint64_t> words(cloud.size(), Use::input);
    const auto by_std_sort = [&] {
        const std::size_t seen =
            frusta::project_visible(projector, cloud, {.inv_w = inv_w, .index = order}).value();
        for (std::size_t i = 0; i < seen; ++i) {
            words[i] = std::uint64_t{~std::bit_cast<std::uint32_t>(inv_w[i])} << 32 | order[i];
        }
        std::sort(words.data(), words.data() + seen);
        for (std::size_t i = 0; i < seen; ++i) {
            order[i] = static_cast<std::uint32_t>(words[i]);
        }
        return seen;
    };
    trial.run(count,
              {contender("frusta", Role::subject, outputs_within(1e-12), by_frusta),
               contender("project_visible, std::sort", Role::baseline, outputs_within(1e-4),
                         by_std_sort)},
              variant);
}

template <std::size_t times>
void sort_row(Trial& trial) {
    constexpr std::size_t count = times * mebi;
    sort_cloud(trial, count, make_cloud_in_view(trial.size(count)), "all in view");
    if (times == 1) {
        sort_cloud(trial, 2 * count, make_cloud(trial.size(2 * count)), "half in view");
    }
}

/// The camera sways, so that no branch of a walk is learnt by heart.
template <std::size_t times>
void baked_boxes_row(Trial& trial) {
    constexpr std::size_t count = times * 128 * kibi;
    const BoxCorners corners = make_boxes(make_cloud(trial.size(count), InView::tenth));
    const frusta::Boxes boxes = {corners.min, corners.max};
    const Buffer<std::uint32_t> kept(boxes.size(), Use::output);
    const auto cull = [&](const frusta::ConvexVolume& view) {
        return view.cull(boxes, kept).value();
    };
    std::vector<frusta::ConvexVolume> views;
    for (int i = 0; i < 64; ++i) {
        const frusta::Mat4 sway = frusta::rotation({0, 1, 0}, 0.003 * (i - 32)).value();
        const auto frustum =
            frusta::Frustum::create(camera_matrix() * sway, conventions, trial.options());
        views.push_back(frusta::ConvexVolume::of(frustum.value()).value());
    }
    std::size_t frame = 0;
    const auto judge = [&](std::size_t written) {
        std::vector<std::uint32_t> found(kept.data(), kept.data() + written);
        std::ranges::sort(found);
        if (!std::ranges::equal(found, kept.first(cull(views[frame % views.size()])))) {
            throw std::runtime_error("the set is not that of the unbaked call");
        }
    };
    const Outputs outputs = {boxes.size(), [&] { std::ranges::fill(kept, 0); }, judge};
    const frusta::BakedBoxes baked = frusta::BakedBoxes::create(boxes).value();
    const auto next_view = [&]() -> const auto& {
        return views[++frame % views.size()];
    };
    trial.run(count,
              {contender("frusta", Role::subject, outputs,
                         [&] { return next_view().cull(baked, kept).value(); }),
               contender("unbaked", Role::baseline, outputs, [&] { return cull(next_view()); })});
}

const RowFamily order_rows(55, {{"sort", "cull and sort 1 Mi points in view", sort_row<1>, 6, 15,
                                 Role::baseline},
                                {"sort-large", "the same, ten times as many", sort_row<10>, 0, 0,
                                 Role::baseline, Runs::when_named},
                                {"baked-boxes", "boxes that do not move, a tenth in view",
                                 baked_boxes_row<1>, 5, 15, Role::baseline},
                                {"baked-boxes-large", "the same, ten times as many",
                                 baked_boxes_row<10>, 0, 0, Role::baseline, Runs::when_named}});

} // namespace
} // namespace bench
