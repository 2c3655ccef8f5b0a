// Times the plainest form of every call that tests/calls describes, on every backend, at several
// sizes, named KERNEL/BACKEND/VERTICES.
#include "calls/trial.hpp"
#include "support/buffer.hpp"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>
#include <model/model.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace bench {
namespace {

using namespace frusta;
using namespace frusta::test;

/// Sees about half of the cube from -8 to 8, which the descriptions fill.
Camera camera() {
    const Conventions conventions = Conventions::webgpu();
    const Mat4 lens = perspective({radians(45), 16.0 / 9, 0.1, 100}, conventions).value();
    return {lens * look_at({3, 2, 11}, {}, {0.1, 1, 0}, conventions).value(),
            Viewport::sized(1920, 1080), conventions};
}

/// Scaled so that it somewhat overfills the view's height.
Shell shape_of(const model::Model& source) {
    const double radius = std::ranges::max(source.half_size);
    const double scale = radius > 0 ? 5 / radius : 1;
    Shell shape = {{}, source.indices};
    for (const model::Position& p : source.positions) {
        shape.vertices.add({scale * p[0], scale * p[1], scale * p[2]});
    }
    return shape;
}

void time_case(benchmark::State& state, const Description& description, const std::string& variant,
               Setting setting) {
    Shell generated;
    if (description.takes_mesh && setting.shape == nullptr) {
        const double rings = std::sqrt(static_cast<double>(setting.count) / 2);
        generated = shape_of(model::generate(static_cast<std::uint32_t>(rings) + 1));
        setting.shape = &generated;
        setting.count = generated.vertices.size();
    }
    std::vector<std::shared_ptr<void>> blocks;
    setting.allocate = [&](std::size_t bytes, bool output) {
        return blocks.emplace_back(allocate_zeroed(bytes, output ? Use::output : Use::input)).get();
    };
    bool timed = false;
    setting.watch = [&](const Call& call) {
        if (timed) {
            throw Refused{}; // The rest of the description is of no interest.
        }
        call.run();
        timed = (call.kind & Call::timed) != 0;
        while (timed && state.KeepRunning()) {
            call.run();
        }
    };
    std::size_t bytes = 0;
    description.play(variant, {Leaning::plainest, 1}, setting, &bytes);
    if (!timed) {
        throw std::logic_error(variant + " has no call to time");
    }
    state.counters["vertices_per_second"] = benchmark::Counter(
        static_cast<double>(setting.count), benchmark::Counter::kIsIterationInvariantRate);
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
}

/// `source` is null for generated geometry.
void add_cases(const Shell* source) {
    const std::vector<std::size_t> sizes =
        source != nullptr ? std::vector{source->vertices.size()}
                          : std::vector<std::size_t>{64, 1 << 10, 1 << 14, 1 << 18, 1 << 24};
    Setting setting = {.camera = camera(), .image = {1920, 1080}, .shape = source, .judged = false};
    for (const Description& description : Descriptions::all()) {
        const bool suits = source == nullptr || !source->indices.empty() || !description.takes_mesh;
        const std::size_t largest = description.largest_timed;
        for (const std::string& variant : description.variants()) {
            for (const Backend backend : available_backends()) {
                for (const std::size_t count : sizes) {
                    setting.options.backend = backend;
                    setting.count = count;
                    const std::string title =
                        variant + '/' + name(backend) + '/' + std::to_string(count);
                    if (suits && largest != 0 && (source != nullptr || count <= largest)) {
                        benchmark::RegisterBenchmark(title.c_str(), time_case, description, variant,
                                                     setting);
                    }
                }
            }
        }
    }
}

void print_help() {
    std::cout << "frusta_bench [--model FILE] [Google Benchmark's options]\n"
                 "Cases are named KERNEL/BACKEND/VERTICES. To profile one:\n"
                 "  perf record frusta_bench --benchmark_filter='^planar/avx2/16384$'\n\n";
    benchmark::PrintDefaultHelp();
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, bench::print_help);
    CLI::App app;
    std::optional<std::string> path;
    app.add_option("--model", path);
    CLI11_PARSE(app, argc, argv);
    try {
        const auto source = path ? bench::shape_of(model::read(*path)) : frusta::test::Shell();
        bench::add_cases(path ? &source : nullptr);
        return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "frusta_bench: " << error.what() << '\n';
        return 1;
    }
}
