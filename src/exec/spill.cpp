#include "exec/spill.hpp"

#include <cstring>

namespace frusta::detail {
namespace {

/// Chooses steps that fill most of their space. One that overflows is wasted.
class Pace {
public:
    std::size_t step_for(std::size_t space) const {
        const std::uint64_t likely =
            std::uint64_t{std::min(space, longest)} * eighths_ / 8 * tried_ / (found_ + 1);
        // A long stretch of nothing may end at any time, so only a small share of it is risked.
        const std::size_t bold = std::min({4 * tried_, 4096 + since_overflow_ / 8, longest});
        const auto hopeful = static_cast<std::size_t>(std::min<std::uint64_t>(likely, bold));
        return std::max(space, hopeful) / cache_line * cache_line;
    }

    void note(std::size_t tried, std::size_t found) {
        tried_ = std::min(tried, longest);
        found_ = found;
        since_overflow_ += tried;
    }

    void note_overflow() {
        tried_ = since_overflow_ = 0;
        eighths_ = std::max<std::size_t>(eighths_, 5) - 2;
    }

private:
    static constexpr std::size_t longest = 1 << 20;

    std::size_t tried_ = 0;
    std::size_t found_ = 0;
    std::size_t since_overflow_ = 0;
    std::size_t eighths_ = 7; ///< Of the space, that a step aims to fill.
};

} // namespace

void Spill::copy(std::size_t first, Range place) const {
    for (const auto [spilled, out, stride, bytes] : std::span(arrays_, count_)) {
        const std::byte* from = spilled + first * bytes;
        std::byte* to = out + place.first * stride;
        if (stride == bytes) {
            std::memcpy(to, from, place.count * bytes);
            continue;
        }
        for (std::size_t i = 0; i < place.count; ++i, from += bytes, to += stride) {
            bytes == 4 ? std::memcpy(to, from, 4) : std::memcpy(to, from, 8);
        }
    }
}

void Spill::pour(Range inputs, Outlet& outlet, Write write, Write spill) const noexcept {
    Pace pace;
    // Kernels write to strided arrays faster than they are copied to.
    const std::size_t least_direct = contiguous_ ? size_ : std::min<std::size_t>(size_, 192);
    while (inputs.count != 0 && outlet.make_room(1)) {
        const bool direct = outlet.rest().count >= std::min(least_direct, inputs.count);
        const Range place = direct ? outlet.rest() : Range{0, size_};
        const std::size_t tried = inputs.count <= place.count
                                      ? inputs.count
                                      : std::min(inputs.count, pace.step_for(place.count));
        const std::size_t found = (direct ? write : spill)({inputs.first, tried}, place);
        if (found >= place.count && tried > place.count) { // Some may have been left out.
            pace.note_overflow();
            continue;
        }
        pace.note(tried, found);
        inputs.take(tried);
        if (direct) {
            outlet.take(found);
        } else {
            outlet.fill(found, [&](std::size_t first, Range part) { copy(first, part); });
        }
    }
}

} // namespace frusta::detail
