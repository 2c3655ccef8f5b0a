#include "formats.hpp"

#include <assimp/BaseImporter.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace model {
namespace {

std::string contents_of(const std::string& path) {
    std::vector<char> text(std::filesystem::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(text.data(), static_cast<std::streamsize>(text.size()))) {
        throw std::runtime_error(std::generic_category().message(errno));
    }
    Assimp::BaseImporter::ConvertToUTF8(text); // Also drops a byte-order mark.
    return {text.begin(), text.end()};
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
        flattener.add(read_obj(contents_of(path)));
    } else if (extension == "ply") {
        flattener.add(read_ply(contents_of(path)));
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
