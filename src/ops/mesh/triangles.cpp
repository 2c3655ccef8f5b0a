#include <frusta/triangles.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "kernels/mesh/area.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;
using reference::doubled_area;

constexpr std::size_t piece_size = ProjectedMesh::piece_size;

/// Signs here are those of the area in window coordinates.
class Triangles {
public:
    /// Checks the arguments and returns `use(triangles)`.
    template <class Use>
    static Result<std::size_t> with(const Projector& projector, const Mesh& mesh,
                                    std::span<float> scratch, const TriangleOptions& options,
                                    Use use) {
        const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
        FRUSTA_CHECK(sides, check_enums(options.cull), check_enums(options.front));
        FRUSTA_CHECK(check_mesh(projector, mesh, scratch, 3));
        return use(Triangles(projector, mesh, scratch, options, *sides));
    }

    std::size_t size() const { return mesh_.size(); }

    /// Writes the numbers of the kept triangles of `range`, as far as `numbers` has room.
    std::size_t cull(Range range, std::span<std::uint32_t> numbers = {}) const {
        std::size_t kept = 0;
        for_each_piece(range, piece_size, [&](Range piece) {
            if (kept + piece.count <= numbers.size()) {
                kept += keep(piece, &numbers[kept]);
                return;
            }
            std::uint32_t spare[piece_size];
            const std::size_t count = keep(piece, spare);
            if (kept < numbers.size()) {
                std::copy_n(spare, count, &numbers[kept]);
            }
            kept += count;
        });
        return kept;
    }

    /// Without `out`, only counts the pieces.
    std::size_t clip(Range range, ScreenTriangle* out = nullptr) const {
        std::size_t count = 0;
        for_each_piece(range, piece_size, [&](Range piece) {
            std::uint32_t numbers[piece_size];
            for (const std::uint32_t triangle : std::span(numbers, keep(piece, numbers))) {
                ScreenTriangle* const next = out != nullptr ? out + count : nullptr;
                count += mesh_.needs_clipper(triangle) ? write_pieces(triangle, next)
                                                       : write_whole(triangle, next);
            }
        });
        return count;
    }

private:
    Triangles(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
              const TriangleOptions& options, SideLimits sides)
        : mesh_(projector, mesh, scratch, 3, sides), sides_(sides), cull_(options.cull),
          counter_clockwise_sign_(projector.conventions().window_y == YDirection::up ? 1 : -1),
          front_sign_(options.front == Winding::counter_clockwise ? counter_clockwise_sign_
                                                                  : -counter_clockwise_sign_) {}

    template <class Number>
    static int sign_of(Number value) {
        return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
    }

    bool keeps(int sign) const {
        return sign != 0 && (cull_ == Cull::none || (sign == front_sign_) == (cull_ == Cull::back));
    }

    std::array<SourceVertex, 3> source_of(std::uint32_t triangle) const {
        return {mesh_.source_vertex(triangle, 0), mesh_.source_vertex(triangle, 1),
                mesh_.source_vertex(triangle, 2)};
    }

    /// 0 for a triangle that cannot be seen.
    int area_sign(const std::array<SourceVertex, 3>& source) const {
        const double turn = orientation(source[0].clip, source[1].clip, source[2].clip);
        return is_beyond_one_plane(source) ? 0 : counter_clockwise_sign_ * sign_of(turn);
    }

    int area_sign(std::uint32_t triangle) const {
        const auto corner = [&](std::size_t which) { return mesh_.corner(triangle, which); };
        return sign_of(doubled_area(corner(0), corner(1), corner(2)));
    }

    std::size_t keep(Range piece, std::uint32_t* numbers) const {
        const KeptPrimitives kept = mesh_.keep(piece, numbers, keeps(1), keeps(-1));
        if (!kept.any_needs_clipper) {
            return kept.count;
        }
        const auto is_hidden = [&](std::uint32_t triangle) {
            return mesh_.needs_clipper(triangle) && !keeps(area_sign(source_of(triangle)));
        };
        return static_cast<std::size_t>(std::remove_if(numbers, numbers + kept.count, is_hidden) -
                                        numbers);
    }

    std::size_t write_whole(std::uint32_t triangle, ScreenTriangle* out) const {
        if (out != nullptr) {
            const auto vertex = [&](std::size_t i) { return mesh_.screen_vertex(triangle, i); };
            const bool front =
                cull_ == Cull::none ? area_sign(triangle) == front_sign_ : cull_ == Cull::back;
            *out = {{vertex(0), vertex(1), vertex(2)}, triangle, front};
        }
        return 1;
    }

    std::size_t write_pieces(std::uint32_t triangle, ScreenTriangle* out) const {
        const std::array<SourceVertex, 3> source = source_of(triangle);
        const int sign = area_sign(source);
        const Outline outline = detail::clip(source, mesh_.projection(), sides_);
        const ScreenVertex* corners = outline.corners;
        std::size_t count = 0;
        for (std::size_t i = 2; i < outline.count; ++i) {
            // Rounding can flatten or flip a sliver. Its neighbours cover what it would have.
            if (sign_of(doubled_area(corners[0], corners[i - 1], corners[i])) != sign) {
                continue;
            }
            if (out != nullptr) {
                out[count] = {
                    {corners[0], corners[i - 1], corners[i]}, triangle, sign == front_sign_};
            }
            ++count;
        }
        return count;
    }

    ProjectedMesh mesh_;
    SideLimits sides_;
    Cull cull_;
    int counter_clockwise_sign_;
    int front_sign_;
};

class TriangleCulling final : public Compaction {
public:
    TriangleCulling(const Projector& projector, const Triangles& triangles,
                    std::span<std::uint32_t> kept)
        : Compaction(projector.options().parallel,
                     {triangles.size(), ProjectedMesh::work_per_primitive}),
          triangles_(triangles), kept_(kept) {}

private:
    std::size_t count(Range inputs) const override { return triangles_.cull(inputs); }
    std::size_t write(Range inputs, Range place) const override {
        return triangles_.cull(inputs, kept_.subspan(place.first, place.count));
    }

    const Triangles& triangles_;
    std::span<std::uint32_t> kept_;
};

class TriangleClipping final : public Compaction {
public:
    TriangleClipping(const Projector& projector, const Triangles& triangles,
                     std::span<ScreenTriangle> out)
        : Compaction(
              projector.options().parallel,
              {triangles.size(), ProjectedMesh::work_per_primitive, max_pieces_per_triangle}),
          triangles_(triangles), out_(out) {}

private:
    std::size_t count(Range inputs) const override { return triangles_.clip(inputs); }
    std::size_t write(Range inputs, Range place) const override {
        return triangles_.clip(inputs, out_.data() + place.first);
    }

    const Triangles& triangles_;
    std::span<ScreenTriangle> out_;
};

} // namespace

Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<std::uint32_t> kept,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleCulling(projector, triangles, kept).write_all(kept.size());
    });
}

Result<std::size_t> cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<std::uint32_t> kept,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleCulling(projector, triangles, kept).write_in_pieces(kept.size(), receiver);
    });
}

Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch,
                                         const TriangleOptions& options) noexcept {
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleCulling(projector, triangles, {}).count_all();
    });
}

Result<std::size_t> clip_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<ScreenTriangle> out,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleClipping(projector, triangles, out).write_all(out.size());
    });
}

Result<std::size_t> clip_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<ScreenTriangle> out,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleClipping(projector, triangles, out).write_in_pieces(out.size(), receiver);
    });
}

Result<std::size_t> count_clipped_triangles(const Projector& projector, const Mesh& mesh,
                                            std::span<float> scratch,
                                            const TriangleOptions& options) noexcept {
    return Triangles::with(projector, mesh, scratch, options, [&](const Triangles& triangles) {
        return TriangleClipping(projector, triangles, {}).count_all();
    });
}

} // namespace frusta
