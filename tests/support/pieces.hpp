// Results that are delivered in pieces.
#pragma once

#include <doctest/doctest.h>

#include <vector>

namespace frusta::test {

/// What `call(out, receiver)` delivers through `room` elements. It must also stop when told to.
template <class T, class Call>
std::vector<T> joined_pieces(std::size_t room, Call call) {
    std::vector<T> out(room);
    std::vector<T> joined;
    std::size_t first_size = 0;
    const auto join = [&](std::size_t count) {
        first_size = joined.empty() ? count : first_size;
        joined.insert(joined.end(), out.data(), out.data() + count);
    };
    const std::size_t total = call(out, join).value();
    CHECK(total == joined.size());

    std::size_t calls = 0;
    const auto stop = [&](std::size_t) { return ++calls == 0; };
    CHECK(call(out, stop).value() == first_size);
    CHECK(calls == (joined.empty() ? 0 : 1));
    return joined;
}

} // namespace frusta::test
