// Random draws of every topology, index width and spread.
#pragma once

#include "ops/mesh/support.hpp"

#include <numeric>

namespace frusta::test {

inline TriangleOptions random_triangle_options(Random& random) {
    return {random.pick({Cull::none, Cull::back, Cull::front}),
            random.pick({Winding::counter_clockwise, Winding::clockwise}),
            random.pick({0.0, 300.0, 1e6}), random.one_in(4)};
}

class Draw {
public:
    static constexpr std::uint32_t restart = UINT32_MAX;
    /// It is NaN, so no primitive that has it is drawn.
    static constexpr std::uint32_t invalid_vertex = 0;

    Cloud cloud;
    /// What the indices stand for, with the base vertex added.
    std::vector<std::uint32_t> vertices;

    /// About `length` indices. If `run_length` is given they restart, about that often.
    Draw(Random& random, std::size_t corners, std::size_t length, std::size_t run_length = 0) {
        mesh_.topology = random.pick(
            {Topology::list, Topology::strip, corners == 3 ? Topology::fan : Topology::loop});
        mesh_.indexed = run_length != 0 || !random.one_in(6);
        mesh_.primitive_restart = run_length != 0 || random.one_in(2);
        const bool restarts = mesh_.indexed && mesh_.primitive_restart;
        vertices.resize(mesh_.topology == Topology::list && !restarts ? length - length % corners
                                                                      : length);
        const std::size_t width = random.pick<std::size_t>({1, 2, 4});
        const std::size_t first = mesh_.indexed ? random.pick<std::size_t>({0, 300}) : 0;
        const std::size_t spread = width == 1 ? 200 : random.pick<std::size_t>({30, 30, 5000});
        cloud = random_cloud(random, mesh_.indexed ? first + spread : vertices.size());
        std::fill_n(cloud.floats.begin(), cloud.size() != 0 ? 1 : 0, std::nanf(""));
        if (cloud.size() == 0) { // Lists that are compared with this one may need that vertex.
            cloud.add({not_a_number, 0, 0});
            mesh_.topology = Topology::strip;
        }
        choose_positions(random);
        if (!mesh_.indexed) {
            std::iota(vertices.begin(), vertices.end(), 0U);
            return;
        }
        const std::size_t one_in =
            run_length != 0 ? run_length : random.pick<std::size_t>({4, 300});
        for (std::uint32_t& vertex : vertices) {
            vertex = restarts && random.one_in(one_in)
                         ? restart
                         : static_cast<std::uint32_t>(first + random.below(spread));
        }
        mesh_.base_vertex = static_cast<std::int64_t>(first) - random.pick({0, 0, 50});
        mesh_.indices =
            width == 1 ? encoded(bytes_) : (width == 2 ? encoded(shorts_) : encoded(words_));
    }
    Draw(const Draw&) = delete;
    Draw& operator=(const Draw&) = delete;

    const Mesh& mesh() const { return mesh_; }

private:
    void choose_positions(Random& random) {
        mesh_.positions = cloud.positions();
        if (random.one_in(4)) {
            doubles_.assign(cloud.floats.begin(), cloud.floats.end());
            mesh_.positions = Positions::packed_doubles(doubles_.data(), cloud.size());
        }
        if (random.one_in(4)) {
            subset_.resize(cloud.size());
            std::iota(subset_.begin(), subset_.end(), 0U);
            std::reverse(subset_.begin() + 1, subset_.end());
            mesh_.positions = mesh_.positions.subset(subset_);
        }
    }

    template <class Index>
    Indices encoded(std::vector<Index>& indices) const {
        for (const std::uint32_t vertex : vertices) {
            indices.push_back(
                static_cast<Index>(vertex == restart ? -1 : vertex - mesh_.base_vertex));
        }
        return indices;
    }

    Mesh mesh_;
    std::vector<double> doubles_;
    std::vector<std::uint32_t> subset_;
    std::vector<std::uint8_t> bytes_;
    std::vector<std::uint16_t> shorts_;
    std::vector<std::uint32_t> words_;
};

template <class Primitive>
bool same_primitives(const std::vector<Primitive>& these, const std::vector<Primitive>& those) {
    const auto same_vertex = [](const ScreenVertex& a, const ScreenVertex& b) {
        return place_of(a) == place_of(b) && std::ranges::equal(a.weights, b.weights);
    };
    return std::ranges::equal(these, those, [&](const Primitive& a, const Primitive& b) {
        if constexpr (std::is_same_v<Primitive, ScreenTriangle>) {
            if (a.front_facing != b.front_facing) {
                return false;
            }
        }
        return a.source == b.source && std::ranges::equal(a.vertices, b.vertices, same_vertex);
    });
}

} // namespace frusta::test
