// Baking orders the points as the leaves of a k-d tree. Splitting at the median, unlike sorting on
// a grid, gives tight blocks however uneven the cloud is and however far its outliers lie.
#include <frusta/baked_store.hpp>

#include "base/checks.hpp"
#include "exec/load_stage.hpp"
#include "ops/baked/baked_layout.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

struct Point {
    float at[3];
    std::uint32_t index;
};

struct Cell {
    float low[3];
    float high[3];

    static Cell around(std::span<const Point> points) {
        const float* first = points.front().at;
        Cell cell = {{first[0], first[1], first[2]}, {first[0], first[1], first[2]}};
        for (const Point& point : points) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                cell.low[axis] = std::min(cell.low[axis], point.at[axis]);
                cell.high[axis] = std::max(cell.high[axis], point.at[axis]);
            }
        }
        return cell;
    }

    std::size_t longest_axis() const {
        const auto length = [&](std::size_t axis) { return high[axis] - low[axis]; };
        const std::size_t longer = length(1) > length(0) ? 1 : 0;
        return length(2) > length(longer) ? 2 : longer;
    }
};

std::size_t count_blocks(std::size_t points) {
    return divide_up(points, baked_block_size);
}

void read_points(const LoadStage& loader, std::span<Point> points) {
    Block loaded;
    for_each_piece({0, points.size()}, block_size, [&](Range block) {
        const Arrays in = loader.floats(block, loaded);
        for (std::size_t i = 0; i < block.count; ++i) {
            const std::size_t index = block.first + i;
            points[index] = {{in.x[i], in.y[i], in.z[i]}, static_cast<std::uint32_t>(index)};
        }
    });
}

void sort_into_blocks(std::span<Point> points) {
    while (points.size() > baked_block_size) {
        const std::size_t axis = Cell::around(points).longest_axis();
        const std::size_t half = count_blocks(points.size()) / 2 * baked_block_size;
        std::nth_element(
            points.data(), &points[half], points.data() + points.size(),
            [axis](const Point& a, const Point& b) { return a.at[axis] < b.at[axis]; });
        sort_into_blocks(points.first(half));
        points = points.subspan(half);
    }
}

void write_points(std::span<const Point> points, const Columns& columns) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            columns.column<float>(axis)[i] = points[i].at[axis];
        }
        columns.column<std::uint32_t>(baked_index_column)[i] = points[i].index;
    }
}

void write_bounds(std::span<const Point> points, const Columns& columns) {
    for_each_piece({0, points.size()}, baked_block_size, [&](Range block) {
        const Cell cell = Cell::around(points.subspan(block.first, block.count));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            columns.column<float>(axis)[block.first / baked_block_size] = cell.low[axis];
            columns.column<float>(3 + axis)[block.first / baked_block_size] = cell.high[axis];
        }
    });
}

} // namespace

Result<BakedStore> BakedStore::create(const Positions& positions,
                                      const Allocator& allocator) noexcept {
    FRUSTA_CHECK(check_numbered(positions.size()),
                 unless(positions.format() != Format::float64, Error::unsupported_format));
    const Result<LoadStage> loader = open_for_loading(positions);
    FRUSTA_CHECK(loader);

    constexpr auto unset = Columns::NewElements::unset;
    const std::size_t count = loader->size();
    BakedStore cloud(allocator);
    Columns sorting(1, 0, allocator);
    FRUSTA_CHECK(cloud.cloud_.points.resize(count, unset));
    FRUSTA_CHECK(sorting.resize(count * (sizeof(Point) / sizeof(float)), unset));

    const std::span<Point> points(sorting.column<Point>(0).data(), count);
    read_points(*loader, points);
    const auto is_finite = [](const Point& p) {
        return std::isfinite(p.at[0]) && std::isfinite(p.at[1]) && std::isfinite(p.at[2]);
    };
    const std::span<Point> finite(points.begin(),
                                  std::partition(points.begin(), points.end(), is_finite));
    FRUSTA_CHECK(cloud.cloud_.bounds.resize(count_blocks(finite.size()), unset));

    sort_into_blocks(finite);
    write_points(points, cloud.cloud_.points);
    write_bounds(finite, cloud.cloud_.bounds);
    cloud.cloud_.finite = finite.size();
    return cloud;
}

} // namespace frusta
