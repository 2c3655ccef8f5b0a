#include <frusta/triangle_setup.hpp>

#include "ops/mesh/mesh_triangles.hpp"

#include <utility>

namespace frusta {
namespace {

using namespace detail;

/// What a caller asks for.
struct SetupRequest {
    std::size_t room = SIZE_MAX;
    bool any = false;
    bool contiguous = true;
    bool weights = false;
    bool source_vertices = false;
    Error error = Error::none;

    /// Returns whether `view` is wanted.
    template <class T>
    bool add(const Strided<T>& view) {
        if (!view.wanted()) {
            return false;
        }
        // A call of a few triangles would notice the full checks of some twenty arrays.
        if (!any || view.size() != room || !is_contiguous(view) || view.data() == nullptr) {
            room = std::exchange(any, true) ? room : view.size();
            contiguous = contiguous && is_contiguous(view);
            error = first_error(error, check_outputs(room, view));
        }
        return true;
    }
};

SetupRequest request_of(const TriangleArrays& out) {
    SetupRequest request;
    for (const CornerArrays& corner : out.corners) {
        request.add(corner.x);
        request.add(corner.y);
        request.add(corner.depth);
        request.add(corner.inv_w);
        for (const Strided<float>& weight : corner.weights) {
            request.weights |= request.add(weight);
        }
    }
    request.add(out.source);
    request.add(out.front_facing);
    for (const Strided<std::uint32_t>& vertices : out.source_vertices) {
        request.source_vertices |= request.add(vertices);
    }
    return request;
}

class TriangleSetup {
public:
    TriangleSetup(const MeshTriangles& triangles, const TriangleArrays& out,
                  const SetupRequest& request)
        : triangles_(triangles), out_(out), request_(request) {}

    /// As `Compaction::write`.
    std::size_t operator()(Range inputs, Range place) const {
        Range rest = place;
        triangles_.mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                return request_.contiguous ? write_in_simd(patch, first, rest)
                                           : write_one_by_one(patch, first, rest);
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                write_cut(patch, triangle, rest);
            });
        return rest.first - place.first;
    }

private:
    // Each of these takes what it fills from `rest`. The first two return where the kernel stopped.

    std::size_t write_in_simd(const MeshPatch& patch, std::size_t first, Range& rest) const {
        float areas[MeshPatch::padded];
        std::uint32_t spare_sources[MeshPatch::padded];
        std::uint32_t* sources = request_.source_vertices ? spare_sources : nullptr;
        if (out_.source.wanted()) {
            sources = out_.source.data() + rest.first;
        }
        const auto of_corner = [&](std::size_t which) -> SetupArrays::OfCorner {
            const CornerArrays& corner = out_.corners[which];
            return {corner.x.data(), corner.y.data(), corner.depth.data(), corner.inv_w.data()};
        };
        const UncutRun run = triangles_.mesh().kernels().set_up_uncut(
            patch.primitives, first, triangles_.kept_signs(), {sources, rest.count, patch.first},
            {{of_corner(0), of_corner(1), of_corner(2)},
             out_.front_facing.wanted() ? areas : nullptr,
             rest.first});
        const Range place = rest.take(run.kept);

        if (out_.front_facing.wanted()) {
            std::transform(areas, areas + place.count, out_.front_facing.data() + place.first,
                           [local = triangles_](float area) { return local.is_front(area); });
        }
        for (std::size_t i = 0; request_.weights && i < 9; ++i) {
            if (const Strided<float>& weight = out_.corners[i / 3].weights[i % 3];
                weight.wanted()) {
                std::fill_n(weight.data() + place.first, place.count, i / 3 == i % 3 ? 1.0f : 0.0f);
            }
        }
        for (std::size_t which = 0; request_.source_vertices && which < 3; ++which) {
            if (const Strided<std::uint32_t>& vertices = out_.source_vertices[which];
                vertices.wanted()) {
                std::transform(sources, sources + place.count, vertices.data() + place.first,
                               [&](std::uint32_t source) {
                                   return patch.vertex(source - patch.first, which);
                               });
            }
        }
        return run.end;
    }

    std::size_t write_one_by_one(const MeshPatch& patch, std::size_t first, Range& rest) const {
        std::uint32_t kept[MeshPatch::padded];
        const UncutRun run = triangles_.keep_uncut(patch, first, {kept, MeshPatch::padded, 0});
        const Range place = rest.take(run.kept);
        for (std::size_t i = 0; i < place.count; ++i) {
            ScreenTriangle triangle;
            triangles_.write_uncut(patch, {kept + i, 1}, &triangle);
            put(patch, triangle, place.first + i);
        }
        return run.end;
    }

    void write_cut(const MeshPatch& patch, std::size_t triangle, Range& rest) const {
        ScreenTriangle pieces[max_pieces_per_triangle];
        const Range place = rest.take(triangles_.cut(patch, triangle, pieces));
        for (std::size_t i = 0; i < place.count; ++i) {
            put(patch, pieces[i], place.first + i);
        }
    }

    void put(const MeshPatch& patch, const ScreenTriangle& piece, std::size_t at) const {
        const auto set = [at]<class T>(const Strided<T>& view, T value) {
            if (view.wanted()) {
                std::memcpy(element(view, at), &value, sizeof value);
            }
        };
        for (std::size_t which = 0; which < 3; ++which) {
            const CornerArrays& corner = out_.corners[which];
            const ScreenVertex& vertex = piece.vertices[which];
            set(corner.x, vertex.x);
            set(corner.y, vertex.y);
            set(corner.depth, vertex.depth);
            set(corner.inv_w, vertex.inv_w);
            for (std::size_t i = 0; i < 3; ++i) {
                set(corner.weights[i], vertex.weights[i]);
            }
            set(out_.source_vertices[which], patch.vertex(piece.source - patch.first, which));
        }
        set(out_.source, piece.source);
        set(out_.front_facing, static_cast<std::uint8_t>(piece.front_facing));
    }

    const MeshTriangles& triangles_;
    const TriangleArrays& out_;
    const SetupRequest& request_;
};

Result<std::size_t> deliver_setup(const Projector& projector, const Mesh& mesh,
                                  std::span<float> scratch, const TriangleArrays& out,
                                  const TriangleOptions& options, Delivery to) {
    const SetupRequest request = request_of(out);
    FRUSTA_CHECK(request.error);
    const auto use = [&](const MeshTriangles& triangles) {
        return triangles.deliver_clipped(TriangleSetup(triangles, out, request), request.room, to);
    };
    return MeshTriangles::with(projector, mesh, scratch, options, MeshDepths::wanted, use);
}

} // namespace

Result<std::size_t> setup_triangles(const Projector& projector, const Mesh& mesh,
                                    std::span<float> scratch, const TriangleArrays& out,
                                    const TriangleOptions& options) noexcept {
    return deliver_setup(projector, mesh, scratch, out, options, Delivery::whole);
}

Result<std::size_t> setup_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                              std::span<float> scratch, const TriangleArrays& out,
                                              const PieceReceiver& receiver,
                                              const TriangleOptions& options) noexcept {
    return deliver_setup(projector, mesh, scratch, out, options, receiver);
}

} // namespace frusta
