// The results as Markdown and as JSON.
#pragma once

#include "family.hpp"

#include <iosfwd>

namespace bench {

struct RowResult {
    Row row;
    std::vector<Case> cases;
};

struct Report {
    std::string backend;
    std::string peer_flags;
    std::vector<RowResult> rows;
};

/// The machine, the compiler, and how to read the figures.
void write_preamble(std::ostream& out, const Report& report);

void write_markdown(std::ostream& out, const Report& report);

/// For each row: its worst ratios (to its targets' yardstick, the usual code and the best code),
/// its targets, and every timing of every case.
void write_json(std::ostream& out, const Report& report);

} // namespace bench
