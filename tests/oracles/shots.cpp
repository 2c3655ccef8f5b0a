#include "oracles/shots.hpp"

#include "camera/support.hpp"

#include <map>

namespace frusta::oracles {
namespace {

const std::map<std::string, model::Model>& models() {
    static const auto loaded = [] {
        std::map<std::string, model::Model> by_name;
        for (const char* file : {"bunny.obj", "cat.3ds", "horse.3ds", "asteroid-low.3ds"}) {
            by_name[file] = model::read(std::string(FRUSTA_GLMARK2_MODELS) + "/" + file);
        }
        return by_name;
    }();
    return loaded;
}

bool is_at_either(double value, double low, double high, double tolerance) {
    return std::min(std::abs(value - low), std::abs(value - high)) <= tolerance;
}

} // namespace

Projector Shot::projector(const Conventions& conventions, Backend backend) const {
    const Mat4 mirror = scaling(camera_tests::ahead({1, 1, -1}, conventions));
    Orbit mirrored = orbit;
    mirrored.target = camera_tests::moved(mirror, orbit.target);
    const Result<Mat4> projection = is_orthographic ? orthographic_off_center(lens, conventions)
                                                    : perspective_off_center(lens, conventions);
    return Projector::create(*projection * frusta::orbit(mirrored, conventions).value() * mirror,
                             viewport, conventions, {.backend = backend})
        .value();
}

void for_each_shot(const std::function<void(const Shot&)>& test) {
    camera_tests::Dice dice(30);
    for (const auto& entry : models()) {
        INFO(entry.first);
        const model::Model& model = entry.second;
        const double r = *std::max_element(model.half_size.begin(), model.half_size.end());
        const auto shoot = [&](const doctest::String& name, double distance, const OffCenterLens& l,
                               bool is_orthographic) {
            INFO(name);
            const Orbit orbit = {dice.point(0.05 * r), distance * r, dice.within(3),
                                 dice.within(1)};
            const OffCenterLens lens = {l.left * r, l.right * r,  l.bottom * r,
                                        l.top * r,  l.z_near * r, l.z_far * r};
            test({model, orbit, lens, is_orthographic});
        };
        shoot("close by", 2, {-0.5, 0.6, -0.35, 0.3, 1.6, 2.5}, false);
        shoot("orthographic", 2, {-0.6, 0.7, -0.4, 0.45, 1.6, 2.5}, true);
        shoot("inside", 0.02, {-0.2, 0.2, -0.12, 0.12, 0.1, 4}, false);
        shoot("inside, wide", 0.02, {-0.7, 0.9, -0.6, 0.5, 0.15, 0.8}, false);
    }
}

Vec3 in_opengl_window(float x, float y, float depth, const Conventions& conventions) {
    return {x, conventions.window_y == YDirection::up ? y : 2 * viewport.y + viewport.height - y,
            conventions.reversed_depth ? viewport.min_depth + viewport.max_depth - depth : depth};
}

bool is_on_near_or_far(const Vec3& point) {
    return is_at_either(point.z, viewport.min_depth, viewport.max_depth, depth_tolerance);
}

bool is_on_a_plane(const Vec3& point) {
    return is_at_either(point.x, viewport.x, viewport.x + viewport.width, pixel_tolerance) ||
           is_at_either(point.y, viewport.y, viewport.y + viewport.height, pixel_tolerance) ||
           is_on_near_or_far(point);
}

double window_error(const Vec3& a, const Vec3& b) {
    using camera_tests::gap;
    return std::max(gap(std::hypot(a.x - b.x, a.y - b.y) / pixel_tolerance, 0),
                    gap((a.z - b.z) / depth_tolerance, 0));
}

} // namespace frusta::oracles
