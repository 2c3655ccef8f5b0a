#include "formats.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <sstream>

// CGAL reads a decimal through `iformat`, whose own refuses the "nan" that scanners write for a
// point that they missed. This one is preferred to it.
namespace CGAL::IO { // NOLINT(readability-identifier-naming): not our name

template <class Real>
struct AnyDecimal {
    Real& value;

    friend std::istream& operator>>(std::istream& stream, AnyDecimal decimal) {
        std::string word;
        stream >> word;
        char* end = nullptr;
        decimal.value = static_cast<Real>(std::strtod(word.c_str(), &end));
        if (*end != '\0') {
            stream.setstate(std::ios::failbit);
        }
        return stream;
    }
};

inline AnyDecimal<float> iformat(float& value) {
    return {value};
}

inline AnyDecimal<double> iformat(double& value) {
    return {value};
}

} // namespace CGAL::IO

// The reader that CGAL's `read_PLY` is made from, since that drops strips and names no cause.
#include <CGAL/IO/PLY/PLY_reader.h>

namespace model {
namespace {

using Element = CGAL::IO::internal::PLY_element;

/// Gives a property's numbers in the entry that was read last.
using Numbers = std::function<void(std::vector<double>&)>;

template <class Type>
bool find_as(const CGAL::IO::internal::PLY_read_number* property, Numbers& found) {
    using namespace CGAL::IO::internal;
    if (const auto* one = dynamic_cast<const PLY_read_typed_number<Type>*>(property)) {
        found = [one](std::vector<double>& out) { out.assign(1, one->buffer()); };
    } else if (const auto* list = dynamic_cast<const PLY_read_typed_list<Type>*>(property)) {
        found = [list](std::vector<double>& out) {
            out.assign(list->buffer().begin(), list->buffer().end());
        };
    }
    return found != nullptr;
}

/// The property that has one of two names.
Numbers numbers_of(Element& element, const std::string& name, const std::string& alias = "") {
    for (std::size_t i = 0; i < element.number_of_properties(); ++i) {
        const auto* property = element.property(i);
        Numbers found;
        if ((property->name() == name || property->name() == alias) &&
            (find_as<float>(property, found) || find_as<double>(property, found) ||
             find_as<std::int8_t>(property, found) || find_as<std::uint8_t>(property, found) ||
             find_as<std::int16_t>(property, found) || find_as<std::uint16_t>(property, found) ||
             find_as<std::int32_t>(property, found) || find_as<std::uint32_t>(property, found))) {
            return found;
        }
    }
    throw std::runtime_error("its element '" + element.name() + "' has no " + name);
}

template <class Visit>
void for_each_entry(std::istream& stream, Element& element, Visit visit) {
    const std::size_t properties = element.number_of_properties();
    for (std::size_t entry = 0; properties != 0 && entry < element.number_of_items(); ++entry) {
        try {
            for (std::size_t i = 0; i < properties; ++i) {
                element.property(i)->get(stream);
            }
        } catch (const std::exception&) { // From the stream, or for a list of absurd length.
            throw std::runtime_error(
                (stream.eof() ? "it is cut short in " : "a number is wrong in ") + element.name() +
                " " + std::to_string(entry + 1));
        }
        visit();
    }
}

void read_points(std::istream& stream, Element& vertices, std::vector<Point>& points) {
    const std::array axes = {numbers_of(vertices, "x"), numbers_of(vertices, "y"),
                             numbers_of(vertices, "z")};
    std::vector<double> numbers;
    for_each_entry(stream, vertices, [&] {
        Point& point = points.emplace_back();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            axes[axis](numbers);
            if (numbers.size() != 1) {
                throw std::runtime_error("a coordinate is a list");
            }
            point[axis] = numbers[0];
        }
    });
}

/// Lists of vertex numbers.
using Lists = std::vector<std::vector<double>>;

void read_lists(std::istream& stream, Element& element, Lists& lists) {
    const Numbers indices = numbers_of(element, "vertex_indices", "vertex_index");
    for_each_entry(stream, element, [&] { indices(lists.emplace_back()); });
}

void add_faces(Mesh& mesh, const Lists& lists) {
    std::vector<Face> faces;
    for (const std::vector<double>& list : lists) {
        Face& face = faces.emplace_back();
        for (const double index : list) {
            face.push_back(vertex_number(index, mesh.points.size()));
        }
    }
    add_polygons(mesh, faces);
}

void add_strips(Mesh& mesh, const Lists& lists) {
    constexpr double end_of_strip = -1;
    for (const std::vector<double>& list : lists) {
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

void read_header(std::istringstream& stream, CGAL::IO::internal::PLY_reader& ply) {
    // CGAL gives a property to the last element without asking whether there is one.
    std::istringstream empty_element("ply\nformat ascii 1.0\nelement none 0\n");
    ply.init(empty_element);

    const bool understood = ply.init(stream);
    if (stream.fail() || (stream.eof() && !understood)) {
        throw std::runtime_error("it is cut short, or is not PLY: its header has no end");
    }
    if (!understood) {
        const std::string read = stream.str().substr(0, static_cast<std::size_t>(stream.tellg()));
        throw std::runtime_error("line " + std::to_string(std::ranges::count(read, '\n')) +
                                 " does not belong in the header of a PLY file");
    }
}

} // namespace

Mesh read_ply(std::string bytes) {
    std::istringstream stream(std::move(bytes));
    CGAL::IO::internal::PLY_reader ply(/*verbose=*/false);
    read_header(stream, ply);

    Mesh mesh;
    Lists faces;
    Lists strips;
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    for (std::size_t i = 0; i < ply.number_of_elements(); ++i) {
        Element& element = ply.element(i);
        if (element.number_of_items() == 0) {
            continue;
        }
        if (element.name() == "vertex") {
            read_points(stream, element, mesh.points);
        } else if (element.name() == "face" || element.name() == "tristrips") {
            read_lists(stream, element, element.name() == "face" ? faces : strips);
        } else {
            for_each_entry(stream, element, [] {});
        }
    }
    // Entries have no marks between them, so one with too many numbers shows only as a remainder.
    if (!stream.eof() && !(stream >> std::ws).eof()) {
        throw std::runtime_error("it holds more data than its header declares");
    }
    add_faces(mesh, faces);
    add_strips(mesh, strips);
    return mesh;
}

} // namespace model
