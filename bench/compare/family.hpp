// What a family of rows includes. A family is new files only, which CMake finds by itself:
//
//   peers/skin/job.hpp      `struct SkinJob`: plain data, holding pointers to inputs and outputs.
//   peers/skin/*.cpp        Rivals, as `std::size_t blend(const SkinJob&)`, built for each tuned
//                           instruction set. Each file includes peers/registry.hpp, and ends with
//                             const PeerFamily skin_loops([](const Registry& registry) {
//                                 registry.add("plain loop", blend);
//                             });
//   peers/skin/*usual.cpp   The same for the usual code, which is also built with no such flags.
//   compare/rows/skin.cpp   For each row, a function that makes the data and its `Outputs`, then
//                             std::vector all = {contender("frusta", Role::subject, outputs, f)};
//                             trial.add_peers(all, outputs, SkinJob{...});
//                             trial.run(16 * kibi, all);
//                           It ends with
//                             const RowFamily skin_rows(60, {{"skin", "the work", skin, 1.6, 3}});
//   compare/rows/skin.cmake Optional: links libraries to frusta_compare.
//
// rows/transform.cpp and peers/transform/ are a small example. clang-tidy reads a folder's files as
// one, so even their private names must differ.
#pragma once

#include "peers.hpp"
#include "peers/registry.hpp"
#include "timing.hpp"

#include <frusta/options.hpp>

namespace bench {

/// As a label gives it: "16 Ki".
std::string spell(std::size_t count);

struct Case {
    std::string label;
    std::size_t count = 0;
    std::vector<Timing> timings;
};

struct Setup {
    frusta::Options options;
    Peers peers;
    Effort effort = Effort::full;
};

/// Calls `visit(name, role, peer)` for each peer of that type: tuned builds as rivals, and stock
/// ones as usual.
template <class Record, class Visit>
void for_each_peer(const Peers& peers, Visit visit) {
    for (const Role role : {Role::rival, Role::usual}) {
        const PeerList& list = role == Role::rival ? peers.tuned : peers.stock;
        for (const auto& [name, peer] : list.all<Record>()) {
            visit(name, role, peer);
        }
    }
}

/// Collects the cases of one row.
class Trial {
public:
    explicit Trial(const Setup& setup) : setup_(setup) {}

    const frusta::Options& options() const { return setup_.options; }
    const Peers& peers() const { return setup_.peers; }
    Effort effort() const { return setup_.effort; }

    /// `count`, or when only checking, a small odd number that leaves every loop a tail.
    std::size_t size(std::size_t count) const;

    /// Appends every peer that takes a `Job`.
    template <class Job>
    void add_peers(std::vector<Contender>& contenders, const Outputs& outputs,
                   const Job& job) const {
        for_each_peer<PeerCall<Job>>(peers(), [&](const std::string& name, Role role, auto call) {
            contenders.push_back(contender(name, role, outputs, [job, call] { return call(job); }));
        });
    }

    /// Checks the contenders, then times them. The label is `count`, then `variant`.
    void run(std::size_t count, const std::vector<Contender>& contenders,
             const std::string& variant = "");

    const std::vector<Case>& cases() const { return cases_; }

private:
    const Setup& setup_;
    std::vector<Case> cases_;
};

enum class Runs { by_default, when_named };

struct Row {
    const char* name;
    const char* work;
    void (*run)(Trial& trial);
    double must = 0; ///< 0 for no target.
    double goal = 0;
    Role against = Role::rival; ///< Whom the targets are set against. Every case has one.
    Runs runs = Runs::by_default;
};

/// A constant of this type, at namespace scope, adds rows. Lower places come first in the table.
struct RowFamily {
    RowFamily(int place, std::initializer_list<Row> rows);
};

/// In the order of the table. Throws std::runtime_error if two have the same name.
std::vector<Row> all_rows();

/// Throws std::runtime_error at a wrong result, or a case that lacks a side.
std::vector<Case> run_row(const Row& row, const Setup& setup);

} // namespace bench
