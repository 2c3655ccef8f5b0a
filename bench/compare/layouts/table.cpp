// The layout sweep's results, as Markdown.
#include "sweep.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>

namespace bench {
namespace {

double loop_time(const Case& where) {
    return std::ranges::min_element(where.timings.begin() + 1, where.timings.end(), {},
                                    &Timing::nanoseconds)
        ->nanoseconds;
}

double case_ratio(const Case& where) {
    return loop_time(where) / where.timings.front().nanoseconds;
}

const Case& worst_case(const Pairing& pairing) {
    return *std::ranges::min_element(pairing.cases, {}, case_ratio);
}

double worst_ratio(const Pairing& pairing) {
    return case_ratio(worst_case(pairing));
}

} // namespace

void write_pairings(std::ostream& out, std::vector<Pairing> pairings) {
    std::ranges::sort(pairings, {}, worst_ratio);
    const auto losing =
        std::ranges::count_if(pairings, [](const Pairing& each) { return worst_ratio(each) < 1; });
    out << "Of " << pairings.size() << " pairings, " << losing
        << " lose to a plain loop in some case. A case is a count, and how many bytes past a cache "
           "line the arrays start. The times are the worst case's.\n\n"
           "| Call | In | Out | Worst | frusta, ns | Loop, ns |";
    std::string rule = "|---|---|---|--:|--:|--:|";
    for (const Case& where : pairings.front().cases) {
        out << ' ' << where.label << " |";
        rule += "--:|";
    }
    out << '\n' << rule << '\n' << std::fixed << std::setprecision(2);
    for (const Pairing& pairing : pairings) {
        const Case& worst = worst_case(pairing);
        out << "| " << pairing.call << " | " << pairing.input << " | " << pairing.output << " | "
            << case_ratio(worst) << "× | " << worst.timings.front().nanoseconds << " | "
            << loop_time(worst) << " |";
        for (const Case& where : pairing.cases) {
            out << ' ' << case_ratio(where) << "× |";
        }
        out << '\n';
    }
}

} // namespace bench
