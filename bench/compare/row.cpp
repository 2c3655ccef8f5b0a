#include "row.hpp"

#include "support/scene.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

std::string spell(std::size_t count) {
    if (count % mebi == 0) {
        return std::to_string(count / mebi) + " Mi";
    }
    return count % kibi == 0 ? std::to_string(count / kibi) + " Ki" : std::to_string(count);
}

} // namespace

std::size_t Trial::size(std::size_t count) const {
    return setup_.check_only ? std::min<std::size_t>(count, 2203) : count;
}

void Trial::run(std::size_t count, const std::vector<Contender>& contenders,
                const std::string& variant) {
    for (const Role role : {Role::subject, Role::rival}) {
        if (std::ranges::count(contenders, role, &Contender::role) == 0) {
            throw std::runtime_error("nothing to compare");
        }
    }
    check_all(contenders);
    if (!setup_.check_only) {
        const std::string label = spell(count) + (variant.empty() ? "" : ", " + variant);
        cases_.push_back({label, count, time_all(contenders)});
    }
}

} // namespace bench
