#include "formats.hpp"

#include <assimp/RemoveComments.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <limits>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace model {
namespace {

struct Contents {
    std::vector<Point> points;
    std::vector<Face> faces;
};

void on_vertex(void* contents, double x, double y, double z, double /*weight*/) {
    static_cast<Contents*>(contents)->points.push_back({x, y, z});
}

void on_face(void* contents, tinyobj::index_t* corners, int count) {
    auto& [points, faces] = *static_cast<Contents*>(contents);
    Face& face = faces.emplace_back();
    for (const tinyobj::index_t& corner : std::span(corners, static_cast<std::size_t>(count))) {
        // Numbers count from 1, or back from the latest vertex. tinyobjloader gives 0 for a word.
        const std::int64_t number = corner.vertex_index;
        const auto index = number < 0 ? std::ssize(points) + number : number - 1;
        if (index < 0) {
            throw std::runtime_error("corner " + std::to_string(face.size() + 1) + " of face " +
                                     std::to_string(faces.size()) +
                                     " is not the number of a vertex");
        }
        face.push_back(static_cast<std::uint32_t>(index));
    }
}

/// Orders the points as the faces first use them, with the rest last, and renumbers the faces.
std::vector<Point> order_by_first_use(const std::vector<Point>& points, std::vector<Face>& faces) {
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> numbers(points.size(), unused);
    std::vector<Point> ordered;
    const auto use = [&](std::size_t index) {
        if (numbers[index] == unused) {
            numbers[index] = static_cast<std::uint32_t>(ordered.size());
            ordered.push_back(points[index]);
        }
        return numbers[index];
    };
    for (Face& face : faces) {
        for (std::uint32_t& corner : face) {
            if (corner >= points.size()) {
                throw std::runtime_error("a face names vertex " + std::to_string(corner + 1) +
                                         ", but there are " + std::to_string(points.size()));
            }
            corner = use(corner);
        }
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        use(index);
    }
    return ordered;
}

} // namespace

Mesh read_obj(std::string text) {
    // tinyobjloader would take a comment after a face for more corners. Assimp leaves one in if an
    // odd number of quotes comes before it, as in a name with an apostrophe.
    std::ranges::replace_if(
        text, [](char c) { return c == '\'' || c == '"'; }, '_');
    Assimp::CommentRemover::RemoveLineComments("#", text.data());
    // tinyobjloader does not know that a backslash continues a line.
    for (const std::string_view join : {"\\\n", "\\\r\n"}) {
        for (auto at = text.find(join); at != std::string::npos; at = text.find(join, at)) {
            text.replace(at, join.size(), join.size(), ' ');
        }
    }
    // Exporters that follow the locale write decimal commas, at which tinyobjloader would stop.
    std::ranges::replace(text, ',', '.');
    std::istringstream stream(std::move(text));

    // Callbacks, because LoadObj drops faulty faces and counts a polygon's corners in one byte.
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = on_vertex;
    callbacks.index_cb = on_face;
    Contents contents;
    std::string error;
    if (!tinyobj::LoadObjWithCallback(stream, callbacks, &contents, nullptr, nullptr, &error)) {
        throw std::runtime_error(error);
    }

    Mesh mesh;
    mesh.points = order_by_first_use(contents.points, contents.faces);
    add_polygons(mesh, contents.faces);
    return mesh;
}

} // namespace model
