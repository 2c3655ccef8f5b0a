#include <frusta/triangles.hpp>

#include "base/attributes.hpp"
#include "exec/turns.hpp"
#include "ops/mesh/mesh_triangles.hpp"
#include "ops/mesh/run_memo.hpp"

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
        const std::size_t room = out.empty() ? SIZE_MAX : out.size();
        const ProjectedMesh& mesh = triangles_.mesh();
        std::size_t kept = 0;
        mesh.for_each_patch(inputs, inputs.count, [&](const MeshPatch& patch) {
            for (std::size_t next = 0; next < patch.primitives.count;) {
                std::uint32_t* const numbers = out.empty() ? nullptr : out.data() + kept;
                PassedOver passed;
                passed.count = 0;
                const UncutRun run = mesh.kernels().keep_passing_over(
                    patch.primitives, next, triangles_.kept_signs(),
                    {numbers, room - kept, patch.first}, &passed);
                drop_hidden(patch, passed);
                if (numbers != nullptr) {
                    insert(passed, patch.first, {numbers, run.kept});
                }
                kept += run.kept + passed.count;
                next = run.end;
            }
        });
        return kept;
    }

    /// Several in a row are faster than each in its turn: their loads wait for memory together.
    void drop_hidden(const MeshPatch& patch, PassedOver& passed) const {
        std::size_t left = 0;
        for (std::size_t i = 0; i < passed.count; ++i) {
            passed.triangles[left] = passed.triangles[i];
            passed.kept_before[left] = passed.kept_before[i];
            left += triangles_.may_be_seen(patch, passed.triangles[i]) ? 1U : 0U;
        }
        passed.count = left;
    }

    /// From the back, so that each of `numbers` moves once. There is room after them.
    static void insert(const PassedOver& passed, std::uint32_t first,
                       std::span<std::uint32_t> numbers) {
        std::uint32_t* end = numbers.data() + numbers.size();
        for (std::size_t i = passed.count; i != 0; --i) {
            std::uint32_t* const place = numbers.data() + passed.kept_before[i - 1];
            std::move_backward(place, end, end + i);
            place[i - 1] = first + passed.triangles[i - 1];
            end = place;
        }
    }

    const MeshTriangles& triangles_;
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

    FRUSTA_NOINLINE std::size_t count_into(RunMemo& memo, Range inputs) const {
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
    FRUSTA_NOINLINE std::size_t write_from(std::size_t at, Range inputs, List list) const {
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

/// Checks the arguments and returns `use(culling)`.
template <class Use>
Result<std::size_t> with_culling(const Projector& projector, const Mesh& mesh,
                                 std::span<float> scratch, std::span<std::uint32_t> kept,
                                 TriangleOptions options, Use use) {
    // Nothing is cut, so pixels this far out still tell which way a triangle faces.
    constexpr double least_guard_band = 8192;
    if (options.guard_band >= 0) {
        options.guard_band = std::max(options.guard_band, least_guard_band);
    }
    FRUSTA_CHECK(check_span(kept));
    return MeshTriangles::with<MeshDepths::skipped>(
        projector, mesh, scratch, options,
        [&](const auto& triangles) { return use(TriangleCulling(triangles, kept)); });
}

} // namespace

Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<std::uint32_t> kept,
                                   const TriangleOptions& options) noexcept {
    return with_culling(projector, mesh, scratch, kept, options,
                        [&](const Listing& job) { return job.write_all(kept.size()); });
}

Result<std::size_t> cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<std::uint32_t> kept,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    return with_culling(projector, mesh, scratch, kept, options, [&](const Listing& job) {
        return job.write_in_pieces(kept.size(), receiver);
    });
}

Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch,
                                         const TriangleOptions& options) noexcept {
    return with_culling(projector, mesh, scratch, {}, options,
                        [&](const Listing& job) { return job.count_all(); });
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
