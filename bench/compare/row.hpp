// A row of the comparison, and what it is run with.
#pragma once

#include "peers.hpp"
#include "timing.hpp"

#include <frusta/options.hpp>

namespace bench {

struct Case {
    std::string label;
    std::size_t count = 0;
    std::vector<Timing> timings;
};

struct Setup {
    frusta::Options options;
    Peers peers;
    bool check_only = false;
};

/// Collects the cases of one row.
class Trial {
public:
    explicit Trial(const Setup& setup) : setup_(setup) {}

    const frusta::Options& options() const { return setup_.options; }
    const Peers& peers() const { return setup_.peers; }

    /// `count`, or when only checking, a small odd number that leaves every loop a tail.
    std::size_t size(std::size_t count) const;

    /// Checks the contenders, then times them. The label is `count`, then `variant`.
    void run(std::size_t count, const std::vector<Contender>& contenders,
             const std::string& variant = "");

    const std::vector<Case>& cases() const { return cases_; }

private:
    const Setup& setup_;
    std::vector<Case> cases_;
};

struct Row {
    const char* name;
    const char* work;
    void (*run)(Trial& trial);
    double must = 0; ///< 0 for no target.
    double goal = 0;
    bool by_default = true;
};

/// In the order of the table.
std::vector<Row> projection_rows();
std::vector<Row> culling_rows();
std::vector<Row> study_rows();

} // namespace bench
