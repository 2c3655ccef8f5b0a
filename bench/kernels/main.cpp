// Every kernel, on every backend, at several sizes, named KERNEL/BACKEND/VERTICES.
#include "kernels.hpp"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>

#include <cmath>
#include <iostream>

namespace bench {
namespace {

std::vector<Kernel>& kernels() {
    static std::vector<Kernel> all;
    return all;
}

/// `source` is null for generated geometry of about `count` vertices.
Input make_input(const Kernel& kernel, const model::Model* source, std::size_t count) {
    const auto from_model = [](const model::Model& mesh) {
        return Input{std::make_shared<frusta::VertexStore>(place_in_view(mesh)), mesh.indices, {}};
    };
    if (source != nullptr) {
        return from_model(*source);
    }
    if (kernel.takes == Takes::triangles) {
        const double rings = std::sqrt(static_cast<double>(count) / 2);
        return from_model(model::generate(static_cast<std::uint32_t>(rings) + 1));
    }
    return {std::make_shared<frusta::VertexStore>(make_cloud(count)), {}, {}};
}

void add_case(const Kernel& kernel, frusta::Backend backend, const model::Model* source,
              std::size_t count) {
    const std::string name =
        std::string(kernel.name) + '/' + frusta::name(backend) + '/' + std::to_string(count);
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        Input input = make_input(kernel, source, count);
        input.options.backend = backend;
        const Workload workload = kernel.prepare(input);
        workload.call();
        while (state.KeepRunning()) {
            workload.call();
        }
        state.counters["vertices_per_second"] = benchmark::Counter(
            static_cast<double>(workload.vertices), benchmark::Counter::kIsIterationInvariantRate);
        state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(workload.bytes));
    });
}

void add_cases(const model::Model* source) {
    const std::vector<std::size_t> sizes =
        source != nullptr ? std::vector{source->positions.size()}
                          : std::vector<std::size_t>{64, kibi, 16 * kibi, 256 * kibi, 16 * mebi};
    for (const Kernel& kernel : kernels()) {
        for (const frusta::Backend backend : frusta::available_backends()) {
            for (const std::size_t count : sizes) {
                // Clipping a generated mesh of the last size would need gigabytes.
                const bool has_triangles =
                    source != nullptr ? !source->indices.empty() : count < mebi;
                const bool fits = source != nullptr || count <= kernel.largest;
                if (fits && (kernel.takes == Takes::points || has_triangles)) {
                    add_case(kernel, backend, source, count);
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

KernelFamily::KernelFamily(std::initializer_list<Kernel> added) {
    kernels().insert(kernels().end(), added);
}

} // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, bench::print_help);
    CLI::App app;
    std::optional<std::string> path;
    app.add_option("--model", path);
    CLI11_PARSE(app, argc, argv);
    try {
        const model::Model source = path ? model::read(*path) : model::Model();
        bench::add_cases(path ? &source : nullptr);
        return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "frusta_bench: " << error.what() << '\n';
        return 1;
    }
}
