// Loads the builds of the peers.
#pragma once

#include <frusta/backend.hpp>

#include <cstring>
#include <string>
#include <typeinfo>
#include <vector>

namespace bench {

template <class Record>
struct Named {
    std::string name;
    Record peer;
};

/// What some modules registered.
struct PeerList {
    struct Entry {
        std::string type;
        std::string name;
        std::string bytes;
    };
    std::vector<Entry> entries;

    template <class Record>
    std::vector<Named<Record>> all() const {
        std::vector<Named<Record>> found;
        for (const Entry& entry : entries) {
            if (entry.type == typeid(Record).name()) {
                found.push_back({entry.name, {}});
                std::memcpy(&found.back().peer, entry.bytes.data(), sizeof(Record));
            }
        }
        return found;
    }
};

struct Peers {
    PeerList stock; ///< The usual code, built with no instruction-set flag.
    PeerList tuned;
    std::string tuned_for; ///< The compiler's flags.
};

enum class PeerSet { rows, layouts };

/// `Backend::avx2` meets peers built for x86-64-v3; any other, peers built for this machine.
Peers load_peers(frusta::Backend requested, PeerSet set);

} // namespace bench
