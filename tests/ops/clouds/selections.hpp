// What the tests of selection share.
#pragma once

#include "ops/clouds/views.hpp"

#include <frusta/selection.hpp>

namespace frusta::test {

using Selected = std::vector<std::uint32_t>;

/// Checks a selection and its count. `where` is the arguments before the cloud.
template <class... Where>
void check_selection(const Selected& expected, const Positions& positions, const BakedStore& baked,
                     const Where&... where) {
    for (const bool is_baked : {false, true}) {
        const CloudRef cloud = is_baked ? CloudRef(baked) : positions;
        REQUIRE(count_selected(where..., cloud).value() == expected.size());
        Selected whole(expected.size());
        REQUIRE(select_points(where..., cloud, whole).value() == expected.size());
        if (!expected.empty()) {
            CHECK(select_points(where..., cloud, std::span(whole).subspan(1)).error() ==
                  Error::output_too_small);
        }
        if (is_baked) {
            std::ranges::sort(whole);
        }
        CHECK(whole == expected);
    }
}

} // namespace frusta::test
