// The results of each family have the same bits on every backend, compiler and platform.
#include "calls/arguments.hpp"
#include "ops/calibrated/motions.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"
#include "support/point_clouds.hpp"

namespace frusta::test {
namespace {

void check_pinned(std::uint64_t unfused, std::uint64_t fused,
                  Borrowed<std::uint64_t, const Options&> hash_of) {
    on_every_backend([&](const Options& options) {
        CHECK(hash_of(options) == (options.arithmetic == Arithmetic::fused ? fused : unfused));
    });
}

Projector literal_projector(const std::array<double, 16>& rows, const Options& options) {
    return Camera{Mat4::from_row_major(rows.data()), Viewport::sized(1920, 1080),
                  Conventions::opengl()}
        .projector(options);
}

TEST_CASE("images of triangles have their pinned hash, whatever the arithmetic") {
    check_pinned(0xF139E0014470024F, 0xF139E0014470024F, [](const Options& options) {
        Random random(23);
        std::vector<float> floats(std::size_t{3} * 120);
        for (float& coordinate : floats) {
            coordinate = 4 * random.signed_unit();
        }
        const Mesh mesh = Mesh::unindexed(Positions::packed(floats.data(), 120));
        std::vector<float> scratch(scratch_size(mesh));
        std::vector<float> weights(std::size_t{48} * 32);
        pinned::Hash hash;
        const auto add = [&](const CameraRef& camera) {
            PointImage image = PointImage::create(48, 32).value();
            draw_triangles(camera, mesh, scratch, image).value();
            triangle_weights(camera, mesh, image, {{weights, {}, {}}}).value();
            const Picture picture(image, options);
            for (std::size_t i = 0; i < weights.size(); ++i) {
                hash.add(picture.index[i]);
                hash.add_float(picture.depth[i]);
                hash.add_float(weights[i]);
            }
        };
        const double matrix[] = {0.9, 0,    0.1, 0.2, 0, 1.3, 0.4, -0.3,
                                 0,   0.51, -1,  2.9, 0, 0.5, -1,  3};
        add(Projector::create(Mat4::from_row_major(matrix), Viewport::sized(48, 32), {}, options)
                .value());
        for (const Calibration& calibration : {Calibration{euroc.lens, {}}, euroc, tum_vi}) {
            add(calibration.camera(options)
                    .resized(48, 32)
                    ->with_depth_measure(calibration.is_fisheye() ? DepthMeasure::distance
                                                                  : DepthMeasure::z)
                    .value());
        }
        return hash.value();
    });
}

TEST_CASE("results have their pinned hash") {
    static_assert(pinned_fused_hash != pinned_unfused_hash);
    check_pinned(pinned_unfused_hash, pinned_fused_hash, [](const Options& options) {
        return hash_of_results(options.backend, options.arithmetic);
    });
}

/// Bounds and matrices made by exact operations alone, and a camera made of literals.
struct PinnedBounds {
    static constexpr std::size_t count = pinned::count;

    std::vector<float> floats = std::vector<float>(18 * count);
    Projector projector;
    pinned::Hash hash;

    explicit PinnedBounds(const Options& options)
        : projector(literal_projector({0.72, 0, -0.54, 0.27, 0.2688, 1.536, 0.3584, -0.16, -0.5875,
                                       0.2856, -0.7834, 6.02, -0.576, 0.28, -0.768, 6.1},
                                      options)) {
        Random random(12);
        for (std::size_t i = 0; i < floats.size(); ++i) {
            const float scale = i % 18 < 3 || i % 18 >= 15 ? 8 : 1;
            floats[i] = random.one_in(200) ? random.special() : scale * random.signed_unit();
        }
    }

    Boxes boxes() const { return Boxes::interleaved(floats.data(), count, 72); }
    Spheres spheres() const { return Spheres::interleaved(floats.data(), count, 72); }
    ModelMatrices models() const { return ModelMatrices::column_major_3x4(&floats[6], count, 72); }
    ConvexVolume casters() const {
        return ConvexVolume::casters(Frustum::of(projector).value(), {0.3, -1, 0.2}).value();
    }

    void add(std::span<const std::uint32_t> words) {
        for (const std::uint32_t word : words) {
            hash.add(word);
        }
    }
    void add(std::span<const float> values) {
        for (const float value : values) {
            hash.add_float(value);
        }
    }
};

/// `results(bounds)` makes its calls, and adds what they give to `bounds`.
void check_pinned_bounds(std::uint64_t unfused, std::uint64_t fused,
                         void (*results)(PinnedBounds&)) {
    check_pinned(unfused, fused, [&](const Options& options) {
        PinnedBounds bounds(options);
        results(bounds);
        return bounds.hash.value();
    });
}

TEST_CASE("the pinned hash of convex volumes") {
    check_pinned_bounds(0x75C789034A155D13, 0x75C789034A155D13, [](PinnedBounds& pin) {
        const ConvexVolume casters = pin.casters();
        for (const auto& [normal, offset] : casters.planes()) {
            pin.hash.add(std::bit_cast<std::uint64_t>(normal.x + offset));
        }
        std::vector<std::uint32_t> kept(PinnedBounds::count);
        pin.add({kept.data(), casters.cull(pin.boxes(), kept).value()});
        pin.add({kept.data(), casters.cull(pin.spheres(), kept).value()});
        pin.add({kept.data(), casters.cull(pin.boxes().min, kept).value()});
        const Box box = bounds_of(pin.boxes().min.slice(0, 40), casters.options()).value();
        pin.hash.add(std::bit_cast<std::uint64_t>(box.max.y - box.min.z));
    });
}

TEST_CASE("the pinned hash of draws") {
    check_pinned_bounds(0x165850C62696DBD6, 0xE8B06158FDF7FD51, [](PinnedBounds& pin) {
        const Positions corners = pin.boxes().min;
        const Positions meshes[] = {corners.slice(0, 5), corners.slice(5, 37), corners.slice(9, 0)};
        std::uint32_t mesh_of[50];
        for (std::uint32_t i = 0; i < 50; ++i) {
            mesh_of[i] = i % 3;
        }
        const Draws draws = {meshes, mesh_of, pin.models().slice(0, 50)};
        const std::size_t count = project_draws(pin.projector, draws, {}).value();
        std::vector<float> values(4 * count);
        project_draws(pin.projector, draws, ScreenPoints::packed(values.data(), count)).value();
        pin.add(values);
        transform_draws_to_clip(pin.projector.matrix(), draws,
                                ClipPoints::packed(values.data(), count), {},
                                pin.projector.options())
            .value();
        pin.add(values);
    });
}

TEST_CASE("the pinned hash of levels of detail") {
    check_pinned_bounds(0x6D32ACCE3356460A, 0x4CE74A3CD43DC56F, [](PinnedBounds& pin) {
        std::vector<float> values(PinnedBounds::count);
        std::vector<std::uint32_t> kept(PinnedBounds::count);
        const auto add_all = [&](const auto& bounds) {
            screen_sizes(pin.projector, bounds, values).value();
            pin.add(values);
            nearest_w(pin.projector, bounds, values).value();
            pin.add(values);
            pin.add({kept.data(), cull_by_size(pin.projector, bounds, 100, kept).value()});
        };
        add_all(pin.boxes());
        add_all(pin.spheres());
        add_all(Objects(pin.boxes(), pin.models()));
        add_all(Objects(pin.spheres(), pin.models()));
        const Meshlets meshlets = {pin.spheres(), pin.boxes().max, pin.spheres().radii};
        pin.add({kept.data(), cull_meshlets(pin.projector, meshlets, kept).value()});
    });
}

TEST_CASE("the pinned hash of objects") {
    check_pinned_bounds(0xC4C0DB67FFFA8687, 0xB2071BAB7CDBE4D9, [](PinnedBounds& pin) {
        constexpr std::size_t count = PinnedBounds::count;
        const Options& options = pin.projector.options();
        const ConvexVolume views[] = {ConvexVolume::of(Frustum::of(pin.projector).value()).value(),
                                      pin.casters()};
        std::vector<std::uint32_t> words(count);
        std::vector<float> world(6 * count);
        for (const Objects& objects :
             {Objects(pin.boxes(), pin.models()), Objects(pin.spheres(), pin.models())}) {
            pin.add({words.data(), cull_objects(views[0], objects, words).value()});
            view_masks(views, objects, words).value();
            pin.add(words);
            world_boxes(objects, WorldBoxes::interleaved(world.data(), count), options).value();
            pin.add(world);
            world_spheres(objects, WorldSpheres::interleaved(world.data(), count), options).value();
            pin.add(world);
        }
    });
}

TEST_CASE("the pinned hash of depth order and of baked boxes") {
    check_pinned_bounds(0x921325A64EE60240, 0x921325A64EE60240, [](PinnedBounds& pin) {
        std::vector<std::uint32_t> scratch(sort_scratch_size(PinnedBounds::count));
        std::vector<std::uint32_t> kept(PinnedBounds::count);
        const auto add_both = [&](const auto& bounds) {
            pin.add({kept.data(), sort_by_depth(pin.projector, bounds, scratch, kept).value()});
            pin.add({kept.data(), pin.casters().cull(*BakedBoxes::create(bounds), kept).value()});
        };
        add_both(pin.boxes());
        add_both(Objects(pin.spheres(), pin.models()));
        pin.add({kept.data(), sort_by_depth(pin.projector, pin.spheres(), scratch, kept).value()});
    });
}

TEST_CASE("the pinned hash of objects' rectangles") {
    check_pinned(0xA7B39E66AE2CF809, 0x3CB11D32CF56DFDB, [](const Options& options) {
        constexpr std::size_t n = pinned::count;
        Random random(13);
        std::vector<float> floats(18 * n);
        std::ranges::generate(floats, [&] { return random.signed_unit(); });
        const auto models = ModelMatrices::column_major_3x4(&floats[6 * n], n);

        const Projector projector = literal_projector(
            {0.9, 0, 0.1, 0, 0, 1.6, 0, 0.2, 0, 0, -1.02, 0.9, 0, 0, -1, 1.7}, options);
        ScreenStore screen = ScreenStore::create(n).value();
        const ScreenRects out = {screen.x(), {}, {}, screen.y(), screen.depth(), screen.flags()};
        pinned::Hash hash;
        for (const Objects& objects : {Objects(Boxes::interleaved(floats.data(), n), models),
                                       Objects(Spheres::interleaved(floats.data(), n), models)}) {
            project_objects(projector, objects, out).value();
            hash.add(screen);
        }
        return hash.value();
    });
}

TEST_CASE("the pinned hash of skinning") {
    check_pinned(0xA87AA32900B4C13F, 0xFB6C339F0A33DF4E, [](const Options& options) {
        constexpr std::size_t n = pinned::count;
        constexpr std::size_t joint_count = 50;
        Random random(12);
        std::vector<float> floats(9 * n);
        std::vector<std::uint16_t> shorts(4 * n);
        std::vector<std::uint8_t> joints(4 * n);
        std::ranges::generate(floats, [&] { return random.signed_unit(); });
        std::ranges::generate(shorts, [&] { return static_cast<std::uint16_t>(random.bits()); });
        std::ranges::generate(joints,
                              [&] { return static_cast<std::uint8_t>(random.below(joint_count)); });
        const auto matrices = ModelMatrices::row_major_3x4(floats.data(), joint_count);
        const auto four = Influences::packed(joints.data(), floats.data(), n);
        const auto seven = four.with(Influences::packed(joints.data(), shorts.data(), n, 3));
        const auto triples = [&](std::size_t i) {
            return Positions::packed(&floats[3 * n * i], n);
        };
        const Positions targets[] = {triples(1), triples(2)};
        const float weights[] = {0.3f, -0.7f};

        std::vector<float> posed(12 * n);
        const auto out = [&](std::size_t i) { return Points::packed(&posed[3 * n * i], n); };
        skin_positions({matrices, four}, triples(0), out(0), options).value();
        skin_vertices(
            {matrices, seven},
            {{triples(0), out(1), {targets, weights}}, {triples(1), out(2)}, {triples(2), out(3)}},
            options)
            .value();
        pinned::Hash hash;
        for (const float value : posed) {
            hash.add_float(value);
        }
        return hash.value();
    });
}

// A strip with restarts, most of whose triangles are cut.
TEST_CASE("the pinned hash of strips, loops and lean triangles") {
    check_pinned(0x47324ACD1AB11001, 0x2C64DD05E29CADBF, [](const Options& options) {
        constexpr std::size_t length = 600;
        Random random(2027);
        std::vector<float> floats(3 * length);
        std::vector<std::uint16_t> indices(length);
        for (float& value : floats) {
            value = random.signed_unit() * 8;
        }
        for (std::uint16_t& index : indices) {
            index =
                static_cast<std::uint16_t>(random.one_in(9) ? 0xFFFF : random.below(length - 7));
        }
        const Projector projector = literal_projector(
            {0.9, 0, 0.1, 0.3, 0, 1.6, 0, 0, 0.05, 0.02, -1.02, 5, 0, 0, -1, 6.1}, options);
        Mesh mesh = {Positions::packed(floats.data(), length), indices, Topology::strip, true, 7};
        std::vector<float> scratch(scratch_size(mesh));

        const std::size_t room = length * max_pieces_per_triangle;
        std::vector<std::vector<float>> fields(5, std::vector<float>(room));
        std::vector<std::uint32_t> sources(room);
        const TriangleArrays out = {{{.x = fields[0], .depth = fields[1]},
                                     {.y = fields[2]},
                                     {.inv_w = fields[3], .weights = {fields[4]}}},
                                    sources};
        const std::size_t count =
            setup_triangles(projector, mesh, scratch, out, {Cull::back, {}, 900}).value();
        pinned::Hash hash;
        for (std::size_t i = 0; i < count; ++i) {
            hash.add(sources[i]);
            for (const std::vector<float>& field : fields) {
                hash.add_float(field[i]);
            }
        }
        mesh.topology = Topology::loop;
        std::vector<ScreenLine> lines(length);
        lines.resize(clip_lines(projector, mesh, scratch, lines).value());
        for (const ScreenLine& line : lines) {
            hash.add(line.source);
            hash.add_float(line.vertices[0].x);
            hash.add_float(line.vertices[1].depth);
        }
        return hash.value();
    });
}

TEST_CASE("the pinned hash of clamped triangles and nearest w") {
    check_pinned(0x98255F474717FB1B, 0xC798888357F471A0, [](const Options& options) {
        constexpr std::size_t n = 300;
        Random random(2028);
        std::vector<float> floats(3 * n);
        std::ranges::generate(floats, [&] { return random.signed_unit() * 8; });
        const Projector projector = literal_projector(
            {0.9, 0, 0.1, 0.3, 0, 1.6, 0, 0, 0.05, 0.02, -2, 6, 0, 0, -1, 6.1}, options);
        const Mesh mesh = Mesh::unindexed(Positions::packed(floats.data(), n), Topology::strip);
        std::vector<float> scratch(scratch_size(mesh));
        std::vector<ScreenTriangle> pieces(n * max_pieces_per_clamped_triangle);
        pieces.resize(
            clip_triangles(projector, mesh, scratch, pieces, {.depth_clamp = true}).value());
        pinned::Hash hash;
        for (const ScreenTriangle& piece : pieces) {
            hash.add(piece.source);
            hash.add_float(piece.vertices[0].x);
            hash.add_float(piece.vertices[1].depth);
        }
        std::vector<float> w(n / 2);
        project_boxes(projector, Boxes::interleaved(floats.data(), w.size()), {.nearest_w = w})
            .value();
        for (const float value : w) {
            hash.add_float(value);
        }
        return hash.value();
    });
}

std::uint64_t hash_of_lenses(const std::vector<CalibratedCamera>& lenses, const Options& options) {
    constexpr std::size_t width = 19;
    constexpr std::size_t count = width * 11;
    Random random(1313);
    std::vector<float> floats(3 * count);
    std::vector<std::uint16_t> depths(count);
    for (float& value : floats) {
        value = random.one_in(40) ? random.special() : 8 * random.signed_unit();
    }
    for (std::uint16_t& depth : depths) {
        depth = random.one_in(9) ? 0 : static_cast<std::uint16_t>(random.bits());
    }
    ScreenStore screen = ScreenStore::create(count).value();
    const Points points = {screen.x(), screen.y(), screen.depth()};
    pinned::Hash hash;
    for (const CalibratedCamera& shared : lenses) {
        if (shared.distortion().coefficients().size() == 14 ||
            shared.distortion().model() == DistortionModel::fov) {
            continue; // Their constants come from the C library's sines and tangents.
        }
        const CalibratedCamera camera =
            *shared.with_options(options)
                 ->with_pose(random_pose(random))
                 ->with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}));
        camera.project(Positions::packed(floats.data(), count), screen).value();
        hash.add(screen, count);
        hash.add(count_visible(camera, Positions::packed(floats.data(), count)).value());

        const CalibratedCamera small = *camera.resized(width, 11);
        DepthUnprojector::create(small)
            ->unproject(SensorDepth::of_uint16(depths.data(), width, 11, 0.001), points)
            .value();
        hash.add(screen, count);
        remap_maps(tum_vi.camera(), small, {screen.x(), screen.y()}).value();
        hash.add(screen, count);
    }
    return hash.value();
}

TEST_CASE("the pinned hash of real cameras") {
    check_pinned(0xAAAD031D08694FD6, 0x37F2BA906309C64F,
                 [](const Options& options) { return hash_of_lenses(lens_collection(), options); });
}

TEST_CASE("the pinned hash of the wide and the spherical lenses") {
    check_pinned(0xAD841468EBCC723E, 0xC403601025B0DDA3, [](const Options& options) {
        return hash_of_lenses(wide_lens_collection(), options);
    });
}

TEST_CASE("the pinned hash of cameras that move, with warped images") {
    check_pinned(0xEE18256A082D1D07, 0xF5C6FDBA5D48C2C6, [](const Options& options) {
        constexpr std::size_t count = 203;
        Random random(2424);
        std::vector<float> floats(3 * count);
        for (float& value : floats) {
            value = random.one_in(40) ? random.special() : 8 * random.signed_unit();
        }
        ScreenStore screen = ScreenStore::create(count).value();
        const Points points = {screen.x(), screen.y(), screen.depth()};
        pinned::Hash hash;
        for (const Warp& warp : warps_of(euroc.lens)) {
            const Calibration calibration = random.pick({euroc, tum_vi});
            const CalibratedCamera still = calibration.camera(options, random_pose(random));
            const CalibratedCamera camera = warp.of(*still.with_rolling_shutter(driving));
            camera.project(Positions::packed(floats.data(), count), screen).value();
            hash.add(screen, count);
            unproject(camera, Positions::packed(floats.data(), count), points).value();
            hash.add(screen, count);
        }
        return hash.value();
    });
}

// Baking, and every kernel of the family. The level of detail depends on the store's order.
TEST_CASE("the pinned hash of the calls for viewers") {
    check_pinned(0xCF28803FE62F2B27, 0xCF28803FE62F2B27, [](const Options& options) {
        Random random(14);
        constexpr std::size_t count = 40000;
        std::vector<float> floats(3 * count);
        for (std::size_t i = 0; i < floats.size(); ++i) {
            floats[i] = random.signed_unit() * (i % 3 == 2 ? 0.125F : 8);
        }
        const BakedStore baked =
            BakedStore::create(Positions::packed(floats.data(), count)).value();
        const double matrix[] = {0.9, 0,    0.1, 0.2, 0, 1.3, 0.4, -0.3,
                                 0,   0.51, -1,  5.9, 0, 0.5, -1,  6};
        const Projector projector =
            Projector::create(Mat4::from_row_major(matrix), Viewport::sized(48, 32), {}, options)
                .value();
        pinned::Hash hash;
        PointImage image = PointImage::create(48, 32).value();
        for (const DrawOptions& how :
             {DrawOptions{}, {.points_per_pixel = 0.7}, {.size_in_world = 0.6}}) {
            image.clear();
            draw_points(projector, baked, image, how).value();
            const Picture picture(image, options);
            for (std::size_t i = 0; i < picture.index.size(); ++i) {
                hash.add(picture.index[i]);
                hash.add_float(picture.depth[i]);
            }
            hash.add(find_hidden(projector, baked, image, {}, {0.25, 0.01, 1}).value());
        }
        const Plane planes[] = {{{1, 0, 0}, 3}, {{0, -1, 0}, 2}};
        hash.add(count_selected(*ConvexVolume::create(planes, options), baked).value());
        hash.add(count_selected(projector, {5.5, 3, 30, 21.25}, baked).value());
        hash.add(pick_point(projector, {20, 12}, baked).value().value_or(PickedPoint{}).index);
        return hash.value();
    });
}

} // namespace
} // namespace frusta::test
