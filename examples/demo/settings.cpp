#include "settings.hpp"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <vector>

namespace demo {
namespace {

constexpr int longest_side = 8192;
constexpr std::int64_t most_samples = std::int64_t{1} << 25; // At up to 40 bytes each.
constexpr double widest_flat_lens = 170;

/// An option that sets `value` from a word. The first choice is the default.
template <class T>
void add_choice(CLI::App& app, const char* name, T& value, const char* help,
                const std::vector<std::pair<const char*, T>>& choices) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) {
        words.emplace_back(choice.first);
    }
    const auto choose = [&value, choices](const std::string& chosen) {
        for (const auto& [word, meaning] : choices) {
            if (chosen == word) {
                value = meaning;
            }
        }
    };
    app.add_option_function<std::string>(name, choose, help)
        ->check(CLI::IsMember(words))
        ->default_str(words.front());
}

/// CLI::Range lets NaN through.
CLI::Validator within(double low, double high) {
    char range[64];
    std::snprintf(range, sizeof(range), "from %g to %g", low, high);
    const auto check = [=](const std::string& text) {
        const double value = std::strtod(text.c_str(), nullptr);
        return value >= low && value <= high ? "" : text + " is not a number " + range;
    };
    return {check, range};
}

void add_picture_options(CLI::App& app, Settings& settings) {
    app.add_option("-o,--output", settings.output, "The PNG file to write");
    app.add_option("--width", settings.width, "In pixels")->check(within(1, longest_side));
    app.add_option("--height", settings.height, "In pixels")->check(within(1, longest_side));
    app.add_option("--supersample", settings.supersample, "Samples along each side of a pixel")
        ->check(within(1, 4));
    add_choice(
        app, "--draw", settings.style, "A model without triangles is drawn as points",
        {{"solid", Style::solid}, {"wireframe", Style::wireframe}, {"points", Style::points}});
    app.add_option("--point-size", settings.point_size, "In pixels")->check(within(1, 32));
    app.add_option("--points-per-pixel", settings.points_per_pixel,
                   "Level of detail: bakes the points, and draws about this many for each pixel")
        ->check(within(0.01, 1000));
    using frusta::Cull;
    add_choice(app, "--cull", settings.cull, "Which faces to drop",
               {{"none", Cull::none}, {"back", Cull::back}, {"front", Cull::front}});
}

void add_camera_options(CLI::App& app, Settings& settings) {
    add_choice(app, "--camera", settings.camera, "Which of frusta's cameras makes the view",
               {{"orbit", CameraKind::orbit},
                {"basis", CameraKind::basis},
                {"view-plane", CameraKind::view_plane}});
    add_choice(app, "--up", settings.up, "The model's axis that points up",
               {{"y", UpAxis::y}, {"z", UpAxis::z}});
    app.add_option("--target", settings.target, "What to look at, in model radii from its centre")
        ->check(within(-1000, 1000))
        ->default_str("0 0 0");
    app.add_option("--azimuth", settings.azimuth, "Degrees to the right of the model's front")
        ->check(within(-360, 360));
    app.add_option("--elevation", settings.elevation, "Degrees above the horizon")
        ->check(within(-90, 90));
    app.add_option("--distance", settings.distance,
                   "From the target, in model radii; without it the model is framed")
        ->check(within(0.001, 1000));
    add_choice(app, "--lens", settings.lens, "Which of frusta's lenses projects the view",
               {{"perspective", LensKind::perspective},
                {"infinite", LensKind::infinite},
                {"orthographic", LensKind::orthographic},
                {"pinhole", LensKind::pinhole},
                {"fisheye", LensKind::fisheye}});
    app.add_option("--fov", settings.fov,
                   "The vertical field of view, in degrees; above 170 for a fisheye only")
        ->check(within(1, 360));
}

void add_library_options(CLI::App& app, Settings& settings) {
    using frusta::Backend;
    using frusta::Conventions;
    add_choice(app, "--conventions", settings.conventions, "Each gives the same picture",
               {{"opengl", Conventions::opengl()},
                {"direct3d", Conventions::direct3d()},
                {"vulkan", Conventions::vulkan()},
                {"metal", Conventions::metal()},
                {"webgpu", Conventions::webgpu()}});
    std::vector<std::pair<const char*, Backend>> backends = {{"automatic", Backend::automatic}};
    for (const Backend backend : frusta::available_backends()) {
        backends.emplace_back(frusta::name(backend), backend);
    }
    add_choice(app, "--backend", settings.backend, "Of those that this CPU has", backends);
}

} // namespace

std::optional<Settings> parse_settings(int argc, const char* const* argv) {
    Settings settings;
    bool reversed_depth = false;
    model::Moment moment;

    CLI::App app("Draws a model with a software renderer built on frusta.", "demo");
    app.add_option("model", settings.model, "OBJ, PLY, STL, glTF, 3DS...; by default the bunny");
    CLI::Option* const time =
        app.add_option("--time", moment.seconds, "Poses a glTF model, in seconds of its animation")
            ->check(within(0, 1e6));
    app.option_defaults()->always_capture_default();
    app.add_option("--animation", moment.animation, "Which of the file's animations")->needs(time);
    add_picture_options(app, settings);
    add_camera_options(app, settings);
    add_library_options(app, settings);
    app.add_flag("--reversed-depth", reversed_depth, "Put the near plane at depth 1");
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::fputs(app.help().c_str(), stdout);
        return std::nullopt;
    }

    settings.conventions.reversed_depth = reversed_depth;
    if (time->count() > 0) {
        if (!settings.model) {
            throw std::runtime_error("--time needs a glTF model");
        }
        settings.moment = moment;
    }
    if (settings.fov > widest_flat_lens && settings.lens != LensKind::fisheye) {
        throw std::runtime_error("a --fov above 170 needs --lens fisheye");
    }
    if (std::int64_t{settings.sample_columns()} * settings.sample_rows() > most_samples) {
        throw std::runtime_error("the picture would have more than " +
                                 std::to_string(most_samples) +
                                 " samples: lower --width, --height or --supersample");
    }
    return settings;
}

} // namespace demo
