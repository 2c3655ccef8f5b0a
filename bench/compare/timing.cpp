#include "timing.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace bench {
namespace {

constexpr double sample_seconds = 1e-3;
constexpr double long_call_seconds = 8e-3; // Too long for what is in the cache to matter.

double seconds_for(const Contender& contender, std::size_t calls) {
    const auto start = std::chrono::steady_clock::now();
    contender.repeat(calls);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Plan {
    std::size_t calls = 1;
    double seconds = 0;
    std::vector<double> samples;
};

Plan plan_for(const Contender& contender) {
    Plan plan;
    while ((plan.seconds = seconds_for(contender, plan.calls)) < sample_seconds) {
        plan.calls *= 2;
    }
    return plan;
}

} // namespace

void check_all(const std::vector<Contender>& contenders) {
    for (const Contender& contender : contenders) {
        try {
            contender.check();
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(contender.name + ": " + error.what());
        }
    }
}

std::vector<Timing> time_all(const std::vector<Contender>& contenders) {
    std::vector<Plan> plans(contenders.size());
    std::ranges::transform(contenders, plans.begin(), plan_for);
    const double longest = std::ranges::max_element(plans, {}, &Plan::seconds)->seconds;
    const std::size_t rounds = longest < long_call_seconds ? 31 : (longest < 0.5 ? 11 : 3);

    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            Plan& plan = plans[i];
            contenders[i].settle();
            if (plan.seconds < long_call_seconds) {
                // Undoes the last one's use of the cache, which takes several passes.
                contenders[i].repeat(plan.calls / 4 + 6);
            }
            plan.samples.push_back(seconds_for(contenders[i], plan.calls));
        }
    }

    std::vector<Timing> timings;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::ranges::sort(plans[i].samples);
        const auto elements = static_cast<double>(plans[i].calls * contenders[i].elements);
        timings.push_back({contenders[i].name, contenders[i].role,
                           1e9 * plans[i].samples[rounds / 2] / elements});
    }
    return timings;
}

} // namespace bench
