#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const ScreenStore screen = projected(r.projector(), r.cloud().positions());
    std::vector<std::uint32_t> offsets(r.count);
    r.shared("to_pixels", [&] {
        return to_pixels(screen.x(), screen.y(), {800, 800}, {.offset = offsets}, r.options);
    });
    r.hash(offsets);

    std::vector<std::int32_t> x(r.count);
    r.hash(r.shared("snap",
                    [&] {
                        return snap(screen.x(), screen.y(), {8, 17}, {.x = x}, r.options);
                    }),
           x);
}

const Family family("pixels", calls);

} // namespace
} // namespace frusta::test
