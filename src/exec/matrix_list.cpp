#include "exec/matrix_list.hpp"

namespace frusta::detail {

Matrices MatrixList::gather(Range range, GatheredMatrices& room) const noexcept {
    constexpr std::size_t three_rows = 12 * sizeof(float);
    constexpr std::size_t four_rows = sizeof(room.bytes[0]);
    const MatrixList list = *this; // Which the copies of bytes cannot alias.
    for (std::size_t i = 0; i < range.count; ++i) {
        const std::byte* matrix =
            list.all_.first + list.place_of(range.first + i) * list.all_.stride;
        std::memcpy(room.bytes[i], matrix, three_rows);
        if (list.all_.rows == 4) {
            std::memcpy(room.bytes[i] + three_rows, matrix + three_rows, four_rows - three_rows);
        }
    }
    return {room.bytes[0], four_rows, all_.rows, all_.row_major};
}

} // namespace frusta::detail
