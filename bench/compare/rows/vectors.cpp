// Arrays that lie where `malloc` puts them.
#include "compare/arena.hpp"
#include "compare/oracle.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t malloc_offset = 16; // Of every large block, within its page.

/// A plain vector, with a spare page so that its elements can start at any offset in one.
template <class T>
class PlacedVector {
public:
    explicit PlacedVector(std::size_t count) : count_(count), memory_(count + page_bytes) {}

    std::span<T> at(std::size_t offset) {
        const auto address = reinterpret_cast<std::uintptr_t>(memory_.data());
        return std::span(memory_).subspan((offset - address) % page_bytes / sizeof(T), count_);
    }

private:
    std::size_t count_;
    std::vector<T> memory_;
};

/// The native loops that take planar arrays, on the same ones as frusta.
void add_own_loops(const Trial& trial, std::vector<Contender>& all, const Outputs& outputs,
                   Work work, const Job& job) {
    for (const auto& [name, peer] : trial.peers().tuned.all<Peer>()) {
        if (peer.work == work && peer.in == Layout::planar) {
            all.push_back(
                contender(name, Role::rival, outputs, [job, run = peer.run] { return run(job); }));
        }
    }
}

/// Blocks too small for pages of their own follow one another, each behind a header of 16 bytes.
void vectors_in_cache(Trial& trial) {
    for (const std::size_t nominal : {4'000U, 16'000U, 64'000U}) {
        const frusta::VertexStore points = make_cloud(trial.size(nominal));
        const std::size_t count = points.size();
        const std::size_t apart = count + malloc_offset / sizeof(float);
        PlacedVector<float> heap(6 * apart);
        const auto array = [&](std::size_t i) {
            return heap.at(malloc_offset).subspan(i * apart, count);
        };
        std::ranges::copy(points.x(), array(0).begin());
        std::ranges::copy(points.y(), array(1).begin());
        std::ranges::copy(points.z(), array(2).begin());
        const frusta::Positions in = frusta::Positions::planar(array(0), array(1), array(2));
        const frusta::ScreenPoints out = {array(3), array(4), array(5)};
        const Outputs outputs = {
            count, [&] { std::ranges::fill(heap.at(malloc_offset).subspan(3 * apart), NAN); },
            [&](std::size_t) { check_points(camera_matrix(), points, out); }};
        const frusta::Projector projector = make_projector(trial.options());
        std::vector all = {contender("frusta", Role::subject, outputs, [&] {
            projector.project(in, out).value();
            return count;
        })};
        add_own_loops(trial, all, outputs, Work::project,
                      {.camera = peer_camera(),
                       .in = {array(0).data(), array(1).data(), array(2).data()},
                       .out = {array(3).data(), array(4).data(), array(5).data()},
                       .count = count});
        trial.run(nominal, all);
    }
}

void vectors_of(Trial& trial, std::size_t nominal, const std::vector<std::size_t>& offsets) {
    using frusta::Streaming;
    const frusta::VertexStore points = make_cloud(trial.size(nominal));
    const std::size_t count = points.size();
    std::vector floats(6, PlacedVector<float>(count));
    PlacedVector<std::uint8_t> bytes(count);
    const std::span<float> in[3] = {floats[0].at(malloc_offset), floats[1].at(malloc_offset),
                                    floats[2].at(malloc_offset)};
    std::ranges::copy(points.x(), in[0].begin());
    std::ranges::copy(points.y(), in[1].begin());
    std::ranges::copy(points.z(), in[2].begin());
    const frusta::Positions positions = frusta::Positions::planar(in[0], in[1], in[2]);

    for (const std::size_t past : offsets) {
        const std::size_t at = malloc_offset + past;
        const std::span<float> to[3] = {floats[3].at(at), floats[4].at(at), floats[5].at(at)};
        const std::span<std::uint8_t> to_flags = bytes.at(at);
        const frusta::ScreenPoints out = {to[0], to[1], to[2], {}, to_flags};
        const auto spoil = [&] {
            for (const std::span<float> plane : to) {
                std::ranges::fill(plane, NAN);
            }
            std::ranges::fill(to_flags, 0xFF);
        };
        const Outputs outputs = {count, spoil,
                                 [&](std::size_t) { check_points(camera_matrix(), points, out); }};
        const auto with = [&](const char* name, Role role, Streaming mode) {
            frusta::Options options = trial.options();
            options.streaming = mode;
            return contender(name, role, outputs, [&, projector = make_projector(options)] {
                projector.project(positions, out).value();
                return count;
            });
        };
        std::vector all = {with("frusta", Role::subject, Streaming::automatic),
                           with("Streaming::never", Role::baseline, Streaming::never),
                           with("Streaming::always", Role::baseline, Streaming::always)};
        if (past == 0) {
            add_own_loops(trial, all, outputs, Work::flags,
                          {.camera = peer_camera(),
                           .in = {in[0].data(), in[1].data(), in[2].data()},
                           .out = {to[0].data(), to[1].data(), to[2].data()},
                           .count = count,
                           .flags = to_flags.data()});
        }
        trial.run(nominal, all, "outputs " + std::to_string(past) + " bytes past");
    }
}

void vectors(Trial& trial) {
    if (trial.effort() == Effort::quick) {
        vectors_of(trial, 1'000'000, {0, 64});
        vectors_of(trial, 4'000'000, {0, 64});
        return;
    }
    for (const std::size_t millions : {1U, 2U, 4U, 16U}) {
        vectors_of(trial, millions * 1'000'000, {0, 32, 64, 128});
    }
}

const RowFamily vector_rows(
    12, {{"vectors-cache", "x, y, depth in six plain `std::vector`s", vectors_in_cache, 1, 1.9},
         {"vectors", "with flags, beyond the cache", vectors, 0.8, 1, Role::baseline}});

} // namespace
} // namespace bench
