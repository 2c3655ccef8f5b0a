// A small software renderer on frusta. Start reading at draw.cpp and view.cpp.
#include "checked.hpp"
#include "draw.hpp"
#include "memory_limit.hpp"
#include "shade.hpp"

#include <frusta/screen_store.hpp>

#include <algorithm>
#include <cstdio>

namespace demo {
namespace {

/// A file name may hold line breaks or terminal escapes.
std::string on_one_line(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

struct Throughput {
    std::size_t visible = 0;
    double vertices_per_second = 0;
};

/// The plain projection of every vertex, repeated because a single call is too quick to time.
template <class Camera>
Throughput measure(const Camera& camera, const frusta::VertexStore& vertices) {
    frusta::ScreenStore screen = checked(frusta::ScreenStore::create(vertices.size()));
    checked(camera.project(vertices, screen));

    Stopwatch watch;
    Stage total;
    while (total.seconds < 0.02) {
        checked(camera.project(vertices, screen));
        watch.book(total, vertices.size(), 0);
    }
    const auto visible = std::count(screen.flags().begin(), screen.flags().end(), 0);
    return {static_cast<std::size_t>(visible), static_cast<double>(total.in) / total.seconds};
}

void print_stage(const char* name, const Stage& stage, const char* in, const char* out) {
    std::printf("  %-22s %9.3f ms  %zu %s -> %zu %s\n", name, stage.seconds * 1000, stage.in, in,
                stage.out, out);
}

void print_stages(const Stages& stages, Style style) {
    std::puts("stages");
    if (style == Style::points) {
        if (stages.bake.in > 0) {
            print_stage("bake", stages.bake, "points", "in blocks");
        }
        print_stage("draw points", stages.draw, "points", "samples");
    } else {
        print_stage("cull boxes", stages.cull, "boxes", "kept");
        print_stage("draw triangles", stages.draw, "triangles", "samples");
    }
    if (style == Style::solid) {
        print_stage("weigh, blend", stages.blend, "samples", "normals");
    }
    print_stage("shade", stages.shade, "samples", "pixels");
}

void run(Settings settings) {
    const auto path = settings.model ? settings.model : model::bunny_path();
    const model::Model model = path ? model::read(*path, settings.moment) : model::generate();
    const Scene scene = prepare_scene(model);
    if (scene.triangles == 0) {
        settings.style = Style::points;
    }

    const View view = make_view(settings);
    const Throughput throughput = std::visit(
        [&](const auto& camera) { return measure(camera, scene.vertices); }, view.camera);
    Stages stages;
    Samples drawn = draw(scene, view, settings, stages);
    const std::size_t samples = drawn.depths.size();
    Stopwatch watch;
    const Picture picture = shade(std::move(drawn), view, settings);
    watch.book(stages.shade, samples, picture.rgb.size() / 3);
    write_png(picture, settings.output);

    std::printf("model       %s\n", on_one_line(path.value_or("a generated ball")).c_str());
    std::printf("            %zu vertices, %zu triangles\n", scene.vertices.size(),
                scene.triangles);
    if (model.non_finite > 0) {
        std::printf("            %zu more left out as not finite\n", model.non_finite);
    }
    std::printf("backend     %s, %s\n", frusta::name(view.options().backend),
                frusta::name(view.options().arithmetic));
    std::printf("projection  %zu vertices in view, %.1f million vertices per second\n",
                throughput.visible, throughput.vertices_per_second / 1e6);
    print_stages(stages, settings.style);
    std::printf("picture     %s, %d x %d\n", on_one_line(settings.output).c_str(), picture.width,
                picture.height);
}

} // namespace
} // namespace demo

int main(int argc, char** argv) {
    demo::limit_memory();
    try {
        if (const auto settings = demo::parse_settings(argc, argv)) {
            demo::run(*settings);
        }
        return 0;
    } catch (const std::bad_alloc&) {
        std::fputs("demo: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "demo: %s\n", demo::on_one_line(error.what()).c_str());
    }
    return 1;
}
