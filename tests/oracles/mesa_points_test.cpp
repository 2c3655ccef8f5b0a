// Window coordinates and visibility against Mesa's, under all conventions and on every backend.
#include "camera/support.hpp"
#include "oracles/mesa.hpp"

#include <frusta/screen_store.hpp>
#include <frusta/visible.hpp>

using namespace frusta;
using namespace frusta::oracles;

namespace {

/// `slots[i]` is where `screen` holds point i, if frusta finds that point visible.
using Slots = std::vector<std::optional<std::size_t>>;

void compare(const Pieces& mesa, const ScreenStore& screen, const Slots& slots,
             const Conventions& c) {
    double worst = 0;
    std::size_t disputed = 0;
    for (std::size_t i = 0; i < mesa.size(); ++i) {
        if (!slots[i]) {
            disputed += !mesa[i].empty() && !is_on_a_plane(mesa[i][0].window) ? 1U : 0U;
            continue;
        }
        const std::size_t at = *slots[i];
        const Vec3 ours = in_opengl_window(screen.x()[at], screen.y()[at], screen.depth()[at], c);
        if (mesa[i].empty()) {
            disputed += is_on_a_plane(ours) ? 0U : 1U;
        } else {
            worst = std::max({worst, window_error(ours, mesa[i][0].window),
                              camera_tests::gap(screen.inv_w()[at] / mesa[i][0].inv_w, 1) / 1e-5});
        }
    }
    CHECK_LE(worst, 1);
    CHECK_EQ(disputed, 0);
}

Slots run_project(const Projector& projector, const Positions& positions, ScreenStore& screen) {
    projector.project(positions, screen).value();
    Slots slots(positions.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (screen.flags()[i] == 0) {
            slots[i] = i;
        }
    }
    return slots;
}

Slots run_visible(const Projector& projector, const Positions& positions, ScreenStore& screen) {
    std::vector<std::uint32_t> index(positions.size());
    const std::size_t count =
        project_visible(projector, positions,
                        {screen.x(), screen.y(), screen.depth(), screen.inv_w(), index})
            .value();
    Slots slots(positions.size());
    for (std::size_t i = 0; i < count; ++i) {
        slots.at(index[i]) = i;
    }
    return slots;
}

} // namespace

TEST_CASE("project and project_visible agree with Mesa") {
    std::uint8_t flags_met = 0;
    for_each_shot([&](const Shot& shot) {
        const Pieces mesa = mesa_points(shot);
        const auto hidden = std::ranges::count_if(mesa, [](const auto& p) { return p.empty(); });
        CHECK_GT(hidden, 0);
        CHECK_LT(hidden, std::ssize(mesa));

        ScreenStore screen = ScreenStore::create(mesa.size()).value();
        camera_tests::for_all_conventions([&](const Conventions& c) {
            for (const Backend backend : available_backends()) {
                INFO(doctest::String(name(backend)));
                const Projector projector = shot.projector(c, backend);
                compare(mesa, screen, run_project(projector, shot.positions(), screen), c);
                compare(mesa, screen, run_visible(projector, shot.positions(), screen), c);
            }
        });
        flags_met |= shot.projector({}, Backend::scalar).project(shot.positions(), screen)->any;
    });
    CHECK_EQ(flags_met, 0xFF ^ flag::invalid);
}
