#include "oracles/mesa.hpp"

#include <GL/osmesa.h>

#include <cmath>
#include <memory>
#include <numeric>
#include <stdexcept>

namespace frusta::oracles {
namespace {

// GL_4D_COLOR_TEXTURE: x, y, depth, w; a colour; texture coordinates, which carry the weights and
// the number of the source.
constexpr std::size_t floats_per_corner = 12;

class Context {
public:
    Context() {
        if (context_ == nullptr ||
            OSMesaMakeCurrent(context_.get(), pixels_.data(), GL_UNSIGNED_BYTE, side, side) == 0) {
            throw std::runtime_error("OSMesa gave no context");
        }
    }

private:
    static constexpr int side = 1300;

    std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(std::size_t{side} * side);
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{
        OSMesaCreateContext(OSMESA_RGBA, nullptr), OSMesaDestroyContext};
};

void set_viewport() {
    static const Context context;

    glViewport(static_cast<GLint>(viewport.x), static_cast<GLint>(viewport.y),
               static_cast<GLsizei>(viewport.width), static_cast<GLsizei>(viewport.height));
    glDepthRange(viewport.min_depth, viewport.max_depth);
}

void set_culling(const TriangleOptions& options) {
    (options.cull == Cull::none ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(options.cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(options.front == Winding::clockwise ? GL_CW : GL_CCW);
}

void set_camera(const Shot& shot) {
    set_viewport();
    const OffCenterLens& lens = shot.lens;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    (shot.is_orthographic ? glOrtho : glFrustum)(lens.left, lens.right, lens.bottom, lens.top,
                                                 lens.z_near, lens.z_far);
    const Orbit& orbit = shot.orbit;
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(0, 0, -orbit.distance);
    glRotated(degrees(orbit.elevation), 1, 0, 0);
    glRotated(-degrees(orbit.azimuth), 0, 1, 0);
    glTranslated(-orbit.target.x, -orbit.target.y, -orbit.target.z);
}

/// Runs `issue`, which draws at most `most` primitives, and calls `take(floats)` for each corner.
template <class Issue, class Take>
void read_feedback(std::size_t most, Issue issue, Take take) {
    std::vector<float> feedback(most * (2 + 3 * floats_per_corner));
    glFeedbackBuffer(static_cast<GLsizei>(feedback.size()), GL_4D_COLOR_TEXTURE, feedback.data());
    glRenderMode(GL_FEEDBACK);
    issue();
    const GLint written = glRenderMode(GL_RENDER);
    if (written < 0 || glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("Mesa reported an error, or its feedback did not fit");
    }
    for (std::size_t at = 0; at < static_cast<std::size_t>(written);) {
        const auto token = static_cast<GLenum>(feedback[at++]);
        int corners = token == GL_POINT_TOKEN ? 1 : 2;
        if (token == GL_POLYGON_TOKEN) {
            corners = static_cast<int>(feedback[at++]);
        }
        if (corners > 3) {
            throw std::runtime_error("Mesa gave a polygon that is not a triangle");
        }
        for (; corners > 0; --corners, at += floats_per_corner) {
            take(&feedback[at]);
        }
    }
}

Pieces draw(const Shot& shot, GLenum mode, std::size_t corners,
            std::span<const std::uint32_t> indices) {
    const std::size_t sources = indices.size() / corners;
    const auto issue = [&] {
        glBegin(mode);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const std::size_t source = i / corners;
            float attribute[] = {0, 0, 0, static_cast<float>(source)};
            attribute[i % corners] = 1;
            glTexCoord4fv(attribute);
            glVertex3fv(shot.model.positions[indices[i]].data());
        }
        glEnd();
    };
    Pieces pieces(sources);
    read_feedback(sources + 10'000, issue, [&](const float* v) { // Few are cut.
        pieces.at(static_cast<std::size_t>(std::lround(v[11])))
            .push_back({{v[0], v[1], v[2]}, 1.0 / v[3], {v[8], v[9], v[10]}});
    });
    return pieces;
}

void issue_draw(const Mesh& mesh, std::size_t corners) {
    constexpr GLenum triangle_modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN};
    constexpr GLenum line_modes[] = {GL_LINES, GL_LINE_STRIP, GL_NONE, GL_LINE_LOOP};
    const auto topology = static_cast<std::size_t>(mesh.topology);
    const GLenum mode = corners == 3 ? triangle_modes[topology] : line_modes[topology];
    glVertexPointer(3, GL_FLOAT, 0, mesh.positions.internal_buffer().first[0]);
    if (!mesh.indexed) {
        glDrawArrays(mode, 0, static_cast<GLsizei>(mesh.positions.size()));
        return;
    }
    const Strided<const std::byte>& indices = mesh.indices.internal_bytes();
    constexpr GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
    (mesh.primitive_restart ? glEnable : glDisable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    const auto draw_elements = reinterpret_cast<PFNGLDRAWELEMENTSBASEVERTEXPROC>(
        OSMesaGetProcAddress("glDrawElementsBaseVertex"));
    draw_elements(mode, static_cast<GLsizei>(indices.size()), types[indices.stride_bytes() / 2],
                  indices.data(), static_cast<GLint>(mesh.base_vertex));
    glDisable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
}

} // namespace

Pieces mesa_points(const Shot& shot) {
    std::vector<std::uint32_t> all(shot.model.positions.size());
    std::iota(all.begin(), all.end(), 0U);
    set_camera(shot);
    return draw(shot, GL_POINTS, 1, all);
}

Pieces mesa_lines(const Shot& shot, std::span<const std::uint32_t> indices) {
    set_camera(shot);
    return draw(shot, GL_LINES, 2, indices);
}

Pieces mesa_triangles(const Shot& shot, const TriangleOptions& options) {
    set_camera(shot);
    set_culling(options);
    (options.depth_clamp ? glEnable : glDisable)(GL_DEPTH_CLAMP);
    Pieces pieces = draw(shot, GL_TRIANGLES, 3, shot.model.indices);
    glDisable(GL_DEPTH_CLAMP);
    return pieces;
}

DrawnImage mesa_image(const Shot& shot, const TriangleOptions& options) {
    set_camera(shot);
    set_culling(options);
    glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    glShadeModel(GL_FLAT);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    for (std::uint32_t i = 0; i < shot.model.indices.size(); ++i) {
        const std::uint32_t triangle = i / 3;
        glColor4ubv(reinterpret_cast<const GLubyte*>(&triangle));
        glVertex3fv(shot.model.positions[shot.model.indices[i]].data());
    }
    glEnd();
    glPopAttrib();
    DrawnImage image;
    constexpr GLsizei width = DrawnImage::width;
    constexpr GLsizei height = DrawnImage::height;
    glReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, image.depth.data());
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.triangle.data());
    return image;
}

std::vector<std::vector<Vec3>> mesa_draw(const Mesh& mesh, std::size_t corners, Cull cull) {
    set_viewport();
    set_culling({cull});
    for (const GLenum matrix : {GLenum{GL_PROJECTION}, GLenum{GL_MODELVIEW}}) {
        glMatrixMode(matrix);
        glLoadIdentity();
    }
    glEnableClientState(GL_VERTEX_ARRAY);
    std::vector<std::vector<Vec3>> primitives;
    const auto take = [&](const float* v) {
        if (primitives.empty() || primitives.back().size() == corners) {
            primitives.emplace_back();
        }
        primitives.back().push_back({v[0], v[1], v[2]});
    };
    const auto issue = [&] { issue_draw(mesh, corners); };
    read_feedback(mesh.positions.size() + mesh.indices.size(), issue, take);
    glDisableClientState(GL_VERTEX_ARRAY);
    return primitives;
}

} // namespace frusta::oracles
