// The rows that cull local boxes under model matrices. A rival is the caller's own loop for the
// world boxes, followed by one of frusta's calls on those boxes for each view.
#include "compare/family.hpp"
#include "compare/oracle.hpp"
#include "peers/objects/job.hpp"

#include <frusta/model.hpp>
#include <frusta/object_culling.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr std::size_t objects_in_a_scene = 100'000;

/// The objects, their views, and room for what a rival makes of them.
class ObjectScene {
public:
    ObjectScene(const Trial& trial, std::size_t view_count)
        : count(trial.size(objects_in_a_scene)), models_(make_models(count)),
          corners_(6 * count, Use::input),
          world_(6 * (count + 16), Use::output), exact_{
                                                     frusta::VertexStore::create(count).value(),
                                                     frusta::VertexStore::create(count).value()} {
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            corners_[i] = (i % 6 < 3 ? -0.05F : 0.05F) * static_cast<float>(1 + i % 7);
        }
        find_exact_boxes();
        for (std::size_t v = 0; v < view_count; ++v) {
            matrices_.push_back(camera_matrix() *
                                frusta::translation({3 * static_cast<double>(v), 0, 0}));
            frusta_.push_back(
                frusta::Frustum::create(matrices_[v], conventions, trial.options()).value());
            views.push_back(frusta::ConvexVolume::of(frusta_[v]).value());
            lists.emplace_back(count, Use::output);
        }
        kept.resize(view_count);
    }

    frusta::Objects objects() const {
        return {frusta::Boxes::interleaved(corners_.data(), count),
                frusta::ModelMatrices::column_major_4x4(models_.data(), count)};
    }

    Outputs outputs() {
        return {count, [this] { std::ranges::fill(kept, 0); }, [this](std::size_t) { judge(); }};
    }

    void judge() const {
        for (std::size_t v = 0; v < views.size(); ++v) {
            check_boxes(matrices_[v], exact_, lists[v].first(kept[v]));
        }
    }

    void add_rivals(const Trial& trial, std::vector<Contender>& all) {
        const LocalBoxes local = {corners_.data(), models_.data(), count};
        const auto plane = [&](std::size_t i) {
            return world_.subspan(i * (count / 16 + 1) * 16, count);
        };
        add_rivals(trial, all, PackedWorldBoxesJob{local, world_.data()},
                   frusta::Boxes::interleaved(world_.data(), count));
        add_rivals(trial, all,
                   PlanarWorldBoxesJob{local,
                                       {plane(0).data(), plane(1).data(), plane(2).data()},
                                       {plane(3).data(), plane(4).data(), plane(5).data()}},
                   {frusta::Positions::planar(plane(0), plane(1), plane(2)),
                    frusta::Positions::planar(plane(3), plane(4), plane(5))});
    }

    const std::size_t count;
    std::vector<frusta::ConvexVolume> views;
    std::vector<Buffer<std::uint32_t>> lists;
    std::vector<std::size_t> kept;

private:
    template <class Job>
    void add_rivals(const Trial& trial, std::vector<Contender>& all, const Job& job,
                    const frusta::Boxes& world) {
        Outputs rivals = outputs();
        rivals.spoil = [this] { std::ranges::fill(world_, 0.0F); };
        const auto add = [&](const std::string& name, Role role, PeerCall<Job> place) {
            const auto place_and_cull = [this, job, world, place] {
                place(job);
                for (std::size_t v = 0; v < views.size(); ++v) {
                    kept[v] = frusta_[v].cull(world, lists[v]).value();
                }
                return count;
            };
            all.push_back(contender(name + ", then Frustum::cull", role, rivals, place_and_cull));
        };
        for_each_peer<PeerCall<Job>>(trial.peers(), add);
    }

    /// Each term of a coordinate is least at one end of the box, and greatest at the other.
    void find_exact_boxes() {
        const std::span<float> lows[] = {exact_.min.x(), exact_.min.y(), exact_.min.z()};
        const std::span<float> highs[] = {exact_.max.x(), exact_.max.y(), exact_.max.z()};
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t row = 0; row < 3; ++row) {
                double low = models_[16 * i + 12 + row];
                double high = low;
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    const double factor = models_[16 * i + 4 * axis + row];
                    const double a = factor * corners_[6 * i + axis];
                    const double b = factor * corners_[6 * i + 3 + axis];
                    low += std::min(a, b);
                    high += std::max(a, b);
                }
                lows[row][i] = static_cast<float>(low);
                highs[row][i] = static_cast<float>(high);
            }
        }
    }

    Buffer<float> models_;
    Buffer<float> corners_;
    Buffer<float> world_;
    BoxCorners exact_;
    std::vector<frusta::Mat4> matrices_;
    std::vector<frusta::Frustum> frusta_;
};

void objects_in_one_view(Trial& trial) {
    ObjectScene scene(trial, 1);
    std::vector all = {contender("frusta", Role::subject, scene.outputs(), [&] {
        return scene.kept[0] =
                   frusta::cull_objects(scene.views[0], scene.objects(), scene.lists[0]).value();
    })};
    scene.add_rivals(trial, all);
    trial.run(objects_in_a_scene, all);
}

void objects_in_five_views(Trial& trial) {
    ObjectScene scene(trial, 5);
    const Buffer<std::uint32_t> masks(scene.count, Use::output);
    const auto judge_masks = [&](std::size_t) {
        for (std::size_t v = 0; v < scene.views.size(); ++v) {
            scene.kept[v] = 0;
            for (std::uint32_t i = 0; i < scene.count; ++i) {
                scene.lists[v][scene.kept[v]] = i;
                scene.kept[v] += masks[i] >> v & 1;
            }
        }
        scene.judge();
    };
    const Outputs outputs = {scene.count, [&] { std::ranges::fill(masks, 0U); }, judge_masks};
    std::vector all = {contender("frusta", Role::subject, outputs, [&] {
        frusta::view_masks(scene.views, scene.objects(), masks).value();
        return scene.count;
    })};
    scene.add_rivals(trial, all);
    trial.run(objects_in_a_scene, all);
}

const RowFamily object_rows(50,
                            {{"objects", "local boxes under 4x4 matrices, one view",
                              objects_in_one_view, 0.95, 2},
                             {"views", "the same, five views", objects_in_five_views, 1.3, 2.5}});

} // namespace
} // namespace bench
