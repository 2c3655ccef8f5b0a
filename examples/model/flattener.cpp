#include "flattener.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace model {
namespace {

constexpr std::uint32_t left_out = std::numeric_limits<std::uint32_t>::max();

} // namespace

std::size_t Flattener::PointHash::operator()(const Point& point) const {
    std::uint64_t hash = 0;
    for (const double value : point) {
        // Adding zero turns -0 into the +0 that it equals.
        hash =
            std::rotl((hash ^ std::bit_cast<std::uint64_t>(value + 0.0)), 29) * 0x9E3779B97F4A7C15U;
    }
    return static_cast<std::size_t>(hash ^ (hash >> 32));
}

void Flattener::add(const Mesh& mesh, const Matrix& transform) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(mesh.points.size());
    for (const auto& [x, y, z] : mesh.points) {
        const auto placed = transform * aiVector3t<double>(x, y, z);
        numbers.push_back(number_of({placed.x, placed.y, placed.z}));
    }

    const bool mirrored = transform.Determinant() < 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const std::array corners = {numbers[a], numbers[mirrored ? c : b],
                                    numbers[mirrored ? b : c]};
        if (std::find(corners.begin(), corners.end(), left_out) == corners.end()) {
            model_.indices.insert(model_.indices.end(), corners.begin(), corners.end());
        }
    }
}

Model Flattener::finish() && {
    if (points_.empty()) {
        throw std::runtime_error(model_.non_finite == 0 ? "it holds no vertices"
                                                        : "none of its vertices is finite");
    }
    model_.positions.resize(points_.size());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax_element(
            points_.begin(), points_.end(),
            [axis](const Point& a, const Point& b) { return a[axis] < b[axis]; });
        model_.origin[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const auto value = static_cast<float>(points_[i][axis] - model_.origin[axis]);
            model_.positions[i][axis] = value;
            model_.half_size[axis] = std::max(model_.half_size[axis], std::abs(value));
        }
    }
    return std::move(model_);
}

std::uint32_t Flattener::number_of(const Point& point) {
    const auto fits = [](double v) { return std::abs(v) <= std::numeric_limits<float>::max(); };
    if (!std::all_of(point.begin(), point.end(), fits)) {
        ++model_.non_finite;
        return left_out;
    }
    const auto [entry, is_new] =
        numbers_.try_emplace(point, static_cast<std::uint32_t>(points_.size()));
    if (is_new) {
        if (entry->second == left_out) {
            throw std::runtime_error("it has more than 2^32 - 1 vertices");
        }
        points_.push_back(point);
    }
    return entry->second;
}

} // namespace model
