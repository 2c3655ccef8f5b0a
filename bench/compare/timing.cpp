#include "timing.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace bench {
namespace {

constexpr double long_call_seconds = 8e-3; // Too long for what is in the cache to matter.

struct Pace {
    double sample_seconds;
    std::size_t warming_calls; ///< Undoing another's use of the cache takes several passes.
    std::size_t rounds[3];     ///< For short calls, long ones, and those of half a second.
};

Pace pace_of(Effort effort) {
    if (effort == Effort::glance) {
        return {4e-5, 1, {7, 3, 1}};
    }
    return effort == Effort::quick ? Pace{3e-4, 3, {15, 5, 1}} : Pace{1e-3, 6, {31, 11, 3}};
}

double seconds_for(const Contender& contender, std::size_t calls) {
    const auto start = std::chrono::steady_clock::now();
    contender.repeat(calls);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Plan {
    const Contender* contender;
    std::size_t calls = 1;
    double seconds = 0;
    std::vector<double> samples = {};

    double nanoseconds_each(double sample) const {
        return 1e9 * sample / static_cast<double>(calls * contender->elements);
    }
};

Plan plan_for(const Contender& contender, const Pace& pace) {
    Plan plan = {&contender};
    for (;; plan.calls *= 2) {
        plan.seconds = seconds_for(contender, plan.calls);
        if (plan.seconds >= pace.sample_seconds && plan.seconds < long_call_seconds) {
            // A cold cache or an interrupt may have filled the time.
            plan.seconds = std::min(plan.seconds, seconds_for(contender, plan.calls));
        }
        if (plan.seconds >= pace.sample_seconds) {
            return plan;
        }
    }
}

/// Keeps the subjects, and the front runners of each role that a ratio is taken from.
void drop_stragglers(std::vector<Plan>& plans) {
    const std::vector<Plan> all = plans;
    std::erase_if(plans, [&](const Plan& plan) {
        const Role role = plan.contender->role;
        const auto ahead = std::ranges::count_if(all, [&](const Plan& other) {
            return other.contender->role == role &&
                   other.nanoseconds_each(other.seconds) < plan.nanoseconds_each(plan.seconds);
        });
        return role == Role::aside || (role != Role::subject && ahead >= 3);
    });
}

void check(const Contender& contender) {
    try {
        contender.check();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(contender.name + ": " + error.what());
    }
}

void take_samples(std::vector<Plan>& plans, const Pace& pace) {
    const double longest = std::ranges::max_element(plans, {}, &Plan::seconds)->seconds;
    const std::size_t rounds = pace.rounds[longest < long_call_seconds ? 0 : longest < 0.5 ? 1 : 2];
    for (std::size_t round = 0; round < rounds; ++round) {
        for (Plan& plan : plans) {
            plan.contender->settle();
            if (plan.seconds < long_call_seconds) {
                plan.contender->repeat(plan.calls / 4 + pace.warming_calls);
            }
            plan.samples.push_back(seconds_for(*plan.contender, plan.calls));
        }
    }
}

} // namespace

std::vector<Timing> check_and_time(const std::vector<Contender>& contenders, Effort effort) {
    if (effort == Effort::check) {
        std::ranges::for_each(contenders, check);
        return {};
    }
    const Pace pace = pace_of(effort);
    std::vector<Plan> plans(contenders.size());
    std::ranges::transform(contenders, plans.begin(),
                           [&](const Contender& each) { return plan_for(each, pace); });
    if (effort == Effort::quick) {
        drop_stragglers(plans);
    }
    std::ranges::for_each(plans, [](const Plan& plan) { check(*plan.contender); });
    take_samples(plans, pace);

    std::vector<Timing> timings;
    for (Plan& plan : plans) {
        std::ranges::sort(plan.samples);
        timings.push_back({plan.contender->name, plan.contender->role,
                           plan.nanoseconds_each(plan.samples[plan.samples.size() / 2])});
    }
    return timings;
}

} // namespace bench
