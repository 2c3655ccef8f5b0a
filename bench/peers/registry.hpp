// How peers reach the comparison. Each build of them has its own instruction set, and lives in a
// module of its own so that no inline function is shared; only plain data crosses over.
// compare/family.hpp says how to add some.
#pragma once

#include <cstddef>
#include <type_traits>
#include <typeinfo>

namespace bench {

/// Does the job, and returns how many elements it wrote.
template <class Job>
using PeerCall = std::size_t (*)(const Job& job);

struct Registry {
    void (*append)(void* list, const char* type, const char* name, const void* bytes,
                   std::size_t size);
    void* list;

    /// Usually `peer` is a `PeerCall<Job>`. Rows find it by its type.
    template <class Record>
    void add(const char* name, Record peer) const {
        static_assert(std::is_trivially_copyable_v<Record>);
        append(list, typeid(Record).name(), name, &peer, sizeof(Record));
    }
};

/// A constant of this type, at namespace scope, adds a file's peers to the module.
struct PeerFamily {
    explicit PeerFamily(void (*add_peers)(const Registry& registry));

    void (*add)(const Registry& registry);
    const PeerFamily* previous;
};

} // namespace bench

/// A module's only export.
extern "C" [[gnu::visibility("default")]] void list_peers(const bench::Registry& registry);
