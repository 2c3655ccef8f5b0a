// The layout sweep: every input layout against every output layout, for each call, each against a
// plain loop over the same buffers.
#pragma once

#include "compare/family.hpp"

#include <iosfwd>

namespace bench {

/// A pairing is run if its call and both its layouts are listed.
struct LayoutChoice {
    std::vector<std::string> calls;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<std::size_t> sizes;
    std::vector<std::size_t> offsets; ///< Of every array from a cache line, in bytes.
};

LayoutChoice every_layout();

/// The limits of `LayoutChoice::sizes`: one instance, and the indices that a float holds exactly.
inline constexpr std::size_t least_swept_size = 24;
inline constexpr std::size_t greatest_swept_size = std::size_t{1} << 24;

struct Pairing {
    std::string call;
    std::string input;
    std::string output;
    std::vector<Case> cases; ///< frusta's timing comes first in each.
};

/// Throws std::runtime_error at a wrong result, or if the choice leaves nothing to run.
std::vector<Pairing> sweep_layouts(const LayoutChoice& choice, const Setup& setup);

/// A Markdown table, with the worst pairing first.
void write_pairings(std::ostream& out, std::vector<Pairing> pairings);

} // namespace bench
