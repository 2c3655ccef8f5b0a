// Arguments that the families which take bounds share: random ones for the comparison with the
// reference, and exact ones for pinned hashes.
#pragma once

#include "kernels/arguments.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"

#include <frusta/convex_volume.hpp>
#include <frusta/objects.hpp>

namespace frusta::test {

/// Rows of `floats` coordinates each, at `stride`.
inline const float* random_rows(Trial& trial, std::size_t floats, std::size_t stride) {
    auto* const first = reinterpret_cast<float*>(trial.input(trial.count, 4 * floats, stride, 4));
    for (std::size_t i = 0; i < floats * trial.count; ++i) {
        first[i / floats * (stride / 4) + i % floats] = trial.coordinate();
    }
    return first;
}

inline Boxes boxes_of_any_form(Trial& trial) {
    return trial.random.one_in(4) ? Boxes::interleaved(random_rows(trial, 6, 40), trial.count, 40)
                                  : random_boxes(trial, true);
}

inline Spheres spheres_of_any_form(Trial& trial) {
    if (trial.random.one_in(2)) {
        return {trial.positions(trial.count), trial.floats(trial.count)};
    }
    const auto stride = trial.random.pick<std::size_t>({16, 28});
    return Spheres::interleaved(random_rows(trial, 4, stride), trial.count, stride);
}

inline Objects objects_of_any_form(Trial& trial) {
    const ModelMatrices models =
        trial.random.one_in(4)
            ? ModelMatrices::row_major_3x4(random_rows(trial, 12, 48), trial.count)
            : random_models(trial, trial.count);
    return trial.random.one_in(2) ? Objects(boxes_of_any_form(trial), models)
                                  : Objects(spheres_of_any_form(trial), models);
}

inline ConvexVolume volume_of_any_kind(Trial& trial) {
    const Frustum frustum = trial.camera().frustum(trial.options);
    std::vector<Plane> planes(trial.random.pick<std::size_t>({0, 1, 3, 32}));
    for (Plane& plane : planes) {
        plane = {{trial.random.signed_unit(), 0, trial.random.signed_unit()}, 5};
    }
    return trial.random
        .pick({ConvexVolume::of(frustum), ConvexVolume::create(planes, trial.options),
               ConvexVolume::casters(frustum, {1, trial.random.signed_unit(), 0})})
        .value();
}

/// Records what `cull(kept)` lists, given the exact room or room for all.
template <class Cull>
void record_list(Trial& trial, const Result<std::size_t>& count, Cull cull) {
    const std::size_t exact = count.value();
    REQUIRE(cull(room_for<std::uint32_t>(trial, exact, trial.count)).value() == exact);
    trial.keep_only(exact);
}

/// Bounds and matrices made by exact operations alone, and a camera made of literals.
struct PinnedBounds {
    static constexpr std::size_t count = pinned::count;

    std::vector<float> floats = std::vector<float>(18 * count);
    Projector projector;
    pinned::Hash hash;

    explicit PinnedBounds(const Options& options) : projector(literal_projector(options)) {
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

private:
    static Projector literal_projector(const Options& options) {
        const double rows[] = {0.72,    0,      -0.54,   0.27, 0.2688, 1.536, 0.3584, -0.16,
                               -0.5875, 0.2856, -0.7834, 6.02, -0.576, 0.28,  -0.768, 6.1};
        return Projector::create(Mat4::from_row_major(rows), Viewport::sized(1920, 1080),
                                 Conventions::opengl(), options)
            .value();
    }
};

/// `results(bounds)` makes its calls, and adds what they give to `bounds`.
template <class Results>
void check_pinned_bounds(std::uint64_t unfused, std::uint64_t fused, Results results) {
    on_every_backend([&](const Options& options) {
        PinnedBounds bounds(options);
        results(bounds);
        CHECK(bounds.hash.value() == (options.arithmetic == Arithmetic::fused ? fused : unfused));
    });
}

} // namespace frusta::test
