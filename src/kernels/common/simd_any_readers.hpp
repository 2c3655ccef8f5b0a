// Readers for Vertices in any layout: one for each kind of format.
//
// Those for other formats than floats ask about the layout again for every batch. Nothing is read
// past the last of a run's `count` vertices.
#pragma once

#include "kernels/common/simd_readers.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// Where each lane's vertex lies, for the loads that take them one by one.
class LanePlaces {
public:
    template <class Batch>
    FRUSTA_INLINE LanePlaces(const Vertices& in, Batch batch) {
        const IndexArray& indices = in.indices;
        if (indices.first == nullptr) {
            skipped_ = batch.first * in.stride;
            fill([&](std::size_t lane) { return batch.element(lane) - batch.first; });
        } else if (indices.width == 2) {
            fill([&](std::size_t lane) {
                return index_at<std::uint16_t>(indices.first, batch.element(lane));
            });
        } else if (indices.width == 1) {
            fill([&](std::size_t lane) {
                return index_at<std::uint8_t>(indices.first, batch.element(lane));
            });
        } else if constexpr (Batch::whole) {
            numbers_ = reinterpret_cast<const std::uint32_t*>(indices.first) + batch.first;
        } else {
            fill([&](std::size_t lane) {
                return index_at<std::uint32_t>(indices.first, batch.element(lane));
            });
        }
    }

    /// A function from a lane to the address of its element.
    FRUSTA_INLINE auto in(const std::byte* first, std::size_t stride) const {
        return [start = first + skipped_, stride, numbers = numbers_](std::size_t lane) {
            return start + numbers[lane] * stride;
        };
    }

private:
    template <class NumberOf>
    FRUSTA_INLINE void fill(NumberOf number_of) {
        for (std::size_t lane = 0; lane < width; ++lane) {
            own_[lane] = static_cast<std::uint32_t>(number_of(lane));
        }
    }

    std::uint32_t own_[width];
    const std::uint32_t* numbers_ = own_;
    std::size_t skipped_ = 0;
};

/// What the three readers share.
class VerticesReader {
protected:
    FRUSTA_INLINE explicit VerticesReader(const Vertices& in) : in_(in) {}

    /// Where the batch starts. This may also ask for a later batch's lines.
    FRUSTA_INLINE const std::byte* start_of(std::size_t first, std::size_t stride,
                                            std::size_t axis = 0) const {
        const std::byte* start = in_.components[axis] + first * stride;
        if (in_.prefetched) {
            prefetch_rows(start, stride, stride < 32 ? 2 * vertices_ahead : vertices_ahead / 2);
        }
        return start;
    }

    FRUSTA_INLINE bool is_run_of(Layout layout) const {
        return in_.layout == layout && in_.indices.first == nullptr;
    }

    Vertices in_; // NOLINT(readability-identifier-naming): protected, and named as if private
};

/// Floats that must be taken one by one: a subset, or a few.
class ScatteredReader : public VerticesReader {
public:
    FRUSTA_INLINE ScatteredReader(const Vertices& in, std::size_t /*count*/) : VerticesReader(in) {}

    template <class Batch>
    FRUSTA_INLINE Quad read(Batch batch) const {
        LanePlaces places(in_, batch);
        if (in_.layout == Layout::interleaved) {
            return Isa::load_rows<12>(places.in(in_.components[0], in_.stride));
        }
        if (in_.stride != sizeof(float)) { // One array stands for all three axes.
            Floats values = Isa::gather(places.in(in_.components[0], in_.stride));
            return {values, values, values, values};
        }
        const auto gather = [&](std::size_t axis) {
            return Isa::gather(places.in(in_.components[axis], sizeof(float)));
        };
        return {gather(0), gather(1), gather(2), Floats(1.0f)};
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }
};

/// Half floats and small integers.
class QuantizedReader : public VerticesReader {
public:
    FRUSTA_INLINE QuantizedReader(const Vertices& in, std::size_t count)
        : VerticesReader(in), map_(in.decoding->quantized),
          size_(3 * static_cast<std::size_t>(in.components[1] - in.components[0])),
          run_(in.indices.first == nullptr ? count : 0), slack_(slack_for(in.stride)) {}

    template <class Batch>
    FRUSTA_INLINE Quad read(Batch batch) const {
        Quad p = decode(words(batch));
        // Never fused, so that a vertex decodes to the same floats under either arithmetic.
        const auto mapped = [&](Floats value, std::size_t axis) {
            return value * Floats(map_.scale[axis]) + Floats(map_.offset[axis]);
        };
        return {mapped(p.x, 0), mapped(p.y, 1), mapped(p.z, 2), p.w};
    }

    template <class Batch, class Projecting>
    FRUSTA_INLINE Quad clip(Batch batch, const Projecting& projecting) const {
        return projecting.to_clip(read(batch));
    }

private:
    struct Words {
        Ints first, second;
    };

    /// How many vertices must follow a batch for its loads to stay within the run.
    FRUSTA_INLINE static std::size_t slack_for(std::size_t stride) {
        return stride == 4 || stride == 8 || stride >= 16 ? 1 : (stride >= 6 ? 3 : 5);
    }

    template <class Batch>
    FRUSTA_INLINE Words words(Batch batch) const {
        const auto two = [](const Quad& rows) { return Words{as_ints(rows.x), as_ints(rows.y)}; };
        if (Batch::whole && batch.first + width + slack_ <= run_) {
            // glTF pads positions to a multiple of 4 bytes.
            if (in_.stride == 8) {
                return two(Isa::load_pairs(start_of(batch.first, 8)));
            }
            if (in_.stride == 6) {
                return two(Isa::load_short_triples(start_of(batch.first, 6)));
            }
            if (in_.stride == 4) {
                Ints word(0);
                std::memcpy(&word.data, start_of(batch.first, 4), sizeof word);
                return {word, word};
            }
            const std::byte* start = start_of(batch.first, in_.stride);
            return two(
                Isa::load_rows<16>([&](std::size_t lane) { return start + lane * in_.stride; }));
        }
        LanePlaces places(in_, batch);
        const auto address_of = places.in(in_.components[0], in_.stride);
        return two(size_ == 6 ? Isa::load_rows<6>(address_of) : Isa::load_rows<3>(address_of));
    }

    template <int bits, bool is_signed>
    FRUSTA_INLINE static Ints component(const Words& words, int axis) {
        const int shift = axis * bits % 32;
        Ints word = axis * bits < 32 ? words.first : words.second;
        return is_signed ? (word << (32 - bits - shift)) >> (32 - bits)
                         : (word >> shift) & Ints((1 << bits) - 1);
    }

    template <int bits, bool is_signed>
    FRUSTA_INLINE static Quad integers(const Words& words, bool normalized) {
        const auto axis = [&](int i) {
            return xsimd::to_float(component<bits, is_signed>(words, i));
        };
        Quad p = {axis(0), axis(1), axis(2), Floats(1.0f)};
        if (!normalized) {
            return p;
        }
        // The reciprocal in two parts. For every value this rounds as the slower division does.
        constexpr int power = 1 << (is_signed ? bits - 1 : bits);
        constexpr float high = 1.0f / power;
        constexpr auto low = static_cast<float>(1.0 / (power - 1) - high);
        const auto divided = [&](Floats value) {
            // The first product is exact, so fusing changes nothing.
            Floats quotient = Fused::mul_add(value, Floats(high), value * Floats(low));
            return is_signed ? xsimd::max(quotient, Floats(-1.0f)) : quotient;
        };
        return {divided(p.x), divided(p.y), divided(p.z), p.w};
    }

    FRUSTA_INLINE Quad decode(const Words& words) const {
        const Format format = in_.format;
        if (format == Format::int16 || format == Format::snorm16) {
            return integers<16, true>(words, format == Format::snorm16);
        }
        if (format == Format::uint16 || format == Format::unorm16) {
            return integers<16, false>(words, format == Format::unorm16);
        }
        if (format == Format::float16) {
            const auto axis = [&](int i) {
                return Isa::from_halves(component<16, false>(words, i));
            };
            return {axis(0), axis(1), axis(2), Floats(1.0f)};
        }
        return format == Format::int8 || format == Format::snorm8
                   ? integers<8, true>(words, format == Format::snorm8)
                   : integers<8, false>(words, format == Format::unorm8);
    }

    Dequantization map_;
    std::size_t size_;
    std::size_t run_; // 0 for a subset.
    std::size_t slack_;
};

/// `p` times one row of a column-major matrix, narrowed.
FRUSTA_INLINE Floats times_row(const double* row, const Four<Doubles>& p) {
    return (p.x * row[0] + p.y * row[4] + p.z * row[8] + Doubles::spread(row[12])).narrow();
}

/// Doubles and survey integers.
class DoubleReader : public VerticesReader {
public:
    FRUSTA_INLINE DoubleReader(const Vertices& in, std::size_t /*count*/) : VerticesReader(in) {}

    template <class Batch>
    FRUSTA_INLINE Four<Doubles> read(Batch batch) const {
        if (in_.format == Format::survey32) {
            return survey(batch);
        }
        if (is_run_of(Layout::planar)) {
            const auto array = [&](std::size_t axis) {
                start_of(batch.first, sizeof(double), axis);
                return Doubles::load(batch, reinterpret_cast<const double*>(in_.components[axis]));
            };
            return {array(0), array(1), array(2), {}};
        }
        if (Batch::whole && is_run_of(Layout::interleaved)) {
            if (in_.stride == 24) {
                const std::byte* start = start_of(batch.first, 24);
                return joined(Isa::load_packed_doubles(start),
                              Isa::load_packed_doubles(start + 12 * width));
            }
            const std::byte* start = start_of(batch.first, in_.stride);
            return rows([&](std::size_t lane) { return start + lane * in_.stride; });
        }
        LanePlaces places(in_, batch);
        if (in_.layout == Layout::interleaved) {
            return rows(places.in(in_.components[0], in_.stride));
        }
        const auto gather = [&](std::size_t axis) {
            const auto address_of = places.in(in_.components[axis], sizeof(double));
            const auto half = [&](std::size_t first) {
                const auto every_other = [&](std::size_t i) {
                    return Isa::join([&](std::size_t k) {
                        return Isa::load_row<8>(address_of(first + 2 * k + i));
                    });
                };
                return Isa::zip_doubles<0>(every_other(0), every_other(1));
            };
            return Doubles{half(0), half(width / 2)};
        };
        return {gather(0), gather(1), gather(2), {}};
    }

private:
    using Halves = Four<Isa::DoubleHalf>;

    FRUSTA_INLINE static Four<Doubles> joined(const Halves& low, const Halves& high) {
        return {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}, {}};
    }

    template <class AddressOf>
    FRUSTA_INLINE static Four<Doubles> rows(AddressOf address_of) {
        return joined(
            Isa::load_double_rows(address_of),
            Isa::load_double_rows([&](std::size_t lane) { return address_of(width / 2 + lane); }));
    }

    template <class Batch>
    FRUSTA_INLINE Four<Doubles> survey(Batch batch) const {
        Quad words;
        if (Batch::whole && in_.indices.first == nullptr) {
            words = InterleavedReader<any_stride>(
                        Interleaved{start_of(batch.first, in_.stride), in_.stride})
                        .read(Whole{0});
        } else {
            words = Isa::load_rows<12>(LanePlaces(in_, batch).in(in_.components[0], in_.stride));
        }
        const SurveyScale& map = in_.decoding->survey;
        const auto mapped = [&](Floats word, std::size_t axis) {
            return Doubles::widen(as_ints(word)) * map.scale[axis] +
                   Doubles::spread(map.offset[axis]);
        };
        return {mapped(words.x, 0), mapped(words.y, 1), mapped(words.z, 2), {}};
    }
};

} // namespace frusta::detail::FRUSTA_ISA
