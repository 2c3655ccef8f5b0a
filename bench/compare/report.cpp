#include "report.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <optional>
#include <ostream>

namespace bench {
namespace {

struct Outcome {
    const Case* where;
    const Timing* subject;
    const Timing* other;

    double ratio() const { return other->nanoseconds / subject->nanoseconds; }
};

/// Each subject of each case, against the fastest in `role`. The usual code counts as a rival too.
std::vector<Outcome> outcomes(const RowResult& result, Role role) {
    std::vector<Outcome> all;
    for (const Case& where : result.cases) {
        if (std::ranges::count(where.timings, role, &Timing::role) == 0) {
            continue;
        }
        const auto best = std::ranges::min_element(where.timings, {}, [&](const Timing& timing) {
            const bool counts =
                timing.role == role || (role == Role::rival && timing.role == Role::usual);
            return std::pair(!counts, timing.nanoseconds);
        });
        for (const Timing& timing : where.timings) {
            if (timing.role == Role::subject) {
                all.push_back({&where, &timing, &*best});
            }
        }
    }
    return all;
}

std::optional<Outcome> worst(const RowResult& result, Role role) {
    const std::vector<Outcome> all = outcomes(result, role);
    if (all.empty()) {
        return std::nullopt;
    }
    return std::ranges::min(all, {}, &Outcome::ratio);
}

Outcome worst(const RowResult& result) {
    return worst(result, result.row.against).value();
}

/// The ratios to the usual code and to the best code.
void write_both_ratios(std::ostream& out, const RowResult& result) {
    for (const Role role : {Role::usual, Role::rival}) {
        if (const std::optional<Outcome> outcome = worst(result, role)) {
            out << ' ' << std::setprecision(2) << outcome->ratio() << "×";
        }
        out << " |";
    }
}

std::string cpu_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) {
            return line.substr(line.find_first_not_of(" \t:", line.find(':')));
        }
    }
    return BENCH_PROCESSOR;
}

void write_cells(std::ostream& out, const Outcome& outcome) {
    out << std::setprecision(3) << outcome.subject->nanoseconds << " | " << outcome.other->name
        << " | " << outcome.other->nanoseconds << " | " << std::setprecision(2) << outcome.ratio()
        << "× |";
}

void write_targets(std::ostream& out, const Report& report) {
    out << "| Row | Work | To usual code | To best code | Worst case | frusta, ns | Against | ns | "
           "Ratio | Must | Goal | Reaches |\n|---|---|--:|--:|---|--:|---|--:|--:|--:|--:|---|\n";
    for (const RowResult& result : report.rows) {
        const Row& row = result.row;
        if (row.must > 0) {
            const Outcome outcome = worst(result);
            out << "| `" << row.name << "` | " << row.work << " |";
            write_both_ratios(out, result);
            out << ' ' << outcome.where->label << " | ";
            write_cells(out, outcome);
            const char* lesser = outcome.ratio() >= row.must ? "Must" : "**neither**";
            out << ' ' << row.must << "× | " << row.goal << "× | "
                << (outcome.ratio() >= row.goal ? "Goal" : lesser) << " |\n";
        }
    }
}

void write_untargeted(std::ostream& out, const Report& report) {
    out << "\nWithout a target:\n\n| Row | Case | Subject | ns | Against | ns | Ratio |\n"
           "|---|---|---|--:|---|--:|--:|\n";
    for (const RowResult& result : report.rows) {
        const auto write = [&](const Outcome& outcome) {
            out << "| `" << result.row.name << "` | " << outcome.where->label << " | "
                << outcome.subject->name << " | ";
            write_cells(out, outcome);
            out << '\n';
        };
        for (const Outcome& outcome : outcomes(result, result.row.against)) {
            if (result.row.must == 0) {
                write(outcome);
                continue;
            }
            for (const Timing& timing : outcome.where->timings) {
                if (timing.role == Role::aside) {
                    write({outcome.where, outcome.subject, &timing});
                }
            }
        }
    }
}

void write_details(std::ostream& out, const Report& report) {
    out << "\nEvery case:\n\n| Row | Case | To usual code | To best code | Ratio | ns, fastest "
           "first |\n|---|---|--:|--:|--:|---|\n";
    for (const RowResult& result : report.rows) {
        for (const Case& where : result.cases) {
            out << "| `" << result.row.name << "` | " << where.label << " |";
            const RowResult alone = {result.row, {where}};
            write_both_ratios(out, alone);
            out << ' ' << std::setprecision(2) << worst(alone).ratio() << "× |";
            std::vector<Timing> timings = where.timings;
            std::ranges::sort(timings, {}, &Timing::nanoseconds);
            const char* separator = " ";
            for (const Timing& timing : timings) {
                out << separator << timing.name << ' ' << std::setprecision(3)
                    << timing.nanoseconds;
                separator = "; ";
            }
            out << " |\n";
        }
    }
}

template <class Range, class Write>
void write_list(std::ostream& out, const Range& range, Write write) {
    const char* separator = "";
    for (const auto& item : range) {
        out << separator;
        write(item);
        separator = ", ";
    }
}

} // namespace

void write_preamble(std::ostream& out, const Report& report) {
    out << std::fixed << cpu_name() << ", " BENCH_COMPILER ". frusta on `" << report.backend
        << "`; peers built with " << report.peer_flags
        << ".\nTimes are medians, for one vertex, box or triangle. A ratio above 1 means that "
           "frusta is faster.\n\n";
}

void write_markdown(std::ostream& out, const Report& report) {
    write_preamble(out, report);
    write_targets(out, report);
    write_untargeted(out, report);
    write_details(out, report);
}

void write_json(std::ostream& out, const Report& report) {
    out << '{';
    write_list(out, report.rows, [&](const RowResult& result) {
        const Outcome outcome = worst(result);
        out << "\n  " << std::quoted(result.row.name) << R"(: {"ratio": )" << outcome.ratio();
        if (const std::optional<Outcome> usual = worst(result, Role::usual)) {
            out << R"(, "ratio_to_usual": )" << usual->ratio();
        }
        if (const std::optional<Outcome> best = worst(result, Role::rival)) {
            out << R"(, "ratio_to_best": )" << best->ratio();
        }
        if (result.row.must > 0) {
            out << R"(, "must": )" << result.row.must << R"(, "goal": )" << result.row.goal;
        }
        out << R"(, "backend": )" << std::quoted(report.backend) << R"(, "against": )"
            << std::quoted(outcome.other->name) << R"(, "cases": [)";
        write_list(out, result.cases, [&](const Case& where) {
            out << "\n    "
                << R"({"label": )" << std::quoted(where.label) << R"(, "count": )" << where.count
                << R"(, "ns": {)";
            write_list(out, where.timings, [&](const Timing& timing) {
                out << std::quoted(timing.name) << ": " << timing.nanoseconds;
            });
            out << "}}";
        });
        out << "]}";
    });
    out << "\n}\n";
}

} // namespace bench
