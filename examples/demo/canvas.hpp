// A z-buffer and its rasteriser, which decides coverage in integers and so leaves no cracks.
#pragma once

#include "vector.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace demo {

inline constexpr int sub_pixel_bits = 8;
/// Holds the largest picture and its guard band, and keeps edge functions far inside 64 bits.
inline constexpr int range_bits = 24;

/// In window coordinates, with x and y in fixed point.
struct Corner {
    std::int32_t x = 0;
    std::int32_t y = 0;
    float depth = 0;
    float inv_w = 1;
    Vector normal = {};
};

/// Samples lie row by row from the window's origin. Shapes may reach beyond the edges.
class Canvas {
public:
    Canvas(int width, int height, bool reversed_depth);

    /// Of either winding. A sample on an edge belongs to exactly one of the two triangles there.
    void draw_triangle(std::array<Corner, 3> corners);
    /// `thickness` and `diameter` are in samples.
    void draw_line(const Corner& from, const Corner& to, int thickness);
    void draw_disc(const Corner& center, double diameter);

    int width() const { return width_; }
    int height() const { return height_; }
    std::size_t index(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>(row * width_ + column);
    }

    bool is_covered(std::size_t sample) const { return std::isfinite(depths_[sample]); }
    std::size_t count_covered() const;
    /// Infinite where nothing was drawn.
    std::vector<float>& depths() { return depths_; }
    const std::vector<float>& depths() const { return depths_; }
    /// Of any length; only triangles write them.
    std::vector<Vector>& normals() { return normals_; }

private:
    /// The depth test. Keeps `depth` if it is nearer than what the sample holds.
    bool claim(std::size_t sample, float depth);

    int width_;
    int height_;
    bool reversed_depth_;
    std::vector<float> depths_;
    std::vector<Vector> normals_;
};

} // namespace demo
