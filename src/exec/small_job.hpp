// The short way through the calls that give one result for each vertex.
//
// A job that fits the first-level cache has no use for threads, streaming, prefetching or
// alignment, and goes straight to its kernel. What passes the tests here would pass every check.
#pragma once

#include "exec/load_stage.hpp"
#include "exec/output_layout.hpp"

namespace frusta::detail {

FRUSTA_ALWAYS_INLINE bool is_small(const Options& options, std::size_t count) {
    return FRUSTA_LIKELY(count - 1 < OutputLayout::long_run - 1) &&
           FRUSTA_LIKELY(options.streaming != Streaming::always);
}

/// Checks an output, which may be skipped, and describes it.
template <class T>
FRUSTA_ALWAYS_INLINE bool take_output(const Strided<T>& view, std::size_t count, AnyOutput& out) {
    out = output_of(view);
    // A view with a fault has no data.
    return (FRUSTA_LIKELY(out.first != nullptr) && FRUSTA_LIKELY(view.size() == count) &&
            FRUSTA_LIKELY(out.stride - sizeof(T) < plain_stride_limit)) ||
           !view.wanted();
}

/// The same for one that is usually skipped.
template <class T>
FRUSTA_ALWAYS_INLINE bool take_rare_output(const Strided<T>& view, std::size_t count,
                                           AnyOutput& out) {
    out = {};
    return FRUSTA_LIKELY(!view.wanted()) || take_output(view, count, out);
}

/// Whether a job of `count` vertices is small, and its `views` are sound. If so, sets `out`.
/// The views are Points, ClipPoints or ScreenPoints.
template <class Views>
FRUSTA_ALWAYS_INLINE bool is_small_job(const Options& options, std::size_t count,
                                       const Views& views, AnyOutputs& out) {
    if (!is_small(options, count) || !take_output(views.x, count, out.floats[0]) ||
        !take_output(views.y, count, out.floats[1])) {
        return false;
    }
    bool sound = false;
    if constexpr (std::is_same_v<Views, ScreenPoints>) {
        sound = take_output(views.depth, count, out.floats[2]) &&
                take_rare_output(views.inv_w, count, out.floats[3]) &&
                take_rare_output(views.flags, count, out.flags);
    } else {
        out.floats[3] = out.flags = {};
        sound = take_output(views.z, count, out.floats[2]);
        if constexpr (std::is_same_v<Views, ClipPoints>) {
            sound = sound && take_output(views.w, count, out.floats[3]);
        }
    }
    if (FRUSTA_LIKELY(sound)) {
        find_form(out);
    }
    return sound;
}

} // namespace frusta::detail
