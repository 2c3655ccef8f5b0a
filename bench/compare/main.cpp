// Times frusta against its peers. scripts/compare builds and runs it.
#include "layouts/sweep.hpp"
#include "report.hpp"
#include "support/scene.hpp"

#include <CLI/CLI.hpp>

#include <fstream>
#include <iostream>

namespace bench {
namespace {

struct Arguments {
    std::vector<std::string> rows;
    std::string backend = "automatic";
    std::string json;
    bool check_only = false;
    bool quick = false;
    PeerSet set = PeerSet::rows;
    LayoutChoice layouts = every_layout();

    Effort effort() const {
        if (check_only) {
            return Effort::check;
        }
        return quick ? Effort::quick : Effort::full;
    }
};

std::map<std::string, frusta::Backend> backends_by_name() {
    std::map<std::string, frusta::Backend> backends = {{"automatic", frusta::Backend::automatic}};
    for (const frusta::Backend backend : frusta::available_backends()) {
        backends[frusta::name(backend)] = backend;
    }
    return backends;
}

void declare_layout_options(CLI::App& app, Arguments& arguments) {
    CLI::Option* sweep = app.add_flag_callback(
        "--layouts", [&] { arguments.set = PeerSet::layouts; },
        "Instead of rows, time each call and pairing of layouts against a plain loop");
    sweep->excludes("--rows")->excludes("--json")->excludes("--quick");
    const auto add_list = [&](const char* name, auto& values, const char* description) {
        return app.add_option(name, values, description)->delimiter(',')->needs(sweep);
    };
    LayoutChoice& choice = arguments.layouts;
    const LayoutChoice every = choice;
    add_list("--calls", choice.calls, "Only these calls")->check(CLI::IsMember(every.calls));
    add_list("--in", choice.inputs, "Only these inputs")->check(CLI::IsMember(every.inputs));
    add_list("--out", choice.outputs, "Only these outputs")->check(CLI::IsMember(every.outputs));
    add_list("--sizes", choice.sizes, "Vertices in a call")
        ->capture_default_str()
        ->check(CLI::Range(least_swept_size, greatest_swept_size));
    add_list("--offsets", choice.offsets, "Bytes from a cache line to each array")
        ->capture_default_str()
        ->check(CLI::IsMember({0, 8, 16, 24, 32, 40, 48, 56}));
}

void declare_options(CLI::App& app, Arguments& arguments) {
    std::vector<std::string> names;
    std::string footer = "Rows (* only when named):";
    for (const Row& row : all_rows()) {
        names.emplace_back(row.name);
        footer += "\n  " + names.back() + (row.runs == Runs::by_default ? ": " : "*: ") + row.work;
    }
    app.footer(footer);
    app.add_option("--rows", arguments.rows, "The rows to run, with commas between them")
        ->delimiter(',')
        ->check(CLI::IsMember(names).description(""));
    app.add_option("--backend", arguments.backend, "avx2 meets peers built for x86-64-v3")
        ->check(CLI::IsMember(backends_by_name()));
    CLI::Option* json = app.add_option("--json", arguments.json, "Also write the results here");
    app.add_flag("--check", arguments.check_only, "Only check results, at small sizes")
        ->excludes(json);
    app.add_flag("--quick", arguments.quick, "Time only the front runners, briefly: for tuning");
    declare_layout_options(app, arguments);
}

/// Appending changes nothing in a file that is already there.
void require_writable(const std::string& path) {
    if (!std::ofstream(path, std::ios::app)) {
        throw std::runtime_error("cannot write " + path);
    }
}

void run_rows(const Arguments& arguments, const Setup& setup, Report& report) {
    for (const Row& row : all_rows()) {
        const bool named = std::ranges::count(arguments.rows, row.name) != 0;
        const bool unnamed_runs = row.runs == Runs::by_default || arguments.check_only;
        if (arguments.rows.empty() ? unnamed_runs : named) {
            std::cerr << row.name << "...\n";
            report.rows.push_back({row, run_row(row, setup)});
        }
    }
}

void run(const Arguments& arguments) {
    const frusta::Options options = {.backend = backends_by_name().at(arguments.backend)};
    const auto projector =
        frusta::Projector::create(camera_matrix(), viewport, conventions, options);
    if (!projector) {
        throw std::runtime_error(frusta::message(projector.error()));
    }
    if (!arguments.json.empty()) {
        require_writable(arguments.json);
    }
    const Setup setup = {options, load_peers(options.backend, arguments.set), arguments.effort()};
    Report report = {frusta::name(projector->backend()), setup.peers.tuned_for, {}};
    std::vector<Pairing> pairings;
    if (arguments.set == PeerSet::layouts) {
        pairings = sweep_layouts(arguments.layouts, setup);
    } else {
        run_rows(arguments, setup, report);
    }
    if (arguments.check_only) {
        std::cout << "Every contender gave the right results.\n";
        return;
    }
    if (arguments.set == PeerSet::layouts) {
        write_preamble(std::cout, report);
        write_pairings(std::cout, pairings);
        return;
    }
    write_markdown(std::cout, report);
    if (!arguments.json.empty()) {
        std::ofstream file(arguments.json);
        write_json(file, report);
        if (!file.flush()) {
            throw std::runtime_error("cannot write " + arguments.json);
        }
    }
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    CLI::App app("Checks frusta and its peers, then times them against each other.");
    bench::Arguments arguments;
    try {
        bench::declare_options(app, arguments);
        CLI11_PARSE(app, argc, argv);
        bench::run(arguments);
    } catch (const std::exception& error) {
        std::cerr << "frusta_compare: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
