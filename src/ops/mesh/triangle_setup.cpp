#include "ops/mesh/triangle_setup.hpp"

#include "base/attributes.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Calls `visit(view)` for each array of `out`.
template <class Visit>
FRUSTA_ALWAYS_INLINE void for_each_array(const TriangleArrays& out, Visit visit) {
    for (const auto& [x, y, depth, inv_w, weights] : out.corners) {
        visit(x);
        visit(y);
        visit(depth);
        visit(inv_w);
        for (const Strided<float>& weight : weights) {
            visit(weight);
        }
    }
    visit(out.source);
    visit(out.front_facing);
    for (const Strided<std::uint32_t>& vertices : out.source_vertices) {
        visit(vertices);
    }
    visit(out.draw);
}

template <class T>
FRUSTA_NOINLINE void add_to(SetupRequest& request, const Strided<T>& view, bool is_first) {
    request.room = is_first ? view.size() : request.room;
    request.contiguous = request.contiguous && is_contiguous(view);
    request.error = first_error(request.error, check_outputs(request.room, view));
}

template <class T>
bool wants_any(const Strided<T> (&views)[3]) {
    return views[0].wanted() || views[1].wanted() || views[2].wanted();
}

class TriangleSetup {
public:
    TriangleSetup(const MeshTriangles& triangles, std::uint32_t draw, const SetupRequest& request)
        : triangles_(triangles), out_(request.arrays), request_(request), draw_(draw) {}

    /// As a `Pour`.
    void operator()(Range inputs, Outlet& outlet) const {
        triangles_.mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                const std::size_t end = request_.contiguous ? pour_in_simd(patch, first, outlet)
                                                            : pour_one_by_one(patch, first, outlet);
                return outlet.is_open() ? end : ProjectedMesh::stop;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                pour_cut(patch, triangle, outlet);
            });
    }

private:
    // The first three return where the kernel stopped.

    std::size_t pour_in_simd(const MeshPatch& patch, std::size_t next, Outlet& outlet) const {
        while (next < patch.primitives.count && outlet.make_room(1)) {
            next = write_in_simd(patch, next, outlet);
            if (outlet.rest().count != 0) {
                break;
            }
        }
        return next;
    }

    std::size_t write_in_simd(const MeshPatch& patch, std::size_t first, Outlet& outlet) const {
        const Range rest = outlet.rest();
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
        const Range place = outlet.take(run.kept);

        if (out_.front_facing.wanted()) {
            std::transform(areas, areas + place.count, out_.front_facing.data() + place.first,
                           [local = triangles_](float area) { return local.is_front(area); });
        }
        if (out_.draw.wanted()) {
            std::fill_n(out_.draw.data() + place.first, place.count, draw_);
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

    std::size_t pour_one_by_one(const MeshPatch& patch, std::size_t first, Outlet& outlet) const {
        std::uint32_t kept[MeshPatch::padded];
        const UncutRun run = triangles_.keep_uncut(patch, first, {kept, MeshPatch::padded, 0});
        outlet.fill(run.kept, [&](std::size_t done, Range place) {
            for (std::size_t i = 0; i < place.count; ++i) {
                ScreenTriangle triangle;
                triangles_.write_uncut(patch, {kept + done + i, 1}, &triangle);
                put(patch, triangle, place.first + i);
            }
        });
        return run.end;
    }

    FRUSTA_NOINLINE void pour_cut(const MeshPatch& patch, std::size_t triangle,
                                  Outlet& outlet) const {
        triangles_.pour_cut(patch, triangle, outlet,
                            [&](std::span<const ScreenTriangle> pieces, std::size_t first) {
                                for (const ScreenTriangle& piece : pieces) {
                                    put(patch, piece, first++);
                                }
                            });
    }

    FRUSTA_NOINLINE void put(const MeshPatch& patch, const ScreenTriangle& piece,
                             std::size_t at) const {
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
        set(out_.draw, draw_);
        set(out_.front_facing, static_cast<std::uint8_t>(piece.front_facing));
    }

    const MeshTriangles& triangles_;
    const TriangleArrays& out_;
    const SetupRequest& request_;
    std::uint32_t draw_;
};

Result<std::size_t> deliver_setup(const Projector& projector, const Mesh& mesh,
                                  std::span<float> scratch, const TriangleArrays& out,
                                  const TriangleOptions& options, Delivery to) {
    const SetupRequest request(out);
    FRUSTA_CHECK(request.error);
    const auto use = [&](const MeshTriangles& triangles) {
        const auto pour = [&](Range inputs, Outlet& outlet) {
            pour_setup(triangles, 0, request, inputs, outlet);
        };
        return triangles.deliver_clipped(pour, request.room, to);
    };
    return MeshTriangles::with(projector, mesh, scratch, options, MeshDepths::wanted, use);
}

} // namespace

SetupRequest::SetupRequest(const TriangleArrays& out) noexcept : arrays(out) {
    bool any = false;
    for_each_array(out, [&](const auto& view) {
        // A call of a few triangles would notice the full checks of some twenty arrays.
        if (view.wanted() &&
            (!any || view.size() != room || !is_contiguous(view) || view.data() == nullptr)) {
            add_to(*this, view, !any);
            any = true;
        }
    });
    weights = wants_any(out.corners[0].weights) || wants_any(out.corners[1].weights) ||
              wants_any(out.corners[2].weights);
    source_vertices = wants_any(out.source_vertices);
}

void detail::pour_setup(const MeshTriangles& triangles, std::uint32_t draw,
                        const SetupRequest& request, Range inputs, Outlet& outlet) noexcept {
    TriangleSetup(triangles, draw, request)(inputs, outlet);
}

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
