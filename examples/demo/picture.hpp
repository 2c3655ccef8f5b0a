// The finished picture, and how it reaches a file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace demo {

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb; ///< Row by row from the top.
};

/// Writes the whole file, or throws std::runtime_error and leaves what was there.
void write_png(const Picture& picture, const std::string& path);

} // namespace demo
