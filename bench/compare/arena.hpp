// The vertices and outputs of one case. Contenders that use the same layout use the same memory, so
// none has better pages or cache sets than another.
#pragma once

#include "family.hpp"
#include "peers/vertex_job.hpp"
#include "support/scene.hpp"

#include <frusta/screen_store.hpp>
#include <frusta/visible.hpp>

#include <map>

namespace bench {

using LoadedPeer = Named<Peer>;

/// The scene's camera, as peers take it.
Camera peer_camera(const frusta::Mat4& matrix = camera_matrix());

/// Must outlive the contenders that it makes.
class Arena {
public:
    /// Judges the first `count` outputs in that layout.
    using Judge = std::function<void(Layout layout, std::size_t count)>;

    /// `outputs` is the room in each output, if that is not the number of points.
    explicit Arena(frusta::VertexStore points, std::size_t outputs = 0);

    frusta::VertexStore& points() { return points_; }
    frusta::Positions input(Layout layout);
    frusta::ScreenPoints output(Layout layout, bool with_flags = false);
    frusta::VisiblePoints visible(Layout layout);
    std::span<std::uint32_t> kept();

    /// Compares x, y, depth, and perhaps flags, with the projection by `matrix`.
    Judge projection(bool with_flags = false, const frusta::Mat4& matrix = camera_matrix());

    /// Compares with the points that the scene's camera can see.
    Judge visibility();

    Outputs outputs(Layout layout, const Judge& judge);

    /// `call` returns how many outputs it wrote.
    template <class Call>
    Contender contender(const std::string& name, Role role, Layout out, const Judge& judge,
                        const Call& call) {
        return bench::contender(name, role, outputs(out, judge), call);
    }

    /// `Projector::project`, with its views made beforehand, like a peer's Job.
    Contender project(const std::string& name, Role role, const frusta::Projector& projector,
                      const frusta::Positions& in, Layout out, bool with_flags = false);

    /// Appends the peers that do `work`. Members that `extra` sets are passed on to them.
    void add_peers(std::vector<Contender>& contenders, const std::vector<LoadedPeer>& peers,
                   Work work, Role role, const Judge& judge, const Job& extra = {},
                   const frusta::Mat4& matrix = camera_matrix());

    /// The same for all that read one of `layouts`: tuned builds as rivals, and stock ones as
    /// usual.
    void add_rivals(std::vector<Contender>& contenders, const Peers& peers, Work work,
                    std::initializer_list<Layout> layouts, const Judge& judge,
                    const Job& extra = {}, const frusta::Mat4& matrix = camera_matrix());

private:
    const float* interleaved_input(Layout layout);
    void spoil(Layout layout);

    frusta::VertexStore points_;
    std::size_t room_;
    frusta::ScreenStore screen_;
    std::map<Layout, Buffer<float>> inputs_;
    std::map<Layout, Buffer<float>> outputs_;
    Buffer<std::uint32_t> kept_;
};

} // namespace bench
