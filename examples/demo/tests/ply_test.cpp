// PLY files that are written here, byte by byte.
#include <model/model.hpp>

#include <doctest/doctest.h>

#include <bit>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>

namespace {

model::Model read_bytes(const std::string& bytes) {
    struct File {
        std::filesystem::path path;
        ~File() {
            std::error_code ignored;
            std::filesystem::remove(path, ignored);
        }
    };
    const File file = {std::filesystem::temp_directory_path() /
                       ("frusta_" + std::to_string(std::random_device()()) + ".ply")};
    std::ofstream(file.path, std::ios::binary) << bytes;
    return model::read(file.path.string());
}

std::string refusal_of(const std::string& bytes) {
    try {
        read_bytes(bytes);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "it was read";
}

/// A rectangle from (`left`, 0, 0) to (4, 2, 0), as a face or a strip.
std::string binary_rectangle(std::endian order, float left, const std::string& end_of_line = "\n",
                             const std::string& element = "face") {
    std::string bytes;
    const std::string format = order == std::endian::big ? "big" : "little";
    for (const std::string& line : std::initializer_list<std::string>{
             "ply", "format binary_" + format + "_endian 1.0", "element vertex 4",
             "property float x", "comment in metres", "property float y", "property float z",
             "element " + element + " 1", "property list uchar int vertex_indices", "end_header"}) {
        bytes += line + end_of_line;
    }
    const auto add = [&](std::uint32_t word) {
        for (int shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(word >> (order == std::endian::big ? 24 - shift : shift));
        }
    };
    for (const float value : {left, 0.f, 0.f, 4.f, 0.f, 0.f, left, 2.f, 0.f, 4.f, 2.f, 0.f}) {
        add(std::bit_cast<std::uint32_t>(value));
    }
    bytes += '\4';
    for (const std::uint32_t index :
         element == "face" ? std::array{0U, 1U, 3U, 2U} : std::array{0U, 1U, 2U, 3U}) {
        add(index);
    }
    return bytes;
}

bool is_rectangle(const model::Model& mesh, float left) {
    return mesh.positions.size() == 4 && mesh.indices.size() == 6 &&
           mesh.origin == std::array<double, 3>{(double{left} + 4) / 2, 1, 0};
}

} // namespace

TEST_CASE("binary PLY is read in either byte order, whatever its first byte") {
    for (const char first : {'\n', '\r', ' ', '\t', '\0', '#'}) {
        const std::uint32_t byte = static_cast<unsigned char>(first);
        for (const std::string end_of_line : {"\n", "\r\n"}) {
            CAPTURE(byte);
            const auto low = std::bit_cast<float>(0xBF800000U | byte);
            const auto high = std::bit_cast<float>(byte << 24 | 0x800000U);
            CHECK(is_rectangle(read_bytes(binary_rectangle(std::endian::little, low, end_of_line)),
                               low));
            CHECK(is_rectangle(read_bytes(binary_rectangle(std::endian::big, high, end_of_line)),
                               high));
        }
    }
    CHECK(is_rectangle(read_bytes(binary_rectangle(std::endian::big, 1, "\n", "tristrips")), 1));
    CHECK(is_rectangle(read_bytes(binary_rectangle(std::endian::little, 1) + "\n"), 1));
}

TEST_CASE("binary PLY that is cut anywhere is refused") {
    const std::string whole = binary_rectangle(std::endian::little, 1);
    for (std::size_t size = 8; size < whole.size(); ++size) {
        const std::string message = refusal_of(whole.substr(0, size));
        CAPTURE(message);
        CHECK(message.find("cut short") != std::string::npos);
    }
}

TEST_CASE("PLY that makes no sense is refused with the cause") {
    const std::string start = "ply\nformat ascii 1.0\n";
    const std::string point = start + "element vertex 1\nproperty int x\nproperty float y\n";
    const std::string face = "element face 1\nproperty list int int vertex_index\nend_header\n";
    const std::pair<std::string, std::string> causes[] = {
        {"solid cube\nendsolid\n", "line 1 "},
        {start + "element vertex many\nend_header\n", "line 3 "},
        {start + "property float x\nend_header\n", "no vertices"},
        {point + "end_header\n1 2\n", "has no z"},
        {point + "property float z\nend_header\n1 2,5 3\n", "wrong in vertex 1"},
        {point + "property float z\n" + face + "1 2 3\n-1 0\n", "wrong in face 1"},
        {binary_rectangle(std::endian::big, 1) + "more", "more data than its header declares"}};
    for (const auto& [bytes, cause] : causes) {
        const std::string message = refusal_of(bytes);
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
    }
}
