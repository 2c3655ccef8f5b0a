// Compaction for the 128-bit sets that can shuffle bytes by a register of byte numbers.
#pragma once

#include <cstdint>

namespace frusta::detail::FRUSTA_ISA {

/// For each set of chosen lanes, the numbers of their bytes in order.
struct Orders {
    std::uint8_t of[16][16];
};

consteval Orders find_orders() {
    Orders orders = {};
    for (int chosen = 0; chosen < 16; ++chosen) {
        int count = 0;
        for (std::uint8_t byte = 0; byte < 16; ++byte) {
            if ((chosen >> (byte / 4) & 1) != 0) {
                orders.of[chosen][count++] = byte;
            }
        }
    }
    return orders;
}

inline constexpr Orders orders = find_orders();

} // namespace frusta::detail::FRUSTA_ISA
