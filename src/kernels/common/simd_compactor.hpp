// Stream compaction: keeping some lanes of each batch, with no gaps between them.
#pragma once

#include "kernels/common/simd.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Appends the chosen lanes of each batch to one or more arrays. What does not fit is only counted.
class Compactor {
public:
    explicit Compactor(std::size_t room) : room_(room) {}

    /// Calls `fill(append)`, which calls `append(array, values)` for each array.
    template <class Fill>
    FRUSTA_INLINE void add(unsigned chosen, Fill fill) {
        Isa::Selection selection(chosen);
        const std::size_t count = Isa::count_bits(chosen);
        if (kept_ + width <= room_) [[likely]] {
            fill([&](float* array, Floats values) {
                selection.compress(values).store_unaligned(array + kept_);
            });
        } else if (count != 0 && kept_ < room_) {
            const std::size_t fitting = count < room_ - kept_ ? count : room_ - kept_;
            fill([&](float* array, Floats values) {
                store_first(array + kept_, selection.compress(values), fitting);
            });
        }
        kept_ += count;
    }

    template <class Batch>
    FRUSTA_INLINE void add_numbers(Batch batch, unsigned chosen, const KeptList& list) {
        add(chosen, [&](auto append) {
            if (list.numbers != nullptr) {
                append(reinterpret_cast<float*>(list.numbers), numbers_of(batch, list.first));
            }
        });
    }

    std::size_t kept() const { return kept_; }

private:
    std::size_t room_;
    std::size_t kept_ = 0;
};

} // namespace frusta::detail::FRUSTA_ISA
