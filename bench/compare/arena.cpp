#include "arena.hpp"

#include "oracle.hpp"

#include <frusta/frustum.hpp>

#include <algorithm>
#include <cstring>

namespace bench {
namespace {

constexpr std::size_t floats_in(Layout layout) {
    return static_cast<std::size_t>(layout);
}

} // namespace

Camera peer_camera(const frusta::Mat4& matrix) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const float x = narrow(viewport.width / 2);
    const float y = narrow(viewport.height / 2);
    Camera camera = {.matrix = {},
                     .scale = {x, -y, 1, 0},
                     .offset = {x, y, 0, 0},
                     .planes = {},
                     .to_window = {}};
    to_floats(matrix, camera.matrix);
    to_floats(viewport_matrix() * matrix, camera.to_window);
    const frusta::Frustum frustum = frusta::Frustum::create(matrix, conventions).value();
    for (std::size_t i = 0; i < 6; ++i) {
        const frusta::Plane& plane = frustum.planes()[i];
        const double values[4] = {plane.normal.x, plane.normal.y, plane.normal.z, plane.offset};
        std::ranges::transform(values, camera.planes[i], narrow);
    }
    return camera;
}

Arena::Arena(frusta::VertexStore points, std::size_t outputs)
    : points_(std::move(points)), room_(outputs != 0 ? outputs : points_.size()),
      screen_(frusta::ScreenStore::create(std::max(room_, points_.size())).value()) {}

const float* Arena::interleaved_input(Layout layout) {
    if (!inputs_.contains(layout)) {
        inputs_[layout] = interleave(points_, floats_in(layout));
    }
    return inputs_[layout].data();
}

frusta::Positions Arena::input(Layout layout) {
    if (layout == Layout::planar) {
        return points_;
    }
    return frusta::Positions::interleaved(interleaved_input(layout), points_.size(),
                                          floats_in(layout) * sizeof(float));
}

frusta::ScreenPoints Arena::output(Layout layout, bool with_flags) {
    frusta::ScreenPoints out = {screen_.x(), screen_.y(), screen_.depth()};
    if (layout != Layout::planar) {
        const std::size_t floats = floats_in(layout);
        const Buffer<float>& buffer =
            outputs_.try_emplace(layout, floats * screen_.size(), Use::output).first->second;
        out = frusta::ScreenPoints::interleaved(buffer.data(), screen_.size(),
                                                floats * sizeof(float));
    }
    if (with_flags) {
        out.flags = screen_.flags();
    }
    return out;
}

frusta::VisiblePoints Arena::visible(Layout layout) {
    const frusta::ScreenPoints out = output(layout);
    if (layout == Layout::vec4) {
        auto* index = reinterpret_cast<std::uint32_t*>(out.x.data() + 3);
        return {out.x, out.y, out.depth, {}, {index, out.size(), out.x.stride_bytes()}};
    }
    return {out.x, out.y, out.depth, {}, kept()};
}

std::span<std::uint32_t> Arena::kept() {
    if (kept_.empty()) {
        kept_ = {room_, Use::output};
    }
    return kept_;
}

void Arena::spoil(Layout layout) {
    // All ones: NaN, and an index and flags that cannot be right.
    const auto fill = [](auto span) {
        std::ranges::fill(std::as_writable_bytes(span), std::byte{0xFF});
    };
    if (layout == Layout::planar) {
        fill(screen_.x());
        fill(screen_.y());
        fill(screen_.depth());
    } else {
        fill(std::span<float>(outputs_.at(layout)));
    }
    fill(screen_.flags());
    fill(std::span<std::uint32_t>(kept_));
}

Arena::Judge Arena::projection(bool with_flags, const frusta::Mat4& matrix) {
    return [this, with_flags, matrix](Layout layout, std::size_t count) {
        check_points(matrix, points_, output(layout, with_flags).slice(0, count));
    };
}

Arena::Judge Arena::visibility() {
    return [this](Layout layout, std::size_t kept) {
        check_visible(camera_matrix(), points_, visible(layout).slice(0, kept));
    };
}

Outputs Arena::outputs(Layout layout, const Judge& judge) {
    return {room_, [this, layout] { spoil(layout); },
            [layout, judge](std::size_t count) { judge(layout, count); }};
}

Contender Arena::project(const std::string& name, Role role, const frusta::Projector& projector,
                         const frusta::Positions& in, Layout out, bool with_flags) {
    return contender(name, role, out, projection(with_flags, projector.matrix()),
                     [projector, in, screen = output(out, with_flags)] {
                         projector.project(in, screen).value();
                         return in.size();
                     });
}

void Arena::add_peers(std::vector<Contender>& contenders, const std::vector<LoadedPeer>& peers,
                      Work work, Role role, const Judge& judge, const Job& extra,
                      const frusta::Mat4& matrix) {
    for (const auto& [name, peer] : peers) {
        if (peer.work != work) {
            continue;
        }
        Job job = extra;
        job.camera = peer_camera(matrix);
        job.count = points_.size();
        job.flags = screen_.flags().data();
        job.kept = kept_.data();
        if (job.in[0] == nullptr) {
            job.in[0] = peer.in == Layout::planar ? points_.x().data() : interleaved_input(peer.in);
        }
        job.in[1] = points_.y().data();
        job.in[2] = points_.z().data();
        const frusta::ScreenPoints out = output(peer.out);
        job.out[0] = out.x.data();
        job.out[1] = out.y.data();
        job.out[2] = out.depth.data();
        contenders.push_back(
            contender(name, role, peer.out, judge, [job, run = peer.run] { return run(job); }));
    }
}

void Arena::add_rivals(std::vector<Contender>& contenders, const Peers& peers, Work work,
                       std::initializer_list<Layout> layouts, const Judge& judge, const Job& extra,
                       const frusta::Mat4& matrix) {
    for_each_peer<Peer>(peers, [&](std::string name, Role role, const Peer& peer) {
        if (layouts.size() > 1 && role == Role::rival && peer.in == Layout::packed) {
            name += ", vec3";
        }
        if (std::ranges::count(layouts, peer.in) != 0) {
            add_peers(contenders, {{name, peer}}, work, role, judge, extra, matrix);
        }
    });
}

} // namespace bench
