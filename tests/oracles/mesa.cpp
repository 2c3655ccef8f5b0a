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

void set_camera(const Shot& shot) {
    static const Context context;

    glViewport(static_cast<GLint>(viewport.x), static_cast<GLint>(viewport.y),
               static_cast<GLsizei>(viewport.width), static_cast<GLsizei>(viewport.height));
    glDepthRange(viewport.min_depth, viewport.max_depth);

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

Pieces parse(std::span<const float> feedback, std::size_t sources) {
    Pieces pieces(sources);
    for (std::size_t at = 0; at < feedback.size();) {
        const auto token = static_cast<GLenum>(feedback[at++]);
        int corners = token == GL_POINT_TOKEN ? 1 : 2;
        if (token == GL_POLYGON_TOKEN) {
            corners = static_cast<int>(feedback[at++]);
        }
        if (corners > 3) {
            throw std::runtime_error("Mesa gave a polygon that is not a triangle");
        }
        for (; corners > 0; --corners, at += floats_per_corner) {
            const std::span<const float> v = feedback.subspan(at, floats_per_corner);
            pieces.at(static_cast<std::size_t>(std::lround(v[11])))
                .push_back({{v[0], v[1], v[2]}, 1.0 / v[3], {v[8], v[9], v[10]}});
        }
    }
    return pieces;
}

Pieces draw(const Shot& shot, GLenum mode, std::size_t corners,
            std::span<const std::uint32_t> indices) {
    const std::size_t sources = indices.size() / corners;
    const std::size_t most_pieces = sources + 10'000; // Few are cut. Overflow is reported below.
    std::vector<float> feedback(most_pieces * (2 + corners * floats_per_corner));
    glFeedbackBuffer(static_cast<GLsizei>(feedback.size()), GL_4D_COLOR_TEXTURE, feedback.data());
    glRenderMode(GL_FEEDBACK);
    glBegin(mode);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::size_t source = i / corners;
        float attribute[] = {0, 0, 0, static_cast<float>(source)};
        attribute[i % corners] = 1;
        glTexCoord4fv(attribute);
        glVertex3fv(shot.model.positions[indices[i]].data());
    }
    glEnd();
    const GLint written = glRenderMode(GL_RENDER);
    if (written < 0 || glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("Mesa reported an error, or its feedback did not fit");
    }
    return parse(std::span(feedback).first(static_cast<std::size_t>(written)), sources);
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
    (options.cull == Cull::none ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(options.cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(options.front == Winding::clockwise ? GL_CW : GL_CCW);
    return draw(shot, GL_TRIANGLES, 3, shot.model.indices);
}

} // namespace frusta::oracles
