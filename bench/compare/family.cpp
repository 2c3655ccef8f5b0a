#include "family.hpp"

#include "support/scene.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace bench {
namespace {

std::multimap<int, Row>& rows_by_place() {
    static std::multimap<int, Row> rows;
    return rows;
}

} // namespace

std::string spell(std::size_t count) {
    if (count % mebi == 0) {
        return std::to_string(count / mebi) + " Mi";
    }
    return count % kibi == 0 ? std::to_string(count / kibi) + " Ki" : std::to_string(count);
}

std::size_t Trial::size(std::size_t count) const {
    return setup_.effort == Effort::check ? std::min<std::size_t>(count, 2203) : count;
}

void Trial::run(std::size_t count, const std::vector<Contender>& contenders,
                const std::string& variant) {
    const std::string label = spell(count) + (variant.empty() ? "" : ", " + variant);
    Case made = {label, count, check_and_time(contenders, setup_.effort)};
    if (setup_.effort == Effort::check) {
        for (const Contender& each : contenders) {
            made.timings.push_back({each.name, each.role});
        }
    }
    cases_.push_back(made);
}

RowFamily::RowFamily(int place, std::initializer_list<Row> rows) {
    for (const Row& row : rows) {
        rows_by_place().emplace(place, row);
    }
}

std::vector<Row> all_rows() {
    std::vector<Row> rows;
    for (const auto& [place, row] : rows_by_place()) {
        const std::string name = row.name;
        if (std::ranges::count(rows, name, &Row::name) != 0) {
            throw std::runtime_error("two rows are named " + name);
        }
        rows.push_back(row);
    }
    return rows;
}

std::vector<Case> run_row(const Row& row, const Setup& setup) {
    Trial trial(setup);
    row.run(trial);
    const auto complete = [&](const Case& each) {
        return std::ranges::count(each.timings, Role::subject, &Timing::role) != 0 &&
               std::ranges::count(each.timings, row.against, &Timing::role) != 0;
    };
    if (trial.cases().empty() || !std::ranges::all_of(trial.cases(), complete)) {
        throw std::runtime_error(std::string(row.name) + " has nothing to compare");
    }
    return trial.cases();
}

} // namespace bench
