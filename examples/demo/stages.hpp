// What each stage of a frame did, and how long it took.
#pragma once

#include <chrono>
#include <cstddef>

namespace demo {

struct Stage {
    std::size_t in = 0;
    std::size_t out = 0;
    double seconds = 0;
};

struct Stages {
    Stage cull;  ///< Boxes, and those that may be seen.
    Stage bake;  ///< Points.
    Stage draw;  ///< Points or triangles, and the samples that they cover.
    Stage blend; ///< Samples, and the normals of those that are covered.
    Stage shade; ///< Samples, and pixels.
};

class Stopwatch {
public:
    /// The seconds since it was made, or since the last lap.
    double lap() {
        const auto start = last_;
        last_ = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(last_ - start).count();
    }

    /// Adds a lap's work to a stage.
    void book(Stage& stage, std::size_t in, std::size_t out) {
        stage = {stage.in + in, stage.out + out, stage.seconds + lap()};
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace demo
