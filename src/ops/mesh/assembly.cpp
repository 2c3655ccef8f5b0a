#include "ops/mesh/assembly.hpp"

#include "exec/input_checks.hpp"

#include <frusta/triangles.hpp>

#include <limits>
#include <numeric>

namespace frusta {
namespace detail {
namespace {

/// A widened index that restarts. No vertex has this number.
constexpr std::uint32_t restart_mark = UINT32_MAX;

/// Returns `use(first)`, with a pointer of the indices' own type.
template <class Use>
auto with_typed(const IndexArray& indices, Use use) {
    if (indices.width == 1) {
        return use(reinterpret_cast<const std::uint8_t*>(indices.first));
    }
    return indices.width == 2 ? use(reinterpret_cast<const std::uint16_t*>(indices.first))
                              : use(reinterpret_cast<const std::uint32_t*>(indices.first));
}

template <class Index>
bool is_restart(Index index) {
    return index == std::numeric_limits<Index>::max();
}

template <std::size_t corners>
Result<std::array<std::uint32_t, corners>> vertices_of(const Mesh& mesh, std::size_t source) {
    FRUSTA_CHECK(check_topology(mesh, corners));
    const Assembly assembly(mesh, corners);
    FRUSTA_CHECK(unless(source < assembly.size(), Error::index_out_of_range));
    std::array<std::uint32_t, corners> vertices = {};
    bool present = true;
    assembly.assemble({source, 1}, assembly.after_last_restart({0, assembly.place_of(source)}),
                      {0, 0, vertices.data(), &present});
    const auto base = base_vertex_of<std::int64_t>(mesh);
    const auto count = static_cast<std::int64_t>(mesh.positions.size());
    for (std::uint32_t& vertex : vertices) {
        const std::int64_t index = vertex;
        FRUSTA_CHECK(
            unless(present && base >= -index && base < count - index, Error::index_out_of_range));
        vertex = static_cast<std::uint32_t>(index + base);
    }
    return vertices;
}

} // namespace

Error check_topology(const Mesh& mesh, std::size_t corners) noexcept {
    const Topology foreign = corners == 3 ? Topology::loop : Topology::fan;
    FRUSTA_CHECK(check_enums(mesh.topology),
                 unless(mesh.topology != foreign, Error::unsupported_format));
    const std::size_t length = mesh.indexed ? mesh.indices.size() : mesh.positions.size();
    const std::size_t count = mesh.internal_count(corners);
    const bool whole = mesh.topology != Topology::list ||
                       (mesh.indexed && mesh.primitive_restart) || count * corners == length;
    FRUSTA_CHECK(check_numbered(mesh.positions.size()), check_numbered(count),
                 // With 32 bits, the count of their clipped pieces could wrap around.
                 unless(count <= SIZE_MAX / max_pieces_per_clamped_triangle, Error::size_overflow),
                 unless(whole, Error::incomplete_primitive));
    if (!mesh.indexed) {
        return Error::none;
    }
    const Strided<const std::byte>& bytes = mesh.indices.internal_bytes();
    return first_error(unless(bytes.wanted() || mesh.positions.size() == 0, Error::missing_indices),
                       check_input(bytes));
}

Assembly::Assembly(const Mesh& mesh, std::size_t corners) noexcept
    : indices_(mesh.indexed ? array_of(mesh.indices) : IndexArray{}),
      length_(mesh.indexed ? mesh.indices.size() : mesh.positions.size()), corners_each_(corners),
      size_(mesh.internal_count(corners)), topology_(mesh.topology),
      restarts_(mesh.indexed && mesh.primitive_restart) {}

std::size_t Assembly::after_last_restart(Range places) const noexcept {
    if (!restarts_) {
        return 0;
    }
    return with_typed(indices_, [&](const auto* indices) {
        for (std::size_t place = places.end(); place != places.first; --place) {
            if (is_restart(indices[place - 1])) {
                return place;
            }
        }
        return std::size_t{0};
    });
}

void Assembly::widen(Range places, std::uint32_t bias, std::uint32_t* out) const {
    if (indices_.first == nullptr) {
        std::iota(out, out + places.count, static_cast<std::uint32_t>(places.first) + bias);
        return;
    }
    with_typed(indices_, [&](const auto* indices) {
        const auto* first = indices + places.first;
        if (restarts_) {
            std::transform(first, first + places.count, out, [bias](auto index) {
                return is_restart(index) ? restart_mark : index + bias;
            });
        } else {
            std::transform(first, first + places.count, out,
                           [bias](auto index) { return index + bias; });
        }
    });
}

/// The widened indices that some primitives can reach, but for the first of a run.
struct Assembly::Window {
    Range primitives;
    Range places;
    std::uint32_t values[3 * most + 2];

    std::uint32_t operator[](std::size_t place) const { return values[place - places.first]; }
};

/// Where `run` goes on beyond the window, it is cut short there.
void Assembly::assemble_run(Range run, const Window& window, const Output& out) const {
    const std::size_t each = corners_each_;
    const Range primitives = window.primitives;
    const auto emit = [&](std::size_t primitive, std::uint32_t a, std::uint32_t b,
                          std::uint32_t last) {
        std::uint32_t* corners = out.corners + (primitive - primitives.first) * each;
        corners[0] = a;
        corners[1] = b;
        corners[each - 1] = last;
        out.present[primitive - primitives.first] = true;
    };
    const std::size_t from = std::max(run.first, window.places.first);
    const std::size_t end = std::min(run.end() - (each - 1), place_of(primitives.end()));

    if (topology_ == Topology::list) {
        const std::size_t first = run.first + round_up(from - run.first, each);
        for (std::size_t place = first, i = first / each; place < end; place += each, ++i) {
            emit(i, window[place], window[place + 1], window[place + each - 1]);
        }
        return;
    }
    std::uint32_t hub = 0;
    widen({run.first, 1}, out.bias, &hub);
    if (topology_ == Topology::fan) {
        for (std::size_t i = from; i < end; ++i) {
            emit(i, hub, window[i + 1], window[i + 2]);
        }
        return;
    }
    for (std::size_t i = from; i < end; ++i) {
        const std::size_t swapped = each == 3 ? (i - run.first) % 2 : 0;
        emit(i, window[i + swapped], window[i + 1 - swapped], window[i + each - 1]);
    }
    const std::size_t last = run.end() - 1;
    if (topology_ == Topology::loop && primitives.first <= last && last < primitives.end()) {
        emit(last, window[last], hub, hub);
    }
}

std::size_t Assembly::assemble(Range primitives, std::size_t run_start,
                               const Output& out) const noexcept {
    const std::size_t first = place_of(primitives.first);
    const std::size_t next = place_of(primitives.end());
    if (is_plain_list()) {
        widen({first, next - first}, out.bias, out.corners);
        return 0;
    }
    Window window;
    window.primitives = primitives;
    window.places = {first, std::min(next + 2, length_) - first};
    widen(window.places, out.bias, window.values);
    if (!restarts_) {
        assemble_run({0, window.places.end()}, window, out);
        return 0;
    }

    std::fill_n(out.corners, primitives.count * corners_each_, out.filler);
    std::fill_n(out.present, primitives.count, false);
    std::size_t next_run_start = run_start;
    for (std::size_t place = first; place <= window.places.end(); ++place) {
        if (place != window.places.end() && window[place] != restart_mark) {
            continue;
        }
        if (place - run_start >= corners_each_) {
            assemble_run({run_start, place - run_start}, window, out);
        }
        run_start = place + 1;
        next_run_start = place < next ? run_start : next_run_start;
    }
    return next_run_start;
}

std::size_t RunStarts::of(std::size_t primitive) const noexcept {
    if (!assembly_.restarts()) {
        return 0;
    }
    const std::uint64_t last = last_;
    const std::size_t last_place = assembly_.place_of(static_cast<std::uint32_t>(last >> 32));
    const std::size_t last_start = last_place - static_cast<std::uint32_t>(last);
    const std::size_t place = assembly_.place_of(primitive);
    if (place < last_place) {
        return place >= last_start ? last_start : assembly_.after_last_restart({0, place});
    }
    const std::size_t start =
        std::max(last_start, assembly_.after_last_restart({last_place, place - last_place}));
    if (const std::uint64_t before = place - start; before <= UINT32_MAX) {
        last_ = std::uint64_t{primitive} << 32 | before;
    }
    return start;
}

} // namespace detail

Result<std::array<std::uint32_t, 3>> Mesh::triangle_vertices(std::size_t source) const noexcept {
    return detail::vertices_of<3>(*this, source);
}

Result<std::array<std::uint32_t, 2>> Mesh::line_vertices(std::size_t source) const noexcept {
    return detail::vertices_of<2>(*this, source);
}

} // namespace frusta
