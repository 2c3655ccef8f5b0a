// A C struct of output arrays, as the C++ one.
#pragma once

#include "c_api/translate.hpp"

namespace frusta::c_api {

/// Views each array of a struct, and skips those that are null.
struct ArrayViewer {
    std::size_t count = 0;
    bool skips_null = true;
    bool any_wanted = false;

    template <class Array>
    auto operator()(const Array& array) noexcept {
        const auto view = strided(array, count);
        if (array.first == nullptr && skips_null) {
            return decltype(view){};
        }
        any_wanted = true;
        return view;
    }
};

/// `build(view)` makes the C++ struct, with `view(array)` for each array of `out`.
template <class Sized, class Build>
auto outputs(const Sized* out, Build build) noexcept
    -> Result<std::invoke_result_t<Build, ArrayViewer&>> {
    FRUSTA_CHECK(check_sized(out));
    ArrayViewer view = {out->count};
    const auto views = build(view);
    // No array at all is most likely a failed allocation. Wanted, they are refused unless nothing
    // is due.
    view.skips_null = false;
    return view.any_wanted ? views : build(view);
}

} // namespace frusta::c_api
