#include "oracle.hpp"

#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

using frusta::Mat4;
using frusta::VertexStore;

// Several times the rounding of a float clip coordinate in these scenes.
constexpr double slack = 2e-4;

void require(bool holds, const char* fault, std::size_t index) {
    if (!holds) {
        throw std::runtime_error(std::string(fault) + " at element " + std::to_string(index));
    }
}

/// A right answer has all of the `certain` bits and only `possible` ones.
struct Bits {
    unsigned certain = 0;
    unsigned possible = 0;

    bool allows(unsigned bits) const { return (certain & ~bits) == 0 && (bits & ~possible) == 0; }
    Bits operator|(Bits other) const {
        return {certain | other.certain, possible | other.possible};
    }
    Bits operator&(Bits other) const {
        return {certain & other.certain, possible & other.possible};
    }
};

constexpr Bits every_bit = {0xFF, 0xFF};

struct Clip {
    double x, y, z, w;

    double screen_x() const { return (1 + x / w) * viewport.width / 2; }
    double screen_y() const { return (1 - y / w) * viewport.height / 2; }

    Bits flags() const {
        const auto beyond = [&](double margin) {
            const auto bit = [&](double excess, unsigned flag) {
                return static_cast<unsigned>(excess > margin) * flag;
            };
            namespace flag = frusta::flag;
            return bit(-w - x, flag::left) | bit(x - w, flag::right) | bit(-w - y, flag::bottom) |
                   bit(y - w, flag::top) | bit(-z, flag::too_near) | bit(z - w, flag::too_far) |
                   bit(-w, flag::behind);
        };
        return {beyond(slack), beyond(-slack)};
    }

    /// Compared in clip space, where the error does not grow near the eye.
    template <class Out>
    bool is_at(const Out& out, std::size_t i) const {
        const double ndc_x = element(out.x, i) * (2 / viewport.width) - 1;
        const double ndc_y = 1 - element(out.y, i) * (2 / viewport.height);
        return std::abs(ndc_x * w - x) <= slack && std::abs(ndc_y * w - y) <= slack &&
               std::abs(element(out.depth, i) * w - z) <= slack;
    }
};

Clip to_clip(const Mat4& matrix, const frusta::Vec3& point) {
    const auto [x, y, z, w] = multiply(matrix, point);
    return {x, y, z, w};
}

Clip to_clip(const Mat4& matrix, const VertexStore& points, std::size_t i) {
    return to_clip(matrix, {points.x()[i], points.y()[i], points.z()[i]});
}

/// `reasons(i)` gives a bit for each reason to drop element i.
template <class Reasons>
void check_kept(const frusta::Strided<const std::uint32_t>& kept, std::size_t count,
                Reasons reasons) {
    std::vector<bool> listed(count);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        const std::size_t index = element(kept, i);
        require(index < count && !listed[index], "a repeated or impossible index", i);
        listed[index] = true;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Bits why = reasons(i);
        require(!listed[i] || why.certain == 0, "kept what cannot be seen", i);
        require(listed[i] || why.possible != 0, "dropped what can be seen", i);
    }
}

} // namespace

void check_points(const Mat4& matrix, const VertexStore& points, const frusta::ScreenPoints& out,
                  const frusta::Summary* summary) {
    require(out.size() == points.size(), "the wrong count", out.size());
    Bits any;
    Bits all = every_bit;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Clip clip = to_clip(matrix, points, i);
        require(clip.is_at(out, i), "wrong coordinates", i);
        if (out.flags.wanted()) {
            const Bits flags = clip.flags();
            require(flags.allows(element(out.flags, i)), "wrong flags", i);
            any = any | flags;
            all = all & flags;
        }
    }
    if (summary != nullptr && !(any.allows(summary->any) && all.allows(summary->all))) {
        throw std::runtime_error("a wrong summary");
    }
}

void check_copy(const VertexStore& points, const frusta::ScreenPoints& out) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        require(element(out.x, i) == points.x()[i] && element(out.y, i) == points.y()[i] &&
                    element(out.depth, i) == points.z()[i],
                "not a copy", i);
    }
}

void check_visible(const Mat4& matrix, const VertexStore& points,
                   const frusta::VisiblePoints& out) {
    check_kept(out.index, points.size(),
               [&](std::size_t i) { return to_clip(matrix, points, i).flags(); });
    for (std::size_t i = 0; i < out.size(); ++i) {
        require(to_clip(matrix, points, element(out.index, i)).is_at(out, i), "wrong coordinates",
                i);
    }
}

void check_boxes(const Mat4& matrix, const BoxCorners& boxes, std::span<const std::uint32_t> kept) {
    check_kept(kept, boxes.min.size(), [&](std::size_t i) {
        Bits shared = every_bit;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto side = [&](unsigned bit) -> const VertexStore& {
                return (corner & bit) != 0 ? boxes.max : boxes.min;
            };
            shared =
                shared & to_clip(matrix, {side(1).x()[i], side(2).y()[i], side(4).z()[i]}).flags();
        }
        return shared;
    });
}

void check_triangles(const Mat4& matrix, const VertexStore& points,
                     std::span<const std::uint32_t> indices, std::span<const std::uint32_t> kept) {
    check_kept(kept, indices.size() / 3, [&](std::size_t i) {
        const Clip a = to_clip(matrix, points, indices[3 * i]);
        const Clip b = to_clip(matrix, points, indices[3 * i + 1]);
        const Clip c = to_clip(matrix, points, indices[3 * i + 2]);
        const double bx = b.screen_x() - a.screen_x();
        const double by = b.screen_y() - a.screen_y();
        const double cx = c.screen_x() - a.screen_x();
        const double cy = c.screen_y() - a.screen_y();
        const double area = by * cx - bx * cy; // Positive in front, as window y grows downward.
        const double doubt = 2e-3 * (std::abs(bx) + std::abs(by) + std::abs(cx) + std::abs(cy));
        const Bits back = {area < -doubt ? 1U : 0U, area <= doubt ? 1U : 0U};
        return (a.flags() & b.flags() & c.flags()) | back;
    });
}

} // namespace bench
