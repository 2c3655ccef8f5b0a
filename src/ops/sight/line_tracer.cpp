// A line is cut to the near and far limits by geometry, and then looked at in spans of nine
// samples, evenly apart in angle. Where two neighbours differ in kind, a search finds the edge
// between them. A span of one kind is drawn if it is straight enough, dropped if it cannot enter
// the image, and otherwise halved.
#include "ops/sight/line_tracer.hpp"

#include "base/attributes.hpp"
#include "camera/distortion.hpp"
#include "kernels/dispatch.hpp"
#include "math/vec3_math.hpp"

#include <limits>

namespace frusta::detail {
namespace {

constexpr std::size_t span_steps = 8;
/// The cosine of 23 degrees. A wider span is halved unseen.
constexpr double widest_span = 0.92;
/// Each narrows an edge to an eighth, so these find it to 2^-25 of a radian.
constexpr int search_rounds = 7;
// These bound the work where rounding decides what is seen, as along the very edge of the image.
constexpr int most_halvings = 28;
constexpr int most_edges = 8;
constexpr int most_spans = 4096;

constexpr std::uint8_t side_flags = flag::left | flag::right | flag::bottom | flag::top;

} // namespace

enum class SampleKind : std::uint8_t { visible, beside_image, beyond_limits, without_pixel };

struct LineTracer::Samples {
    static constexpr std::size_t count = span_steps + 1;

    double t[count];
    float in[3][count];
    float x[count];
    float y[count];
    float depth[count];
    std::uint8_t flags[count];
    SampleKind kinds[count];

    void put(std::size_t i, const Vec3& point) {
        in[0][i] = static_cast<float>(point.x);
        in[1][i] = static_cast<float>(point.y);
        in[2][i] = static_cast<float>(point.z);
    }
    TracedPoint operator[](std::size_t i) const { return {t[i], x[i], y[i], depth[i]}; }
    Vec3 step(std::size_t from, std::size_t to) const {
        return {double{x[to]} - x[from], double{y[to]} - y[from], 0};
    }
    /// The second difference.
    Vec3 bend(std::size_t i) const { return step(i, i + 1) - step(i - 1, i); }
};

class LineTracer::Walk {
public:
    Walk(const LineTracer& tracer, const Vec3& from, const Vec3& to, const Receiver& take)
        : tracer_(tracer), from_(from), along_(to - from), take_(take) {}

    bool is_whole() const { return is_whole_; }

    FRUSTA_NOINLINE void cover(double first, double last) {
        first = std::max(first, 0.0);
        last = std::min(last, 1.0);
        if (first >= last) {
            return;
        }
        // On each side of this place, the angle off the axis only rises or only falls. So a line
        // cannot dip into the field, or out of it, between two samples.
        const double above = from_.z * dot(from_, along_) - along_.z * dot(from_, from_);
        const double below = along_.z * dot(from_, along_) - from_.z * dot(along_, along_);
        const double turning = std::abs(above) < std::abs(below) ? above / below : 0;
        if (turning > first && turning < last) {
            push({turning, last, 0, 0});
            last = turning;
        }
        push({first, last, 0, 0});
        for (; waiting_ != 0 && spans_ < most_spans; ++spans_) {
            visit(stack_[--waiting_]);
        }
        waiting_ = 0;
    }

private:
    struct Span {
        double first, last;
        int halvings, edges;
    };

    Vec3 at(double t) const { return from_ + t * along_; }
    void push(const Span& span) { stack_[waiting_++] = span; }

    /// Leaves out what lies between `end` and `start`.
    void split(const Span& span, double end, double start) {
        if (span.halvings == most_halvings) {
            is_whole_ = false;
            return;
        }
        const int edges = span.edges + (end != start ? 1 : 0);
        if (start < span.last) {
            push({start, span.last, span.halvings + 1, edges});
        }
        if (span.first < end) {
            push({span.first, end, span.halvings + 1, edges});
        }
    }

    void visit(Span span) {
        const Vec3 a = at(span.first);
        const Vec3 b = at(span.last);
        if (!tracer_.camera_.moves() && !tracer_.may_see(a, 0) && !tracer_.may_see(b, 0)) {
            is_whole_ = false;
            return;
        }
        const double to_a = portable_length(a);
        const double to_b = portable_length(b);
        if (dot(a, b) < widest_span * to_a * to_b) {
            const double middle = span.first + (span.last - span.first) * to_a / (to_a + to_b);
            return split(span, middle, middle);
        }
        sample(span.first, span.last);
        if (const std::size_t edge = find_edge(span); edge != span_steps) {
            is_whole_ = false;
            if (span.edges < most_edges) {
                split_at_edge(span, edge);
            }
            return;
        }
        const SampleKind kind = samples_.kinds[0];
        is_whole_ = is_whole_ && kind == SampleKind::visible;
        if (kind == SampleKind::visible ? !draw()
                                        : kind == SampleKind::beside_image && may_enter()) {
            split(span, samples_.t[span_steps / 2], samples_.t[span_steps / 2]);
        }
    }

    /// Their directions divide the chord between those of the ends evenly.
    FRUSTA_NOINLINE void sample(double first, double last) {
        const double to_first = portable_length(at(first)) + 0x1p-200;
        const double to_last = portable_length(at(last)) + 0x1p-200;
        for (std::size_t i = 0; i <= span_steps; ++i) {
            const double done = static_cast<double>(i) * to_first;
            const double left = static_cast<double>(span_steps - i) * to_last;
            samples_.t[i] = i == span_steps ? last : first + (last - first) * done / (done + left);
            samples_.put(i, at(samples_.t[i]));
        }
        tracer_.project(samples_, Samples::count);
        for (std::size_t i = 0; i <= span_steps; ++i) {
            samples_.kinds[i] = kind_of(samples_.flags[i], samples_.t[i]);
        }
    }

    SampleKind kind_of(std::uint8_t flags, double t) const {
        if (flags == 0) {
            return SampleKind::visible;
        }
        // Far beside the image a polynomial is wild, and would have its spans halved in vain.
        if ((flags & (flag::behind | flag::invalid)) != 0 || !tracer_.may_see(at(t), 0)) {
            return SampleKind::without_pixel;
        }
        return (flags & ~side_flags) == 0 ? SampleKind::beside_image : SampleKind::beyond_limits;
    }

    /// A step that changes kind or crosses a seam, or else `span_steps`. Searches take the first
    /// and the last in turn, or they would crawl through a stretch where rounding decides the kind.
    std::size_t find_edge(const Span& span) const {
        const PreparedLens& lens = tracer_.lens_;
        const bool has_seam = lens.family == LensFamily::spherical;
        for (std::size_t tried = 0; tried < span_steps; ++tried) {
            const std::size_t i = span.edges % 2 == 0 ? tried : span_steps - 1 - tried;
            if (samples_.kinds[i] != samples_.kinds[i + 1] ||
                (has_seam && samples_.kinds[i] != SampleKind::without_pixel &&
                 portable_length(samples_.step(i, i + 1)) > 4 * std::min(lens.fx, lens.fy))) {
                return i;
            }
        }
        return span_steps;
    }

    void split_at_edge(const Span& span, std::size_t edge) {
        for (int round = 0; round < search_rounds; ++round) {
            sample(samples_.t[edge], samples_.t[edge + 1]);
            edge = find_edge(span);
            if (edge == span_steps) { // It was only a fast swing around a pole.
                return split(span, samples_.t[span_steps / 2], samples_.t[span_steps / 2]);
            }
        }
        split(span, samples_.t[edge], samples_.t[edge + 1]);
    }

    /// Whether the samples between these two lie along their chord.
    bool is_straight(std::size_t from, std::size_t to) const {
        const double allowed = 0.75 * tracer_.tolerance_; // The rest is for between the samples.
        const Vec3 chord = samples_.step(from, to);
        for (std::size_t i = from + 1; i < to; ++i) {
            const double area = cross(chord, samples_.step(from, i)).z;
            if (area * area > allowed * allowed * dot(chord, chord)) {
                return false;
            }
        }
        return true;
    }

    /// Hands over one, two or four chords, if so few will do.
    bool draw() const {
        const double tolerance = tracer_.tolerance_;
        for (std::size_t i = 1; i < span_steps; ++i) {
            // Uneven steps may hide a jump or a sharp turn.
            const Vec3 bend = samples_.bend(i);
            const Vec3 both = samples_.step(i - 1, i + 1);
            if (4 * dot(bend, bend) > dot(both, both) + tolerance * tolerance) {
                return false;
            }
        }
        for (std::size_t stride = span_steps; stride >= 2; stride /= 2) {
            // The chords overlap here, since one through an inflection can pass by its own middle.
            std::size_t i = 0;
            while (i + stride <= span_steps && is_straight(i, i + stride)) {
                i += stride / 2;
            }
            if (i + stride > span_steps) {
                for (i = 0; i < span_steps; i += stride) {
                    take_(samples_[i], samples_[i + stride]);
                }
                return true;
            }
        }
        return false;
    }

    /// Whether the curve can enter the image between samples that are all beside it.
    bool may_enter() const {
        const LensWindow& window = tracer_.lens_.window;
        const auto& [t, in, x, y, depth, flags, kinds] = samples_;
        for (std::size_t i = 0; i < span_steps; ++i) {
            const double beyond = std::max({double{window.left} - std::max(x[i], x[i + 1]),
                                            double{window.top} - std::max(y[i], y[i + 1]),
                                            std::min(x[i], x[i + 1]) - double{window.right},
                                            std::min(y[i], y[i + 1]) - double{window.bottom}});
            // A step bulges by about an eighth of the bend at its ends.
            const double bend =
                std::max(largest_magnitude(samples_.bend(std::max<std::size_t>(i, 1))),
                         largest_magnitude(samples_.bend(std::min(i + 1, span_steps - 1))));
            if (beyond + tracer_.tolerance_ / 2 < bend / 2) {
                return true;
            }
        }
        return false;
    }

    const LineTracer& tracer_;
    Vec3 from_;
    Vec3 along_;
    const Receiver& take_;
    Samples samples_;
    Span stack_[most_halvings + 2];
    std::size_t waiting_ = 0;
    int spans_ = 0;
    bool is_whole_ = true;
};

PreparedLens without_limits(PreparedLens lens) noexcept {
    lens.nearest = 0;
    lens.farthest = std::numeric_limits<float>::max();
    return lens;
}

LineTracer::LineTracer(const CalibratedCamera& camera, const PreparedLens& lens,
                       double tolerance) noexcept
    : camera_(camera), kernels_(kernels_for<CalibratedKernels>(camera.options())), lens_(lens),
      motion_(motion_bound(camera)) {
    const float size = std::max({lens.window.right, lens.window.bottom, lens.fx, lens.fy,
                                 std::abs(lens.cx), std::abs(lens.cy)});
    tolerance_ = std::max(tolerance, 0x1p-18 * size);
    const double angle = angle_of_reach(lens);
    sine_ = std::sin(angle);
    cosine_ = std::cos(angle);
}

RangeLimits LineTracer::limits_within(double distance) const noexcept {
    const PreparedLens& lens = camera_.internal_lens();
    const double shift = motion_.shift_at(lens.wide ? 0 : distance);
    return {lens.nearest - shift, lens.farthest + shift};
}

bool LineTracer::may_see(const Vec3& point, double radius) const noexcept {
    const double aside = std::sqrt(point.x * point.x + point.y * point.y);
    return aside * cosine_ - point.z * sine_ <=
           radius + motion_.shift_at(aside + std::abs(point.z) + radius) + 0x1p-40 * aside +
               0x1p-40 * std::abs(point.z);
}

void LineTracer::project(Samples& samples, std::size_t count) const {
    auto& [x, y, z] = samples.in;
    if (camera_.moves()) {
        move_to_exposure(camera_, Moved::points, own_frame, {x, y, z, nullptr}, count,
                         {x, y, z, nullptr});
    }
    kernels_.project(own_frame, lens_, {x, y, z, nullptr}, count,
                     {samples.x, samples.y, samples.depth, nullptr, samples.flags, false});
}

std::uint8_t LineTracer::shared_flags(std::span<const Vec3> points) const noexcept {
    Samples samples = {};
    for (std::size_t i = 0; i < points.size(); ++i) {
        samples.put(i, points[i]);
    }
    project(samples, points.size());
    std::uint8_t shared = 0xFF;
    for (std::size_t i = 0; i < points.size(); ++i) {
        shared &= samples.flags[i];
    }
    return shared;
}

bool LineTracer::trace(const Vec3& from, const Vec3& to, RangeLimits limits,
                       Receiver take) const noexcept {
    // The camera's own place has no direction, so there is always a near limit.
    const double size = std::max(largest_magnitude(from), largest_magnitude(to));
    const double nearest = std::max({limits.nearest, 0x1p-36 * size, 1 / farthest_traced});
    const Vec3 along = to - from;
    Walk walk(*this, from, to, take);
    double first = 0;
    double last = 1;
    if (lens_.wide) {
        const double square = std::max(dot(along, along), 0x1p-400);
        const double foot = -dot(from, along) / square;
        const Vec3 closest = from + foot * along;
        const auto within = [&](double radius) {
            return std::sqrt(std::max(radius * radius - dot(closest, closest), 0.0) / square);
        };
        const double hole = within(nearest);
        first = foot - within(limits.farthest);
        last = foot + within(limits.farthest);
        if (hole != 0 && foot + hole > 0 && foot - hole < 1) {
            walk.cover(first, foot - hole);
            first = foot + hole;
        }
    } else {
        const double rise = std::copysign(std::max(std::abs(along.z), 0x1p-400), along.z);
        first = ((rise > 0 ? nearest : limits.farthest) - from.z) / rise;
        last = ((rise > 0 ? limits.farthest : nearest) - from.z) / rise;
        if (along.z == 0 && from.z >= nearest && from.z <= limits.farthest) {
            first = 0; // It may lie on a limit.
            last = 1;
        }
    }
    walk.cover(first, last);
    return walk.is_whole() && first <= 0 && last >= 1;
}

} // namespace frusta::detail
