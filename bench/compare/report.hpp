// The results as Markdown and as JSON.
#pragma once

#include "row.hpp"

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

void write_markdown(std::ostream& out, const Report& report);

/// For each row: its worst ratio, its targets, and every timing of every case.
void write_json(std::ostream& out, const Report& report);

} // namespace bench
