// The row for selecting points with a lasso.
#include "compare/family.hpp"
#include "peers/lasso/job.hpp"
#include "support/scene.hpp"

#include <frusta/selection.hpp>
#include <frusta/visible.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <stdexcept>

namespace bench {
namespace {

/// As a hand draws one, over most of the screen: it wavers, has bays, and overshoots its start.
std::vector<frusta::ScreenCorner> drawn_outline() {
    std::vector<frusta::ScreenCorner> corners;
    for (std::size_t i = 0; i < LassoJob::corners; ++i) {
        const double angle = 2.1 * std::numbers::pi * static_cast<double>(i) / LassoJob::corners;
        const double reach = 0.78 + 0.17 * std::sin(4.7 * angle) + 0.02 * std::sin(23 * angle);
        corners.push_back({std::round(960 + 960 * reach * std::cos(angle)),
                           std::round(540 + 540 * reach * std::sin(angle))});
    }
    return corners;
}

void lasso_row(Trial& trial) {
    const std::size_t count = trial.size(mebi);
    const frusta::VertexStore cloud = make_cloud(count);
    const frusta::Projector projector = make_projector(trial.options());
    const std::vector<frusta::ScreenCorner> corners = drawn_outline();
    const Buffer<float> x(count, Use::output);
    const Buffer<float> y(count, Use::output);
    const Buffer<std::uint32_t> index(count, Use::output);
    const Buffer<std::uint32_t> selected(count, Use::output);
    LassoJob job = {{}, {}, x.data(), y.data(), index.data(), 0, selected.data()};
    for (std::size_t i = 0; i <= corners.size(); ++i) {
        job.corner_x[i] = static_cast<float>(corners[i % corners.size()].x);
        job.corner_y[i] = static_cast<float>(corners[i % corners.size()].y);
    }
    const auto project_then = [&](PeerCall<LassoJob> test) {
        job.count = project_visible(projector, cloud, {.x = x, .y = y, .index = index}).value();
        return test(job);
    };

    // The peers round, so a few points at the outline may differ from the first one's.
    std::vector<std::uint32_t> expected;
    const auto judge = [&](std::size_t kept) {
        std::vector<std::uint32_t> found(selected.data(), selected.data() + kept);
        std::ranges::sort(found);
        std::vector<std::uint32_t> differing;
        std::ranges::set_symmetric_difference(found, expected, std::back_inserter(differing));
        if (found.empty() || differing.size() > count / 100000) {
            throw std::runtime_error(std::to_string(differing.size()) + " points are wrong");
        }
    };
    const Outputs outputs = {count, [&] { std::ranges::fill(selected, 0); }, judge};
    const auto select_from = [&](const frusta::CloudRef& points) {
        return select_points(projector, frusta::Lasso(corners), points, selected).value();
    };
    const frusta::BakedStore baked = frusta::BakedStore::create(cloud).value();
    std::vector all = {
        contender("frusta", Role::subject, outputs, [&] { return select_from(cloud); }),
        contender("frusta, baked", Role::aside, outputs, [&] { return select_from(baked); })};
    const auto add = [&](const std::string& name, Role role, PeerCall<LassoJob> test) {
        if (expected.empty()) {
            expected.assign(selected.data(), selected.data() + project_then(test));
        }
        all.push_back(contender(name, role, outputs, [&, test] { return project_then(test); }));
    };
    for_each_peer<PeerCall<LassoJob>>(trial.peers(), add);
    trial.run(mebi, all);
}

const RowFamily lasso_rows(85, {{"lasso", "points against a polygon of 200 corners, half in view",
                                 lasso_row, 8, 25, Role::usual}});

} // namespace
} // namespace bench
