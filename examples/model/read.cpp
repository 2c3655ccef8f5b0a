#include "formats.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace model {
namespace {

std::vector<char> read_text(const std::string& path) {
    std::vector<char> text(std::filesystem::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(text.data(), static_cast<std::streamsize>(text.size()))) {
        throw std::runtime_error(std::generic_category().message(errno));
    }
    Assimp::BaseImporter::ConvertToUTF8(text); // Also drops a byte-order mark.
    return text;
}

bool mentions(const std::string& path, const char* words, unsigned first_bytes) {
    Assimp::DefaultIOSystem files;
    return Assimp::BaseImporter::SearchFileHeaderForToken(&files, path, &words, 1, first_bytes);
}

/// A header without an end is left for Draco to refuse, because Assimp hangs on it.
bool is_binary_ply(const std::string& path) {
    return mentions(path, "format binary", 200) && mentions(path, "end_header", 1U << 20U);
}

Model read_by_extension(const std::string& path, const std::optional<Moment>& moment) {
    std::error_code failure;
    if (std::filesystem::file_size(path, failure) == 0 || failure) {
        throw std::runtime_error(failure ? failure.message() : "the file is empty");
    }

    Flattener flattener;
    const std::string extension = Assimp::BaseImporter::GetExtension(path);
    if (extension == "gltf" || extension == "glb") {
        const auto container = extension == "glb" ? GltfContainer::binary : GltfContainer::json;
        add_gltf(flattener, path, container, moment);
        return std::move(flattener).finish();
    }
    refuse_to_pose(moment);
    if (extension == "obj") {
        flattener.add(read_obj(read_text(path)));
    } else if (extension == "ply" && !is_binary_ply(path)) {
        flattener.add(read_text_ply(read_text(path)));
    } else {
        add_with_assimp(flattener, path);
    }
    return std::move(flattener).finish();
}

} // namespace

Model read(const std::string& path, const std::optional<Moment>& moment) {
    try {
        return read_by_extension(path, moment);
    } catch (const std::bad_alloc&) {
        throw std::runtime_error("cannot read '" + path + "': there is not enough memory");
    } catch (const std::exception& error) {
        throw std::runtime_error("cannot read '" + path + "': " + error.what());
    }
}

std::optional<std::string> bunny_path() {
#ifdef FRUSTA_BUNNY
    if (std::error_code ignored; std::filesystem::exists(FRUSTA_BUNNY, ignored)) {
        return FRUSTA_BUNNY;
    }
#endif
    return std::nullopt;
}

} // namespace model
