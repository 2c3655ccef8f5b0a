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

Error read_model(const ModelMatrices& models, std::size_t index, Mat4& out) noexcept {
    const MatrixBuffer& buffer = models.internal_buffer();
    const Subset& subset = models.internal_subset();
    FRUSTA_CHECK(check_input(buffer.first_floats, 4 * buffer.rows * sizeof(float)),
                 unless(!subset.is_nested, Error::unsupported_format),
                 check_input(subset.indices.internal_bytes()),
                 unless(index < models.size(), Error::index_out_of_range));
    const std::size_t place = reference::index_at(array_of(subset), index);
    FRUSTA_CHECK(unless(place < buffer.first_floats.size(), Error::index_out_of_range));
    out = reference::model_at(array_of(models), place);
    return Error::none;
}

} // namespace frusta::detail
