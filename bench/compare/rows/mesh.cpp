// A mesh to an image of depths. A frame is clearing the image, drawing, and reading it out.
#include "compare/family.hpp"
#include "support/scene.hpp"

#include <frusta/adapters/openmp.hpp>
#include <frusta/cameras.hpp>
#include <frusta/draw_triangles.hpp>
#include <model/model.hpp>

#ifdef BENCH_HAS_MESA
#include <GL/osmesa.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace bench {
namespace {

/// A model in front of a camera, and the depths that every contender reads out to.
class MeshShot {
public:
    /// `distance` is in radii of the model. From 3 it just fits the picture.
    MeshShot(const Trial& trial, const model::Model& model, double distance)
        : width(trial.effort() == Effort::check ? 320 : 1280), height(width / 16 * 9),
          depths(width * height, Use::output), mesh_{frusta::Positions::packed(
                                                         model.positions.front().data(),
                                                         model.positions.size()),
                                                     model.indices},
          scratch_(scratch_size(mesh_)), image_(frusta::PointImage::create(width, height).value()) {
        const double radius = std::ranges::max(model.half_size);
        const frusta::Orbit orbit = {
            .distance = distance * radius, .azimuth = 0.3, .elevation = 0.2};
        const frusta::PerspectiveLens lens = {frusta::radians(45), 16.0 / 9, radius / 8,
                                              8 * radius};
        matrix = frusta::perspective(lens, opengl).value() * frusta::orbit(orbit, opengl).value();
    }

    frusta::Projector projector(const frusta::Options& options) const {
        const auto viewport =
            frusta::Viewport::sized(static_cast<double>(width), static_cast<double>(height));
        return frusta::Projector::create(matrix, viewport, opengl, options).value();
    }

    /// A call that makes one frame.
    auto frame(const frusta::Options& options) {
        return [this, camera = projector(options)] {
            image_.clear();
            frusta::draw_triangles(camera, mesh_, scratch_, image_).value();
            image_.read({.depth = depths, .empty_depth = 1}, camera.options()).value();
            return depths.size();
        };
    }

    /// Compares with the scalar reference. OpenGL moves corners to a 256th of a pixel, so one pixel
    /// in a thousand may differ.
    Outputs outputs() {
        frame({.backend = frusta::Backend::scalar})();
        const auto judge = [this,
                            expected = std::vector(depths.begin(), depths.end())](std::size_t) {
            std::size_t lit = 0;
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < expected.size(); ++i) {
                lit += expected[i] < 1 ? 1U : 0U;
                wrong += std::abs(depths[i] - expected[i]) < 1e-4F ? 0U : 1U;
            }
            if (10 * lit < expected.size() || 1000 * wrong > lit) {
                throw std::runtime_error(std::to_string(wrong) + " pixels are wrong, of " +
                                         std::to_string(lit) + " lit");
            }
        };
        return {mesh_.triangle_count(), [this] { std::ranges::fill(depths, 2.0F); }, judge};
    }

    std::size_t width;
    std::size_t height;
    frusta::Mat4 matrix;
    Buffer<float> depths;

private:
    static constexpr frusta::Conventions opengl = frusta::Conventions::opengl();

    frusta::Mesh mesh_;
    std::vector<float> scratch_;
    frusta::PointImage image_;
};

#ifdef BENCH_HAS_MESA
#define BENCH_GL(Type, name) reinterpret_cast<Type>(OSMesaGetProcAddress(#name))

/// llvmpipe at its fastest: no colour, a buffer of float depths that it reads out by copying, and
/// the mesh already in buffers of its own.
class Llvmpipe {
public:
    Llvmpipe(const MeshShot& shot, const model::Model& model)
        : width_(static_cast<GLsizei>(shot.width)), height_(static_cast<GLsizei>(shot.height)),
          indices_(static_cast<GLsizei>(model.indices.size())), depths_(shot.depths.data()) {
        setenv("LP_NUM_THREADS", "0", 1); // It then works on the calling thread.
        context_.reset(OSMesaCreateContext(OSMESA_RGBA, nullptr));
        if (!context_ || OSMesaMakeCurrent(context_.get(), &window_, GL_UNSIGNED_BYTE, 1, 1) == 0 ||
            !std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
                 .starts_with("llvmpipe")) {
            throw std::runtime_error("OSMesa gave no context of llvmpipe");
        }
        BENCH_GL(PFNGLBINDFRAMEBUFFEREXTPROC, glBindFramebufferEXT)(GL_FRAMEBUFFER, 1);
        BENCH_GL(PFNGLBINDRENDERBUFFEREXTPROC, glBindRenderbufferEXT)(GL_RENDERBUFFER, 1);
        BENCH_GL(PFNGLRENDERBUFFERSTORAGEPROC, glRenderbufferStorage)
        (GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width_, height_);
        BENCH_GL(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer)
        (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 1);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        upload(GL_ARRAY_BUFFER, 1, std::as_bytes(std::span(model.positions)));
        upload(GL_ELEMENT_ARRAY_BUFFER, 2, std::as_bytes(std::span(model.indices)));
        glVertexPointer(3, GL_FLOAT, 0, nullptr);
        glEnableClientState(GL_VERTEX_ARRAY);
        glViewport(0, 0, width_, height_);
        glEnable(GL_DEPTH_TEST);
        glLoadMatrixd(shot.matrix.data());
    }

    std::size_t frame() const {
        glClear(GL_DEPTH_BUFFER_BIT);
        glDrawElements(GL_TRIANGLES, indices_, GL_UNSIGNED_INT, nullptr);
        glReadPixels(0, 0, width_, height_, GL_DEPTH_COMPONENT, GL_FLOAT, depths_);
        return 0;
    }

private:
    static void upload(GLenum target, GLuint name, std::span<const std::byte> bytes) {
        BENCH_GL(PFNGLBINDBUFFERPROC, glBindBuffer)(target, name);
        BENCH_GL(PFNGLBUFFERDATAPROC, glBufferData)
        (target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    }

    GLsizei width_;
    GLsizei height_;
    GLsizei indices_;
    float* depths_;
    std::uint32_t window_ = 0;
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{nullptr,
                                                                              OSMesaDestroyContext};
};

void mesh_against_mesa(Trial& trial) {
    const std::optional<std::string> bunny = model::bunny_path();
    const std::pair<const char*, model::Model> models[] = {
        {bunny ? "the bunny" : "a ball", bunny ? model::read(*bunny) : model::generate()},
        {"a coarse ball", model::generate(12)}};
    for (const auto& [name, model] : models) {
        for (const bool whole : {true, false}) {
            MeshShot shot(trial, model, whole ? 3 : 1.3);
            const Llvmpipe mesa(shot, model);
            const Outputs outputs = shot.outputs();
            trial.run(outputs.elements,
                      {contender("frusta", Role::subject, outputs, shot.frame(trial.options())),
                       contender("llvmpipe", Role::rival, outputs, [&] { return mesa.frame(); })},
                      std::string(name) + (whole ? ", whole" : ", close"));
        }
    }
}

const RowFamily mesh_rows(80,
                          {{"mesh", "a mesh to depths at 1280 by 720", mesh_against_mesa, 2, 6}});
#endif

void mesh_on_threads(Trial& trial) {
    const model::Model ball = model::generate(trial.effort() == Effort::check ? 100 : 1582);
    MeshShot shot(trial, ball, 3);
    frusta::Options two_threads = trial.options();
    omp_set_num_threads(2);
    two_threads.parallel = frusta::openmp_parallel_for();
    const Outputs outputs = shot.outputs();
    trial.run(outputs.elements,
              {contender("two threads", Role::subject, outputs, shot.frame(two_threads)),
               contender("one thread", Role::baseline, outputs, shot.frame(trial.options()))});
}

const RowFamily large_mesh_rows(95, {{"mesh-large", "ten million triangles to depths, two threads",
                                      mesh_on_threads, 0, 0, Role::baseline, Runs::when_named}});

} // namespace
} // namespace bench
