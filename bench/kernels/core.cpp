// The calls that project, transform and cull.
#include "stage.hpp"

#include <frusta/frusta.hpp>

#include <cstring>

namespace bench {
namespace {

using namespace frusta;

template <bool WithFlags>
Workload planar(const Input& input) {
    Stage stage(input);
    if (WithFlags) {
        stage.out.flags = stage.screen->flags();
    }
    return stage.project(2 * point_bytes + (WithFlags ? 1 : 0), nullptr);
}

template <std::size_t Floats>
Workload interleaved(const Input& input) {
    Stage stage(input);
    const Buffer<float> from = interleave(*input.points, Floats);
    stage.in = Positions::interleaved(from.data(), stage.count, Floats * sizeof(float));
    Buffer<float> to;
    if (Floats == 3) {
        to = {3 * stage.count, Use::output};
        stage.out = ScreenPoints::packed(to.data(), stage.count);
    }
    return stage.project(Floats * sizeof(float) + point_bytes, std::pair(from, to));
}

template <Format Encoding>
Workload quantized(const Input& input) {
    Stage stage(input);
    const Quantized encoded = quantize(*input.points, Encoding, 4);
    stage.in = encoded.positions;
    return stage.project(4 * sizeof(std::uint16_t) + point_bytes, encoded);
}

Workload doubles(const Input& input) {
    Stage stage(input);
    const Buffer<float> floats = interleave(*input.points, 3);
    const Buffer<double> wide(floats.size(), Use::input);
    std::copy(floats.begin(), floats.end(), wide.begin());
    stage.in = Positions::packed_doubles(wide.data(), stage.count);
    return stage.project(3 * sizeof(double) + point_bytes, wide);
}

/// In records of 34 bytes, as in a LAS file with colours.
Workload survey(const Input& input) {
    constexpr std::size_t record_bytes = 34;
    Stage stage(input);
    const Buffer<float> floats = interleave(*input.points, 3);
    const Buffer<std::uint8_t> records(record_bytes * stage.count, Use::input);
    for (std::size_t i = 0; i < floats.size(); ++i) {
        const auto thousandths = static_cast<std::int32_t>(floats[i] * 1000);
        std::memcpy(&records[i / 3 * record_bytes + i % 3 * sizeof thousandths], &thousandths,
                    sizeof thousandths);
    }
    stage.in = Positions::survey(records.data(), stage.count, record_bytes, {{1e-3, 1e-3, 1e-3}});
    return stage.project(record_bytes + point_bytes, records);
}

Workload subset(const Input& input) {
    Stage stage(input);
    for (std::size_t i = 0; i < stage.count; ++i) {
        stage.words[i] = static_cast<std::uint32_t>(i * 7919 % stage.count);
    }
    stage.in = stage.in.subset(stage.list());
    return stage.project(2 * point_bytes + index_bytes, nullptr);
}

Workload instances(const Input& input) {
    const std::size_t vertices = std::min<std::size_t>(24, input.points->size());
    const std::size_t count = input.points->size() / vertices;
    const auto call = [models = make_models(count), vertices, count](const Stage& s) {
        return project_instances(s.projector, s.in.slice(0, vertices),
                                 ModelMatrices::column_major_4x4(models.data(), count), s.out);
    };
    return Stage(input, count * vertices).run(point_bytes, call, count * 16 * sizeof(float));
}

Workload to_clip(const Input& input) {
    return Stage(input).run(7 * sizeof(float), [](const Stage& s) {
        return transform_to_clip(s.projector.matrix(), s.in,
                                 {s.out.x, s.out.y, s.out.depth, s.screen->inv_w()},
                                 s.projector.options());
    });
}

template <bool Normals>
Workload affine(const Input& input) {
    const Mat4 matrix = Mat4::from_column_major(make_models(1).data());
    return Stage(input).run(2 * point_bytes, [matrix](const Stage& s) {
        const Options& options = s.projector.options();
        return Normals ? transform_normals(matrix, s.in, s.xyz(), Normalize::yes, options)
                       : transform(matrix, s.in, s.xyz(), options);
    });
}

/// A stage whose points are window coordinates.
Stage in_window(const Input& input) {
    Stage stage(input);
    const Points window = *stage.points;
    stage.projector.project(stage.in, {window.x, window.y, window.z}).value();
    return stage;
}

Workload unproject(const Input& input) {
    const auto back =
        Unprojector::create(camera_matrix(), viewport, conventions, input.options).value();
    return in_window(input).run(2 * point_bytes,
                                [back](const Stage& s) { return back.unproject(s.in, s.xyz()); });
}

Workload pixels(const Input& input) {
    return in_window(input).run(2 * sizeof(float) + index_bytes, [](const Stage& s) {
        return to_pixels(s.points->x(), s.points->y(), {.width = 1920, .height = 1080},
                         {.offset = s.list()}, s.projector.options());
    });
}

template <bool Baked>
Workload visible(const Input& input) {
    const Stage stage(input);
    const auto baked =
        std::make_shared<BakedStore>(Baked ? BakedStore::create(stage.in).value() : BakedStore());
    const auto call = [baked](const Stage& s) {
        const VisiblePoints out = {s.out.x, s.out.y, s.out.depth, {}, s.list()};
        return Baked ? project_visible(s.projector, *baked, out)
                     : project_visible(s.projector, s.in, out);
    };
    // Of a baked cloud, little but the visible points is read.
    const std::size_t written = call(stage).value() * (point_bytes + index_bytes);
    return stage.run(Baked ? 0 : point_bytes, call, Baked ? 2 * written : written);
}

template <bool AsSpheres>
Workload cull_volumes(const Input& input) {
    const Stage stage(input);
    const auto boxes = std::make_shared<BoxCorners>(make_boxes(*input.points));
    std::ranges::fill(stage.screen->inv_w(), 0.1F);
    const Frustum frustum = Frustum::create(camera_matrix(), conventions, input.options).value();
    const auto call = [boxes, frustum](const Stage& s) {
        return AsSpheres ? frustum.cull(Spheres{s.in, s.screen->inv_w()}, s.list())
                         : frustum.cull(Boxes{boxes->min, boxes->max}, s.list());
    };
    return stage.run((AsSpheres ? 4 : 6) * sizeof(float), call, call(stage).value() * index_bytes);
}

Workload rects(const Input& input) {
    const auto boxes = std::make_shared<BoxCorners>(make_boxes(*input.points));
    return Stage(input).run(10 * sizeof(float), [boxes](const Stage& s) {
        return project_boxes(s.projector, {boxes->min, boxes->max},
                             {s.out.x, s.out.y, s.out.depth, s.screen->inv_w()});
    });
}

/// Culls to a list of numbers, or clips to ScreenTriangles.
template <class Out>
Workload triangles(const Input& input) {
    constexpr bool clips = std::is_same_v<Out, ScreenTriangle>;
    const Stage stage(input);
    const auto indices = std::make_shared<std::vector<std::uint32_t>>(input.indices);
    const Mesh mesh = {stage.in, *indices};
    const Buffer<float> scratch(scratch_size(mesh), Use::output);
    const std::size_t room = clips ? count_clipped_triangles(stage.projector, mesh, scratch).value()
                                   : indices->size() / 3;
    const Buffer<Out> out(room, Use::output);
    const auto call = [indices, mesh, scratch, out](const Stage& s) {
        if constexpr (clips) {
            return clip_triangles(s.projector, mesh, scratch, out, {Cull::back});
        } else {
            return cull_triangles(s.projector, mesh, scratch, out, {Cull::back});
        }
    };
    return stage.run(point_bytes, call,
                     indices->size() * index_bytes + call(stage).value() * sizeof(Out));
}

const KernelFamily core_kernels({
    {"planar", planar<false>},
    {"flags", planar<true>},
    {"packed", interleaved<3>},
    {"stride16", interleaved<4>},
    {"stride32", interleaved<8>},
    {"float16", quantized<Format::float16>},
    {"snorm16", quantized<Format::snorm16>},
    {"doubles", doubles},
    {"survey", survey},
    {"subset", subset},
    {"instances", instances},
    {"to_clip", to_clip},
    {"transform", affine<false>},
    {"normals", affine<true>},
    {"unproject", unproject},
    {"pixels", pixels},
    {"visible", visible<false>},
    {"baked", visible<true>},
    {"boxes", cull_volumes<false>},
    {"spheres", cull_volumes<true>},
    {"rects", rects},
    {"cull_triangles", triangles<std::uint32_t>, Takes::triangles},
    {"clip_triangles", triangles<ScreenTriangle>, Takes::triangles},
});

} // namespace
} // namespace bench
