#include <frusta/triangles.hpp>

#include "exec/turns.hpp"
#include "ops/mesh/mesh_triangles.hpp"

namespace frusta {
namespace {

using namespace detail;

class TriangleCulling final : public Listing {
public:
    TriangleCulling(const MeshTriangles& triangles, std::span<std::uint32_t> kept)
        : Listing(triangles.mesh().parallel(),
                  {triangles.mesh().size(), ProjectedMesh::work_per_primitive}, kept),
          triangles_(triangles) {}

private:
    std::size_t list(Range inputs, std::span<std::uint32_t> out) const override {
        std::uint32_t* const numbers = out.empty() ? nullptr : out.data();
        const std::size_t room = out.empty() ? SIZE_MAX : out.size();
        std::size_t kept = 0;
        triangles_.mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                std::uint32_t* const next = numbers != nullptr ? numbers + kept : nullptr;
                const UncutRun run =
                    triangles_.keep_uncut(patch, first, {next, room - kept, patch.first});
                kept += run.kept;
                return run.end;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                if (triangles_.may_be_seen(patch, triangle)) {
                    reference::append({numbers, room, patch.first}, kept, triangle);
                }
            },
            inputs.count);
        return kept;
    }

    const MeshTriangles& triangles_;
};

/// What the culling kernel found while a chunk was counted, so that writing the chunk need not run
/// it again. It holds the first runs, as many as fit.
class RunMemo {
public:
    void record(UncutRun run, const std::uint32_t* kept) {
        full_ = full_ || runs_recorded_ == most_runs || numbers_recorded_ + run.kept > most_numbers;
        if (!full_) {
            runs_[runs_recorded_++] = {static_cast<std::uint16_t>(run.end),
                                       static_cast<std::uint16_t>(run.kept)};
            std::transform(kept, kept + run.kept, numbers_ + numbers_recorded_,
                           [](std::uint32_t number) { return static_cast<std::uint8_t>(number); });
            numbers_recorded_ += run.kept;
        }
    }

    bool has_next() const { return runs_replayed_ != runs_recorded_; }

    UncutRun replay(std::uint32_t* kept) {
        const auto [end, count] = runs_[runs_replayed_++];
        std::copy_n(numbers_ + numbers_replayed_, count, kept);
        numbers_replayed_ += count;
        return {end, count};
    }

private:
    static_assert(MeshPatch::most <= 256, "A number within a patch fits in a byte");
    static constexpr std::size_t most_runs = 192;
    static constexpr std::size_t most_numbers = 5120;

    std::array<std::uint16_t, 2> runs_[most_runs];
    std::uint8_t numbers_[most_numbers];
    std::size_t runs_recorded_ = 0;
    std::size_t numbers_recorded_ = 0;
    std::size_t runs_replayed_ = 0;
    std::size_t numbers_replayed_ = 0;
    bool full_ = false;
};

class TriangleClipping final : public PieceCompaction {
public:
    TriangleClipping(const MeshTriangles& triangles, std::span<ScreenTriangle> out)
        : PieceCompaction(triangles), out_(out) {}

private:
    std::size_t write(Range inputs, Range place) const override {
        return write_from(place.first, inputs,
                          [&](const MeshPatch& patch, std::size_t first, std::uint32_t* kept) {
                              return list_uncut(patch, first, kept);
                          });
    }

    void write_in_turn(Range inputs, Range /*spare*/, const Turn& turn) const override {
        RunMemo memo;
        const std::size_t pieces = count_into(memo, inputs);
        const std::size_t at = turn.wait();
        turn.pass(pieces);
        if (pieces != 0) {
            write_from(
                at, inputs, [&](const MeshPatch& patch, std::size_t first, std::uint32_t* kept) {
                    return memo.has_next() ? memo.replay(kept) : list_uncut(patch, first, kept);
                });
        }
    }

    UncutRun list_uncut(const MeshPatch& patch, std::size_t first, std::uint32_t* kept) const {
        return triangles().keep_uncut(patch, first, {kept, MeshPatch::padded, 0});
    }

    // These two stay apart, so that only one of their walks is on the stack at a time.

    [[gnu::noinline]] std::size_t count_into(RunMemo& memo, Range inputs) const {
        std::size_t pieces = 0;
        triangles().mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                std::uint32_t kept[MeshPatch::padded];
                const UncutRun run = list_uncut(patch, first, kept);
                memo.record(run, kept);
                pieces += run.kept;
                return run.end;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                ScreenTriangle unused[max_pieces_per_triangle];
                pieces += triangles().cut(patch, triangle, unused);
            });
        return pieces;
    }

    template <class List>
    [[gnu::noinline]] std::size_t write_from(std::size_t at, Range inputs, List list) const {
        ScreenTriangle* const start = out_.data() + at;
        ScreenTriangle* next = start;
        triangles().mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                std::uint32_t kept[MeshPatch::padded];
                const UncutRun run = list(patch, first, kept);
                triangles().write_uncut(patch, {kept, run.kept}, next);
                next += run.kept;
                return run.end;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                next += triangles().cut(patch, triangle, next);
            });
        return static_cast<std::size_t>(next - start);
    }

    std::span<ScreenTriangle> out_;
};

} // namespace

Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<std::uint32_t> kept,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, kept).write_all(kept.size());
    });
}

Result<std::size_t> cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<std::uint32_t> kept,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, kept).write_in_pieces(kept.size(), receiver);
    });
}

Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch,
                                         const TriangleOptions& options) noexcept {
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, {}).count_all();
    });
}

Result<std::size_t> clip_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<ScreenTriangle> out,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, out).write_all(out.size());
    });
}

Result<std::size_t> clip_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<ScreenTriangle> out,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, out).write_in_pieces(out.size(), receiver);
    });
}

Result<std::size_t> count_clipped_triangles(const Projector& projector, const Mesh& mesh,
                                            std::span<float> scratch,
                                            const TriangleOptions& options) noexcept {
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, {}).count_all();
    });
}

} // namespace frusta
