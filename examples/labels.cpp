// Labels on a map: only those in view, the nearest first, and none on top of another.
// A destination that is out of view gets a marker at the edge.
#include "expect.hpp"

#include <frusta/frusta.hpp>
#include <frusta/single_point.hpp>

#include <algorithm>
#include <string>
#include <vector>

struct Place {
    double position[3]; // Easting, northing and height in metres: too large for floats.
    const char* name;
};

struct Label {
    float x;
    float y;
    float depth;
    std::uint32_t place;
};

constexpr float label_width = 120;
constexpr float label_height = 20;

bool overlap(const Label& a, const Label& b) {
    return std::abs(a.x - b.x) < label_width && std::abs(a.y - b.y) < label_height;
}

int main() {
    const std::vector<Place> places = {
        {{500000.1, 5400400, 2}, "Tower"},  // In line with the mill, and further away.
        {{500000.1, 5400100, 2}, "Mill"},   //
        {{500000, 5399900, 2}, "Harbour"},  // Behind the camera, yet it divides to mid-picture.
        {{500210, 5400200, 2}, "Bridge"},   // Just past the edge, but half of its label shows.
        {{499000, 5400200, 2}, "Quarry"},   // Far off to the left.
        {{499700, 5401000, 300}, "Summit"}, //
    };

    const auto conventions = frusta::Conventions::webgpu();
    const auto view =
        frusta::look_along({500000, 5400000, 2}, {0, 1, 0}, {0, 0, 1}, conventions).value();
    const auto lens =
        frusta::perspective({.fov_y = frusta::radians(90), .aspect = 1, .z_near = 1, .z_far = 5000},
                            conventions)
            .value();
    const auto projector =
        frusta::Projector::create(lens * view, frusta::Viewport::sized(800, 800), conventions)
            .value();

    const auto anchors =
        frusta::Positions::interleaved_doubles(places[0].position, places.size(), sizeof(Place));
    std::vector<Label> labels(places.size());
    const frusta::VisiblePoints out = {.x = {&labels[0].x, labels.size(), sizeof(Label)},
                                       .y = {&labels[0].y, labels.size(), sizeof(Label)},
                                       .depth = {&labels[0].depth, labels.size(), sizeof(Label)},
                                       .index = {&labels[0].place, labels.size(), sizeof(Label)}};
    labels.resize(
        frusta::project_visible(projector, anchors, out, {.margin = label_width / 2}).value());

    std::sort(labels.begin(), labels.end(),
              [](const Label& a, const Label& b) { return a.depth < b.depth; });
    std::vector<Label> placed;
    std::string names;
    for (const Label& label : labels) {
        if (std::none_of(placed.begin(), placed.end(),
                         [&](const Label& other) { return overlap(label, other); })) {
            placed.push_back(label);
            names.append(places[label.place].name).append(" ");
            std::printf("%-7s at (%.1f, %.1f)\n", places[label.place].name, label.x, label.y);
        }
    }

    expect(names == "Mill Bridge Summit ", "the right labels are placed, nearest first");
    expect(about(placed[0].x, 400.4), "ten centimetres count, 500 km from the origin");
    expect(about(placed[1].x, 820), "the margin keeps a label beyond the edge");

    // One point needs no batch, and lands exactly where the batch put it.
    const frusta::ScreenPoint mill = frusta::project_point(projector, places[1].position);
    expect(mill.flags == 0 && mill.x == placed[0].x, "a single point has the batch's bits");

    const auto marker_for = [&](const Place& place) {
        const frusta::ScreenMarker marker =
            frusta::place_marker(projector, place.position, {.inset = 16}).value();
        std::printf("%-7s marked at (%.1f, %.1f)\n", place.name, marker.x, marker.y);
        return marker;
    };
    const frusta::ScreenMarker quarry = marker_for(places[4]);
    expect(quarry.at_edge && about(quarry.x, 16) && about(quarry.direction_x, -1),
           "an arrow at the left edge points to the quarry");
    const frusta::ScreenMarker harbour = marker_for(places[2]);
    expect(harbour.at_edge && about(harbour.y, 784), "straight behind is marked at the bottom");
    expect(!marker_for(places[5]).at_edge, "a place in view is marked where it is");
}
