#include "calls/arguments.hpp"

#include "calls/values.hpp"
#include "ops/calibrated/wide_lenses.hpp"

#include <cstring>

namespace frusta::test {
namespace {

/// Floats or doubles: the coordinates from `axis` on.
template <class T>
Rows coordinates(Trial& t, std::size_t size, std::size_t axis, std::size_t components,
                 std::size_t stride, const Vertices& kind) {
    const Format format = sizeof(T) == 4 ? Format::float32 : Format::float64;
    const Rows rows = t.input(size, format, components, stride);
    if (t.setting.shape != nullptr && t.setting.shape->vertices.size() == size) {
        const float* const floats = t.setting.shape->vertices.floats.data() + axis;
        for (std::size_t i = 0; i < size * components; ++i) {
            rows.at<T>(i / components)[i % components] =
                floats[i / components * 3 + i % components];
        }
    }
    if (kind.last_is_zero && rows.usable != 0) {
        std::fill_n(rows.at<T>(size - 1), components, T{0});
    }
    return rows;
}

template <class T>
std::span<const T> plane(Trial& t, std::size_t size, std::size_t axis, const Vertices& kind = {}) {
    const Rows rows = coordinates<T>(t, t.about(size), axis, 1, 0, kind);
    return {rows.at<T>(), rows.count};
}

Positions whole_positions(Trial& t, std::size_t size, const Vertices& kind) {
    const std::size_t form = t.below(kind.doubles || t.rarely() ? 9 : 6);
    if (form < 4) {
        return form < 2 ? planar(t, size, kind)
                        : interleaved(t, size, t.pick<std::size_t>({12, 12, 16, 20, 32, 44}), kind);
    }
    if (form < 6) {
        return quantized(t, size, any_small_format(t));
    }
    return form == 6 ? survey(t, size) : doubles(t, size);
}

CalibratedCamera hostile_real_camera(Trial& t) {
    const PinholeLens lens = {t.mostly(6), t.mostly(6),
                              t.mostly(5), t.mostly(3),
                              t.mostly(0), t.mostly(11),
                              t.mostly(7), t.mostly(0),
                              t.mostly(0), t.pick({PixelCenter::integer, PixelCenter::half})};
    if (t.one_in(8)) {
        ProjectionMatrix matrix = {{6, 0, 5, 0, 0, 6, 3, 0, 0, 0, 1, 0}, lens.width, lens.height};
        matrix.front =
            t.pick({CameraFront::unspecified, CameraFront::positive_w, CameraFront::right_handed});
        for (double& value : matrix.values) {
            value = t.mostly(value);
        }
        return SERIAL(CalibratedCamera::from_projection(matrix, t.options));
    }
    std::vector<double> terms(t.rarely() ? t.below(20) : t.pick<std::size_t>({4, 4, 5, 8, 12, 14}));
    for (double& value : terms) {
        const auto byte = static_cast<int>(t.below(256));
        value = t.mostly(byte == 0 ? 0 : std::ldexp(byte - 128, -7 - byte % 8));
    }
    Distortion warp =
        terms.size() == 4 && t.flip() ? Distortion::fisheye(terms) : Distortion::opencv(terms);
    if (t.one_in(3)) {
        constexpr std::size_t counts[] = {8, 12, 1, 1, 5, 2, 2, 0, 0};
        const std::size_t model = t.below(std::size(counts));
        terms.resize(t.about(counts[model]));
        warp = Distortion::of(static_cast<DistortionModel>(3 + model), terms);
    }
    OpenCvPose pose = {.translation = t.flip() ? t.any(Vec3{}) : Vec3{}};
    pose.rotation[t.below(9)] += t.rarely() ? t.any(0) : 0;
    const CalibratedCamera camera = SERIAL(CalibratedCamera::create(lens, warp, pose, t.options));
    if (!t.one_in(8)) {
        return camera;
    }
    const Vec3 v = t.any(Vec3{0, 0, 5});
    return t.flip() ? SERIAL(camera.with_pose({.translation = v}))
                    : SERIAL(camera.cropped(v.x, v.y, v.z, 4));
}

/// With its image warped, or in motion, or both.
CalibratedCamera perhaps_changed(Trial& t, CalibratedCamera camera) {
    if (t.below(4) == 3) {
        const double width = camera.lens().width;
        const double shear = t.pick({0.0, 0.3});
        const double matrix[] = {t.mostly(-1),    t.mostly(shear), t.mostly(width - 1),
                                 t.mostly(shear), t.mostly(1),     t.mostly(0)};
        camera = SERIAL(camera.warped(matrix, t.mostly(width), camera.lens().height));
    }
    if (t.below(4) == 3) {
        const RollingShutter shutter = {
            {t.mostly(12), t.mostly(t.pick({-1.0, 90.0})), t.mostly(16)},
            {t.mostly(0.2), t.mostly(-0.7), t.mostly(t.pick({0.3, 9.0}))},
            t.mostly(t.pick({0.03, 0.0, -0.03})),
            t.mostly(t.pick({0.0, 0.02})),
            t.mostly(0.01)};
        camera = SERIAL(camera.with_rolling_shutter(shutter));
    }
    return camera;
}

} // namespace

Conventions any_conventions(Trial& t) {
    return {t.pick({Handedness::right, Handedness::left}),
            t.pick({DepthRange::zero_to_one, DepthRange::minus_one_to_one}), t.flip(),
            t.pick({YDirection::up, YDirection::down}), t.pick({YDirection::up, YDirection::down})};
}

Mat4 any_matrix(Trial& t, const Mat4& usual, const Conventions& conventions) {
    if (!t.hostile()) {
        return usual;
    }
    const Result<Mat4> lens = t.pick<Result<Mat4>>(
        {usual, Mat4::identity(),
         perspective({t.mostly(1.5), t.mostly(1), t.mostly(0.5), t.mostly(6)}, conventions),
         orthographic({t.mostly(8), t.mostly(8), t.mostly(-4), t.mostly(4)}, conventions)});
    Mat4 matrix = lens ? *lens : Mat4::identity();
    if (t.flip()) {
        const Result<Mat4> view = look_at(t.any(Vec3{}), {0, 0, 1}, {0, 1, 0}, conventions);
        matrix = view ? matrix * *view : matrix;
    }
    for (std::size_t changes = t.flip() ? t.below(17) : 0; changes > 0; --changes) {
        const std::size_t place = t.below(16);
        matrix(place % 4, place / 4) = t.any(0);
    }
    return matrix;
}

Camera any_camera(Trial& t) {
    if (t.hostile()) {
        const Conventions conventions = any_conventions(t);
        return {any_matrix(t, simple_camera().matrix, conventions),
                {t.mostly(0), t.mostly(0), t.mostly(640), t.mostly(480), t.mostly(0), t.mostly(1)},
                conventions};
    }
    if (t.setting.camera) {
        return *t.setting.camera;
    }
    return t.one_in(4) ? simple_camera(any_conventions(t)) : random_camera(t.random);
}

Projector any_projector(Trial& t, const Camera& camera) {
    const Projector projector =
        SERIAL(Projector::create(camera.matrix, camera.viewport, camera.conventions, t.options));
    if (!t.one_in(16)) {
        return projector;
    }
    const Mat4 model = any_matrix(t, scaling({1, 0.5, 1}));
    return SERIAL(projector.with_model(model));
}

Projector any_projector(Trial& t) {
    return any_projector(t, any_camera(t));
}

ConvexVolume any_volume(Trial& t) {
    const std::size_t kind = t.below(3);
    if (kind == 1) {
        std::vector<Plane> planes(t.rarely() ? 33 : t.pick<std::size_t>({0, 1, 3, 4, 32}));
        for (Plane& plane : planes) {
            plane = {t.any({t.random.signed_unit(), 0, t.random.signed_unit()}), t.any(5)};
        }
        return SERIAL(ConvexVolume::create(planes, t.options));
    }
    const Frustum frustum = Frustum::of(any_projector(t)).value();
    const Vec3 light = t.any(t.one_in(4) ? Vec3{0, -1, 0} : Vec3{1, t.random.between(-2, 1), 0});
    return kind == 0 ? SERIAL(ConvexVolume::of(frustum))
                     : SERIAL(ConvexVolume::casters(frustum, light));
}

const std::vector<CalibratedCamera>& lens_collection() {
    static const std::vector<CalibratedCamera> cameras = [] {
        std::vector<CalibratedCamera> all;
        Random random(13);
        for (int i = 0; i < 60; ++i) {
            Calibration calibration = random_calibration(random, random.pick({1.0, 20.0}));
            calibration.lens.skew = random.pick({0.0, 1.5});
            calibration.lens.z_near = random.pick({0.0, 0.0, 1.0});
            calibration.lens.z_far = random.pick({0.0, 0.0, 6.0});
            all.push_back(calibration.camera());
        }
        return all;
    }();
    return cameras;
}

const std::vector<CalibratedCamera>& wide_lens_collection() {
    static const std::vector<CalibratedCamera> cameras = [] {
        std::vector<CalibratedCamera> all;
        for (Calibration calibration : wide_lenses) {
            calibration.lens.z_far = all.size() % 3 == 0 ? 6 : 0;
            all.push_back(calibration.camera());
        }
        for (const SphericalImage& image :
             {SphericalImage{640, 320}, SphericalImage{640, 64, -0.6, 0.3},
              SphericalImage{300, 200, -1.5, 1, 1, 5.5, 1, 6, PixelCenter::half}}) {
            all.push_back(*CalibratedCamera::panorama(image));
            all.push_back(*CalibratedCamera::range_image(image));
        }
        return all;
    }();
    return cameras;
}

CalibratedCamera any_real_camera(Trial& t, bool fisheye) {
    const auto measured = [&](const CalibratedCamera& camera) {
        const DepthMeasure measure = t.pick({DepthMeasure::z, DepthMeasure::distance});
        return perhaps_changed(t, SERIAL(camera.with_depth_measure(measure)));
    };
    if (t.hostile()) {
        return measured(hostile_real_camera(t));
    }
    static const CalibratedCamera published[] = {kitti_raw.camera(), tum_vi.camera(),
                                                 Calibration{euroc.lens, every_term}.camera()};
    // Two rings, one of each kind, and a fold beyond them.
    static const CalibratedCamera ringed =
        Calibration{euroc.lens, Distortion::opencv({-10.1, 25.002, 0.002, 0, -2.4, -10, 24, 0})}
            .camera();
    const std::optional<Camera>& given = t.setting.camera;
    const auto one_of = [&](const std::vector<CalibratedCamera>& all) -> const CalibratedCamera& {
        return all[t.below(all.size())];
    };
    const CalibratedCamera& lens = // The last is too slow to invert for large counts.
        given         ? (!fisheye && t.one_in(3) ? one_of(wide_lens_collection())
                                                 : published[fisheye ? 1 : t.below(t.count > 300 ? 2 : 3)])
        : t.one_in(8) ? ringed
                      : one_of(t.one_in(3) ? wide_lens_collection() : lens_collection());
    // As far behind the origin as the given camera.
    const OpenCvPose pose = given || t.one_in(3)
                                ? OpenCvPose{.translation = {0, 0, given ? given->matrix(3, 3) : 0}}
                                : random_pose(t.random, 2);
    return measured(SERIAL(lens.with_options(t.options)->with_pose(pose)));
}

Positions planar(Trial& t, std::size_t size, const Vertices& kind) {
    const std::span<const float> planes[] = {plane<float>(t, size, 0, kind),
                                             plane<float>(t, size, 1, kind),
                                             plane<float>(t, size, 2, kind)};
    return Positions::planar(planes[0], planes[1], planes[2]);
}

Positions interleaved(Trial& t, std::size_t size, std::size_t stride, const Vertices& kind) {
    const Rows rows = coordinates<float>(t, size, 0, 3, stride, kind);
    return Positions::interleaved(rows.at<float>(), size, rows.stride);
}

Format any_small_format(Trial& t) {
    if (t.rarely()) {
        return static_cast<Format>(t.below(13));
    }
    return t.pick({Format::snorm16, Format::int16, Format::uint16, Format::unorm16, Format::int8,
                   Format::uint8, Format::snorm8, Format::unorm8, Format::float16});
}

Positions quantized(Trial& t, std::size_t size, Format format) {
    const Rows rows =
        t.input(size, format, 3, bytes_of(format) * t.pick<std::size_t>({4, 3, 16, 7}));
    const double scale = t.pick({7.3, 0.031, 0.0002, 1.0});
    const auto number = [&](double usual) { return static_cast<float>(t.mostly(usual)); };
    const Dequantization map = {{number(scale), number(-scale), number(2 * scale)},
                                {number(0), number(0.7), number(-1.3)}};
    return Positions::quantized(rows.first, size, rows.stride, format,
                                t.hostile() && t.flip() ? Dequantization{} : map);
}

Positions doubles(Trial& t, std::size_t size) {
    if (t.one_in(2)) {
        const std::span<const double> planes[] = {
            plane<double>(t, size, 0), plane<double>(t, size, 1), plane<double>(t, size, 2)};
        return Positions::planar_doubles(planes[0], planes[1], planes[2]);
    }
    const Rows rows = coordinates<double>(t, size, 0, 3, t.pick<std::size_t>({24, 40}), {});
    return Positions::interleaved_doubles(rows.at<double>(), size, rows.stride);
}

Positions survey(Trial& t, std::size_t size) {
    const Rows rows = t.input(size, Format::uint8, 12, t.pick<std::size_t>({34, 12, 28, 35, 13}));
    return Positions::survey(rows.first, size, rows.stride,
                             {{t.mostly(4e-9), t.mostly(-3e-9), t.mostly(1e-9)},
                              {t.mostly(0.5), t.mostly(0), t.mostly(t.random.between(-3, 3))}});
}

Positions any_positions(Trial& t, std::size_t size, const Vertices& kind) {
    if (t.one_in(8)) {
        const std::size_t before = t.below(70);
        return whole_positions(t, before + size, kind).slice(t.about(before), size);
    }
    if (t.below(5) != 4) {
        return whole_positions(t, size, kind);
    }
    const std::size_t stored = t.about(1 + (t.one_in(2) ? t.below(40) : size));
    const Positions all = whole_positions(t, stored, kind);
    return all.subset(any_indices(t, size, stored));
}

Strided<const float> any_floats(Trial& t, std::size_t size) {
    return t.input(t.about(size), Format::float32, 1, t.pick<std::size_t>({4, 4, 12}))
        .view<float>();
}

void fill_below(Trial& t, const Rows& rows, Format format, std::size_t components,
                std::size_t end) {
    const std::size_t size = bytes_of(format);
    const auto set = [&](std::size_t i, std::uint64_t value) { // Its low bytes come first.
        std::memcpy(rows.first + i / components * rows.stride + i % components * size, &value,
                    size);
    };
    const std::size_t total = rows.usable * components;
    for (std::size_t i = 0; i < total; ++i) {
        set(i, end == 0 ? 0 : t.random.bits() % end);
    }
    if (total != 0 && t.rarely()) {
        set(t.random.below(total), t.flip() ? end : UINT64_MAX);
    }
}

Indices any_indices(Trial& t, std::size_t size, std::size_t end, bool restarts) {
    const Format formats[] = {Format::float32, Format::uint8, Format::uint16}; // For their sizes.
    const Format format = formats[t.below(3)];
    const Rows rows = t.input(size, format, 1);
    fill_below(t, rows, format, 1, end);
    for (std::size_t i = 0; restarts && i < rows.usable; ++i) {
        std::memset(rows.at<std::byte>(i), 0xFF, t.random.one_in(7) ? rows.stride : 0);
    }
    if (rows.stride == 1) {
        return {rows.at<std::uint8_t>(), size};
    }
    return rows.stride == 2 ? Indices(rows.at<std::uint16_t>(), size)
                            : Indices(rows.at<std::uint32_t>(), size);
}

ModelMatrices any_models(Trial& t, std::size_t size) {
    const std::size_t layout = t.below(4);
    const std::size_t height = layout < 2 ? 4 : 3;
    const Rows rows = t.input(size, Format::float32, 4 * height,
                              16 * height + t.pick<std::size_t>({0, 0, 32, 4}));
    const std::size_t down = layout % 2 == 0 ? 1 : 4; // From one element to its neighbours.
    const std::size_t across = layout % 2 == 0 ? height : 1;
    const bool wild = t.setting.special_values;
    const bool left_random = (t.hostile() || height == 3) && t.one_in(3);
    for (std::size_t i = 0; i < rows.usable && !left_random; ++i) {
        float* const m = rows.at<float>(i);
        const std::uint64_t dice = t.random.bits() % 32;
        const float one = wild && dice < 4 ? 0.0f : 1.0f;
        for (std::size_t k = 0; k < 9; ++k) {
            float& value = m[k % 3 * down + k / 3 * across];
            const float small = value > -9 && value < 9 ? value * 0.05f : 0;
            const bool flattened = dice >= 28 && k % 3 == 1;
            value = flattened ? 0 : one * (k % 4 == 0 ? 1 + small : small);
        }
        if (height == 4) {
            m[3 * down] = wild && dice % 4 == 0 ? 0.01f : 0;
            m[3 * down + across] = m[3 * down + 2 * across] = 0;
            m[15] = one;
        }
    }
    constexpr decltype(&ModelMatrices::row_major_4x4) makers[] = {
        ModelMatrices::column_major_4x4, ModelMatrices::row_major_4x4,
        ModelMatrices::column_major_3x4, ModelMatrices::row_major_3x4};
    return makers[layout](rows.at<float>(), size, rows.stride);
}

ModelMatrices any_listed_models(Trial& t, std::size_t size) {
    if (t.below(4) != 3) {
        return any_models(t, size);
    }
    const std::size_t stored = 1 + size / 2;
    const ModelMatrices all = any_models(t, stored);
    return all.subset(any_indices(t, size, stored));
}

PixelGrid any_image_size(Trial& t) {
    const std::size_t pixels = std::max<std::size_t>(t.count, 1);
    const std::size_t width = pixels > 5000 ? t.pick<std::size_t>({1024, 700})
                                            : t.pick<std::size_t>({pixels, 1, (pixels + 2) / 3});
    return {width, pixels / width};
}

ClipPoints float_outputs(Trial& t, std::size_t size, bool with_w) {
    const auto array = [&] { return Strided<float>(t.array<float>(size)); };
    const auto side_by_side = [&](std::size_t components, std::size_t stride) {
        return t.output_rows(size, 4 * components, stride, Holds::floats);
    };
    const std::size_t layout = t.below(7);
    Points xyz;
    if (layout < 2) {
        xyz = {array(), array(), array()};
    } else if (layout == 2 && with_w) {
        const Rows rows = side_by_side(4, t.pick<std::size_t>({16, 28}));
        return ClipPoints::interleaved(rows.at<float>(), size, rows.stride);
    } else if (layout < 5) {
        const Rows rows = side_by_side(3, t.pick<std::size_t>({12, 12, 12, 16, 32}));
        xyz = Points::interleaved(rows.at<float>(), size, rows.stride);
    } else if (layout == 5) {
        const Rows rows = side_by_side(2, t.pick<std::size_t>({8, 8, 20}));
        const std::size_t stride = rows.stride < 8 ? 0 : rows.stride;
        xyz = {{rows.at<float>(), size, stride},
               {detail::advance(rows.at<float>(), 4), size, stride},
               t.output<float>(size, 4)};
    } else {
        return {t.output<float>(size, 4), t.output<float>(size, 4), t.output<float>(size, 4),
                with_w ? t.output<float>(size, 4) : Strided<float>{}};
    }
    return {xyz.x, xyz.y, xyz.z, with_w ? array() : Strided<float>{}};
}

Points point_outputs(Trial& t, std::size_t size) {
    const ClipPoints floats = float_outputs(t, size, false);
    return {floats.x, floats.y, floats.z};
}

Points packed_outputs(Trial& t, std::size_t size) {
    return Points::packed(t.output_rows(size, 12, 0, Holds::floats).at<float>(), size);
}

DoublePoints double_outputs(Trial& t, std::size_t size) {
    if (t.below(3) == 1) {
        const Rows rows = t.output_rows(size, 24, t.pick<std::size_t>({24, 40}), Holds::doubles);
        return DoublePoints::interleaved(rows.at<double>(), size, rows.stride);
    }
    return {t.output<double>(size, 8), t.output<double>(size, 8), t.output<double>(size, 8)};
}

ScreenPoints screen_outputs(Trial& t, std::size_t size, bool may_have_w) {
    const ClipPoints floats = float_outputs(t, size, may_have_w && t.flip());
    return {floats.x, floats.y, floats.z, floats.w,
            t.below(3) == 0 ? Strided<std::uint8_t>{} : t.output<std::uint8_t>(size)};
}

VisiblePoints visible_outputs(Trial& t, std::size_t size) {
    const ClipPoints floats = float_outputs(t, size, t.flip());
    return {floats.x, floats.y, floats.z, floats.w, t.output<std::uint32_t>(size, 4)};
}

void list_indices(Trial& t, std::size_t total, std::span<std::uint32_t>& kept, const Forms& forms,
                  bool ascending) {
    const std::size_t size =
        t.list(forms, total, 1, [&](std::size_t room) { kept = t.array<std::uint32_t>(room); });
    kept = kept.first(size);
    for (std::size_t i = 0; i < t.to_check(size); ++i) {
        t.require(kept[i] < total && (!ascending || i == 0 || kept[i - 1] < kept[i]),
                  "indices name elements, in order");
    }
}

} // namespace frusta::test
