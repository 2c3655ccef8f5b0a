#include "formats.hpp"

#include <draco/io/parser_utils.h>
#include <draco/io/ply_property_reader.h>
#include <draco/io/ply_reader.h>

#include <stdexcept>

namespace model {
namespace {

std::vector<Point> read_points(const draco::PlyElement& vertices) {
    std::vector<Point> points(static_cast<std::size_t>(vertices.num_entries()));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::string name(1, "xyz"[axis]);
        const draco::PlyProperty* property = vertices.GetPropertyByName(name);
        if (property == nullptr || property->is_list()) {
            throw std::runtime_error("its vertices have no " + name);
        }
        const draco::PlyPropertyReader<double> values(property);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i][axis] = values.ReadValue(static_cast<int>(i));
        }
    }
    return points;
}

/// The list of vertex numbers in each entry of an element; none if there is no such element.
std::vector<std::vector<double>> read_lists(const draco::PlyReader& ply, const std::string& name) {
    const draco::PlyElement* element = ply.GetElementByName(name);
    if (element == nullptr || element->num_entries() <= 0) {
        return {};
    }
    const draco::PlyProperty* property = element->GetPropertyByName("vertex_indices");
    if (property == nullptr) {
        property = element->GetPropertyByName("vertex_index");
    }
    if (property == nullptr || !property->is_list()) {
        throw std::runtime_error("its element '" + name + "' has no list of vertex_indices");
    }
    const draco::PlyPropertyReader<double> values(property);
    std::vector<std::vector<double>> lists;
    for (int entry = 0; entry < element->num_entries(); ++entry) {
        std::vector<double>& list = lists.emplace_back();
        const std::int64_t first = property->GetListEntryOffset(entry);
        for (std::int64_t i = 0; i < property->GetListEntryNumValues(entry); ++i) {
            list.push_back(values.ReadValue(static_cast<int>(first + i)));
        }
    }
    return lists;
}

void add_faces(Mesh& mesh, const draco::PlyReader& ply) {
    std::vector<Face> faces;
    for (const std::vector<double>& list : read_lists(ply, "face")) {
        Face& face = faces.emplace_back();
        for (const double index : list) {
            face.push_back(vertex_number(index, mesh.points.size()));
        }
    }
    add_polygons(mesh, faces);
}

void add_strips(Mesh& mesh, const draco::PlyReader& ply) {
    constexpr double end_of_strip = -1;
    for (const std::vector<double>& list : read_lists(ply, "tristrips")) {
        Face strip;
        for (const double index : list) {
            if (index == end_of_strip) {
                add_strip(mesh, strip);
                strip.clear();
            } else {
                strip.push_back(vertex_number(index, mesh.points.size()));
            }
        }
        add_strip(mesh, strip);
    }
}

} // namespace

Mesh read_text_ply(const std::vector<char>& text) {
    draco::DecoderBuffer buffer;
    buffer.Init(text.data(), text.size());
    draco::PlyReader ply;
    if (const draco::Status status = ply.Read(&buffer); !status.ok()) {
        throw std::runtime_error("it is cut short, or is not PLY: " + status.error_msg_string());
    }
    // Draco reads numbers and not lines, so a line with too many shows only as a remainder.
    draco::parser::SkipWhitespace(&buffer);
    if (buffer.remaining_size() > 0) {
        throw std::runtime_error("it holds more data than its header declares");
    }

    Mesh mesh;
    if (const draco::PlyElement* vertices = ply.GetElementByName("vertex")) {
        mesh.points = read_points(*vertices);
    }
    add_faces(mesh, ply);
    add_strips(mesh, ply);
    return mesh;
}

} // namespace model
