// What most kernels start from.
#pragma once

#include "kernels.hpp"

#include <frusta/screen_store.hpp>

namespace bench {

inline constexpr std::size_t point_bytes = 3 * sizeof(float);
inline constexpr std::size_t index_bytes = sizeof(std::uint32_t);

/// The points, and room for any output. A Workload's copy keeps the memory alive.
struct Stage {
    explicit Stage(const Input& input) : Stage(input, input.points->size()) {}
    Stage(const Input& input, std::size_t outputs)
        : points(input.points), count(outputs), in(*points),
          projector(make_projector(input.options)),
          screen(std::make_shared<frusta::ScreenStore>(frusta::ScreenStore::create(count).value())),
          out{screen->x(), screen->y(), screen->depth()}, words(count, Use::output) {}

    frusta::Points xyz() const { return {out.x, out.y, out.depth}; }
    std::span<std::uint32_t> list() const { return words; }

    template <class Call>
    Workload run(std::size_t bytes_each, const Call& call, std::size_t other_bytes = 0) const {
        return {[stage = *this, call] { call(stage).value(); }, count,
                count * bytes_each + other_bytes};
    }

    /// `owner` holds the memory of `in` or `out`.
    template <class Owner>
    Workload project(std::size_t bytes_each, const Owner& owner) const {
        return run(bytes_each, [owner](const Stage& s) {
            static_cast<void>(owner);
            return s.projector.project(s.in, s.out);
        });
    }

    std::shared_ptr<frusta::VertexStore> points;
    std::size_t count;
    frusta::Positions in;
    frusta::Projector projector;
    std::shared_ptr<frusta::ScreenStore> screen;
    frusta::ScreenPoints out;
    Buffer<std::uint32_t> words;
};

} // namespace bench
