#include "ops/raster/sorted_rays.hpp"

#include "exec/tasks.hpp"
#include "ops/calibrated/way_back.hpp"

#include <cmath>
#include <numeric>

namespace frusta::detail {
namespace {

/// The front face reaches beyond the cube's, so that most lenses need no other.
constexpr float front_face_reach = 1.5f;
/// A cell is about one ray wide, and this many high.
constexpr double rays_per_cell = 4;
constexpr std::uint32_t front_face = 4;
constexpr std::uint32_t no_face = UINT32_MAX;

/// All that a pixel's ray depends on.
using LensKey = std::array<double, 13 + Distortion::max_coefficients>;

LensKey key_of(const CalibratedCamera& camera) {
    const PinholeLens& lens = camera.lens();
    const ImageTurn& turn = camera.image_turn();
    LensKey key = {lens.fx,
                   lens.fy,
                   lens.cx,
                   lens.cy,
                   lens.skew,
                   turn.xx,
                   turn.xy,
                   turn.yx,
                   turn.yy,
                   lens.width,
                   lens.height,
                   static_cast<double>(lens.pixel_center),
                   static_cast<double>(camera.distortion().model())};
    std::ranges::copy(camera.distortion().coefficients(), key.end() - Distortion::max_coefficients);
    return key;
}

/// What an image's `rays` start with. The x, y and pixels follow, and then the starts of the cells.
struct RayHeader {
    LensKey key;
    CubeFace faces[CubeFace::count];
};

struct RayArrays {
    static constexpr std::size_t header_words = sizeof(RayHeader) / sizeof(float);

    static std::size_t words(std::size_t pixels, std::size_t cells) {
        return header_words + 3 * (pixels + floats_per_line) + cells + 2;
    }

    RayArrays(const Columns& memory, std::size_t pixels)
        : x(memory.column<float>(0).data() + header_words), y(x + pixels + floats_per_line),
          pixel(reinterpret_cast<std::uint32_t*>(y + pixels + floats_per_line)),
          starts(pixel + pixels + floats_per_line) {}

    float* x;
    float* y;
    std::uint32_t* pixel;
    std::uint32_t* starts;
};

/// Where each pixel's ray meets the cube.
struct RaysOnCube {
    std::span<float> u;
    std::span<float> v;
    std::span<std::uint32_t> face;

    void set(std::size_t pixel, float x, float y, float z) const {
        if (std::isnan(x)) {
            face[pixel] = no_face;
            return;
        }
        const float aside = std::max(std::abs(x), std::abs(y));
        if (aside <= front_face_reach * z) {
            u[pixel] = x / z;
            v[pixel] = y / z;
            face[pixel] = front_face;
            return;
        }
        const float ray[] = {x, y, z};
        const std::size_t axis = aside <= -z ? 2 : (std::abs(x) == aside ? 0 : 1);
        const std::size_t backward = ray[axis] < 0 ? 1 : 0;
        u[pixel] = ray[(axis + 1 + backward) % 3] / std::abs(ray[axis]);
        v[pixel] = ray[(axis + 2 - backward) % 3] / std::abs(ray[axis]);
        face[pixel] = static_cast<std::uint32_t>(2 * axis + backward);
    }
};

void find_rays_on_cube(const CalibratedCamera& camera, const PixelRows& image,
                       const RaysOnCube& out) {
    const RayForm form = rays_for_depths(DepthMeasure::distance);
    // A lens's size need not be whole, and a last centre may lie beyond it.
    const auto centers = [](double side) {
        return static_cast<std::size_t>(std::ceil(side - 0.5));
    };
    const PixelRows inside = {centers(camera.lens().width), centers(camera.lens().height)};
    Tasks(camera.options().parallel, image.size(), work_of_a_ray).for_each([&](Range pixels) {
        Block found;
        const OutputArrays rays = found.arrays();
        image.for_each_run(pixels, block_size, [&](Range run, std::size_t column, std::size_t row) {
            find_rays_of_run(camera, form, pixel_run_of(camera, column, row), run.count, rays);
            for (std::size_t i = 0; i < run.count; ++i) {
                const bool is_inside = column + i < inside.width && row < inside.height;
                out.set(run.first + i, is_inside ? rays.x[i] : form.no_ray, rays.y[i], rays.z[i]);
            }
        });
    });
}

/// Lays cells over the rays of each face, and returns how many there are in all.
std::uint32_t lay_cells(const RaysOnCube& rays, CubeFace (&faces)[CubeFace::count]) {
    struct Extent {
        float low[2] = {front_face_reach * 2, front_face_reach * 2};
        float high[2] = {front_face_reach * -2, front_face_reach * -2};
        std::size_t rays = 0;
    } extents[CubeFace::count];
    for (std::size_t i = 0; i < rays.face.size();) {
        const std::uint32_t face = rays.face[i];
        if (face == no_face) {
            ++i;
            continue;
        }
        Extent extent = extents[face]; // In registers, for a run of rays.
        for (; i < rays.face.size() && rays.face[i] == face; ++i) {
            extent = {{std::min(extent.low[0], rays.u[i]), std::min(extent.low[1], rays.v[i])},
                      {std::max(extent.high[0], rays.u[i]), std::max(extent.high[1], rays.v[i])},
                      extent.rays + 1};
        }
        extents[face] = extent;
    }
    std::uint32_t cells = 0;
    for (std::size_t i = 0; i < CubeFace::count; ++i) {
        const auto& [low, high, count] = extents[i];
        if (count == 0) {
            faces[i] = {};
            continue;
        }
        constexpr double least_side = 0x1p-20;
        const double across = std::max(double{high[0]} - low[0], least_side);
        const double down = std::max(double{high[1]} - low[1], least_side);
        const double spacing = std::sqrt(across * down / static_cast<double>(count));
        const auto most = static_cast<double>(std::min(count, PointImage::max_side));
        const double columns = std::min(std::ceil(across / spacing), most);
        const double rows = std::min(std::ceil(down / (spacing * rays_per_cell)), most);
        faces[i] = {static_cast<std::uint32_t>(columns),
                    static_cast<std::uint32_t>(rows),
                    cells,
                    {low[0], low[1]},
                    {(columns - 0.25) / across, (rows - 0.25) / down}};
        cells += faces[i].columns * faces[i].rows;
    }
    return cells;
}

/// By counting. `rays` are used up, and `out.starts` holds zeros.
void sort_into_cells(const RaysOnCube& rays, const RayHeader& header, std::size_t cells,
                     const RayArrays& out) {
    const std::span<std::uint32_t> cell_of = rays.face;
    for (std::size_t i = 0; i < cell_of.size(); ++i) {
        if (rays.face[i] == no_face) {
            continue;
        }
        const CubeFace& face = header.faces[rays.face[i]];
        rays.u[i] = static_cast<float>((rays.u[i] - face.start[0]) * face.cells_per_unit[0]);
        rays.v[i] = static_cast<float>((rays.v[i] - face.start[1]) * face.cells_per_unit[1]);
        cell_of[i] = face.first_cell + static_cast<std::uint32_t>(rays.v[i]) * face.columns +
                     static_cast<std::uint32_t>(rays.u[i]);
        ++out.starts[cell_of[i] + 2];
    }
    // Each start is kept one place late, where filling its cell turns it into the next cell's.
    std::partial_sum(out.starts, out.starts + cells + 2, out.starts);
    for (std::uint32_t i = 0; i < cell_of.size(); ++i) {
        if (cell_of[i] != no_face) {
            const std::uint32_t place = out.starts[cell_of[i] + 1]++;
            out.x[place] = rays.u[i];
            out.y[place] = rays.v[i];
            out.pixel[place] = i;
        }
    }
}

Error sort_rays(const CalibratedCamera& camera, ImageState& image) {
    const PixelRows pixels = {image.width, image.height};
    Columns unsorted(3, 0, image.pixels.allocator());
    FRUSTA_CHECK(unsorted.resize(pixels.size(), Columns::NewElements::unset));
    const RaysOnCube rays = {unsorted.column<float>(0), unsorted.column<float>(1),
                             unsorted.column<std::uint32_t>(2)};
    find_rays_on_cube(with_portable_rays(camera), pixels, rays);
    RayHeader header = {key_of(camera), {}};
    const std::size_t cells = lay_cells(rays, header.faces);

    FRUSTA_CHECK(image.rays.resize(0));
    FRUSTA_CHECK(image.rays.reserve(RayArrays::words(pixels.size(), cells)));
    FRUSTA_CHECK(image.rays.resize(RayArrays::words(pixels.size(), cells)));
    sort_into_cells(rays, header, cells, RayArrays(image.rays, pixels.size()));
    std::memcpy(image.rays.column<std::byte>(0).data(), &header, sizeof header);
    return Error::none;
}

RayHeader header_of(const ImageState& image) {
    RayHeader header;
    std::memcpy(&header, image.rays.column<std::byte>(0).data(), sizeof header);
    return header;
}

} // namespace

CalibratedCamera with_portable_rays(const CalibratedCamera& camera) noexcept {
    Options options = camera.options();
    options.arithmetic = Arithmetic::unfused;
    return *camera.with_options(options); // Every backend has that arithmetic.
}

std::array<Vec3, 3> CubeFace::axes(std::size_t face) noexcept {
    constexpr Vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::size_t axis = face / 2;
    const std::size_t backward = face % 2;
    return {units[(axis + 1 + backward) % 3], units[(axis + 2 - backward) % 3],
            (backward != 0 ? -1.0 : 1.0) * units[axis]};
}

Result<SortedRays> SortedRays::of(const CalibratedCamera& camera, ImageState& image) noexcept {
    if (image.rays.size() == 0 || header_of(image).key != key_of(camera)) {
        FRUSTA_CHECK(sort_rays(camera, image));
    }
    const RayArrays arrays(image.rays, image.width * image.height);
    SortedRays rays = {{}, arrays.starts, arrays.x, arrays.y, arrays.pixel};
    std::ranges::copy(header_of(image).faces, rays.faces);
    return rays;
}

} // namespace frusta::detail
