#include "picture.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <system_error>

namespace demo {
namespace {

namespace fs = std::filesystem;

std::string encode(const Picture& picture) {
    const auto append = [](void* bytes, void* data, int size) {
        static_cast<std::string*>(bytes)->append(static_cast<const char*>(data),
                                                 static_cast<std::size_t>(size));
    };
    std::string bytes;
    if (stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 3, picture.rgb.data(),
                               0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

/// Writes a draft beside the target, and renames it only once it is whole.
void replace_file(const fs::path& target, const std::string& bytes) {
    const fs::path draft =
        target.parent_path() / (".frusta-" + std::to_string(std::random_device()()) + ".tmp");
    std::FILE* file = std::fopen(draft.string().c_str(), "wbx");
    if (file == nullptr) {
        throw_errno();
    }
    try {
        const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
        if (std::fclose(file) != 0 || !written) {
            throw_errno();
        }
        fs::rename(draft, target);
    } catch (const std::system_error&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

} // namespace

void write_png(const Picture& picture, const std::string& path) {
    const std::string failure = "cannot write '" + path + "': ";
    try {
        // Also keeps a slip of the hand from replacing the model.
        if (const fs::path type = fs::path(path).extension(); type != ".png" && type != ".PNG") {
            throw std::runtime_error(failure + "the name must end in .png");
        }
        const fs::path target = fs::weakly_canonical(path); // Through a link, not over it.
        if (fs::exists(target)) {
            if (!fs::is_regular_file(target)) {
                throw std::runtime_error(failure + "it is not a regular file");
            }
            // A rename would not respect the file's own permissions.
            std::FILE* existing = std::fopen(target.string().c_str(), "ab");
            if (existing == nullptr || std::fclose(existing) != 0) {
                throw_errno();
            }
        }
        replace_file(target, encode(picture));
    } catch (const std::system_error& error) {
        throw std::runtime_error(failure + error.code().message());
    }
}

} // namespace demo
