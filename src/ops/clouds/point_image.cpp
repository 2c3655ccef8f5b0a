// A sparse cloud, such as a LiDAR sweep, touches few of an image's pixels. So an image keeps a
// journal of those, and while that is whole, clearing and reading visit no others.
#include <frusta/point_image.hpp>

#include "exec/tasks.hpp"
#include "kernels/points/pixel_words.hpp"
#include "ops/calibrated/way_back.hpp"
#include "ops/clouds/plotter.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

/// With more in the journal than one pixel in this many, a sweep over them all is as fast.
constexpr std::size_t pixels_per_journal_entry = 8;

std::span<const std::uint32_t> journal_of(const ImageState& image) {
    return image.journal.column<const std::uint32_t>(0).first(image.journal_size);
}

template <class T>
void fill_elements(const Strided<T>& out, Range range, T value) {
    if (!out.wanted()) {
        return;
    }
    const auto bits = std::bit_cast<std::uint32_t>(value);
    if (!is_contiguous(out)) {
        for (std::size_t i = range.first; i < range.end(); ++i) {
            std::memcpy(element(out, i), &value, sizeof(T));
        }
    } else if (bits == std::rotl(bits, 8)) { // As 0 and `no_point` are. memset need not read first.
        std::memset(out.data() + range.first, static_cast<int>(bits & 0xFF),
                    range.count * sizeof(T));
    } else {
        std::fill_n(out.data() + range.first, range.count, value);
    }
}

class ImageReader {
public:
    ImageReader(const ImageState& image, const ImageRows& out, std::size_t pitch)
        : image_(image), out_(out),
          pitch_(pitch), reading_{nearest_finite_float(image.scale.offset),
                                  nearest_finite_float(image.scale.slope), image.least_depth,
                                  image.greatest_depth, key_flip_for(image.scale)},
          is_oblique_(image.scale.per_x != 0 || image.scale.per_y != 0) {}

    void read(const Options& options) const {
        Tasks(options.parallel, image_.height, image_.width).for_each([&](Range rows) {
            // Rows with no gaps between them are as good as one long row.
            for_each_piece(rows, pitch_ == image_.width ? rows.count : 1, [&](Range joined) {
                const Range place = {joined.first * pitch_, joined.count * image_.width};
                if (image_.journal_is_whole || is_oblique_) {
                    fill_elements(out_.depth, place, out_.empty_depth);
                    fill_elements(out_.index, place, PointImage::no_point);
                } else {
                    decode(options, pixels_of(image_) + joined.first * image_.width, place);
                }
            });
        });
        if (image_.journal_is_whole) {
            decode_each(journal_of(image_));
        } else if (is_oblique_) {
            decode_all_singly();
        }
        if (image_.z_camera && out_.depth.wanted()) {
            Tasks(options.parallel, image_.width * image_.height, work_of_a_ray)
                .for_each([&](Range pixels) { turn_into_z(*image_.z_camera, pixels); });
        }
    }

private:
    /// Each becomes the z that its distance has on the ray through the middle of its pixel.
    void turn_into_z(const CalibratedCamera& camera, Range range) const {
        const RayForm form = rays_for_depths(DepthMeasure::distance);
        const PixelRows rows = {image_.width, image_.height};
        Block found;
        const OutputArrays rays = found.arrays();
        rows.for_each_run(range, block_size, [&](Range run, std::size_t column, std::size_t row) {
            find_rays_of_run(camera, form, pixel_run_of(camera, column, row), run.count, rays);
            for (std::size_t i = 0; i < run.count; ++i) {
                const std::uint64_t word = pixels_of(image_)[run.first + i];
                const float z = word == empty_pixel || std::isnan(rays.z[i])
                                    ? out_.empty_depth
                                    : depth_of_pixel(word, reading_) * rays.z[i];
                std::memcpy(element(out_.depth, row * pitch_ + column + i), &z, sizeof z);
            }
        });
    }

    void decode(const Options& options, const std::uint64_t* pixels, Range place) const {
        StagedOutput depth(out_.depth);
        StagedOutput index(out_.index);
        const bool direct = depth.is_direct_or_skipped() && index.is_direct_or_skipped();
        for_each_block(place, direct, [&](Range block) {
            kernels_for<PointKernels>(options).read_row(
                pixels + (block.first - place.first), block.count,
                {depth.if_wanted(block.first), index.if_wanted(block.first), out_.empty_depth,
                 reading_});
            flush(block, depth, index);
        });
    }

    /// Under an oblique near plane, each pixel has a scale of its own.
    DepthReading reading_at(std::uint32_t column, std::uint32_t row) const {
        const DepthScale& scale = image_.scale;
        DepthReading reading = reading_;
        reading.offset = nearest_finite_float(scale.offset + scale.per_x * (column + 0.5) +
                                              scale.per_y * (row + 0.5));
        return reading;
    }

    void decode_all_singly() const {
        const std::uint64_t* const pixels = pixels_of(image_);
        for (std::uint32_t offset = 0; offset < image_.width * image_.height; ++offset) {
            if (pixels[offset] != empty_pixel) {
                decode_each({&offset, 1});
            }
        }
    }

    void decode_each(std::span<const std::uint32_t> offsets) const {
        const std::uint64_t* const pixels = pixels_of(image_);
        const ImageRows out = out_;
        const DepthReading reading = reading_;
        const auto width = static_cast<std::uint32_t>(image_.width);
        const std::size_t gap = pitch_ - image_.width;
        for (const std::uint32_t offset : offsets) {
            const std::size_t place = gap == 0 ? offset : offset + offset / width * gap;
            if (out.depth.wanted()) {
                const float depth = depth_of_pixel(
                    pixels[offset],
                    is_oblique_ ? reading_at(offset % width, offset / width) : reading);
                std::memcpy(element(out.depth, place), &depth, sizeof depth);
            }
            if (out.index.wanted()) {
                const std::uint32_t index = index_of_pixel(pixels[offset]);
                std::memcpy(element(out.index, place), &index, sizeof index);
            }
        }
    }

    const ImageState& image_;
    const ImageRows& out_;
    std::size_t pitch_;
    DepthReading reading_;
    bool is_oblique_;
};

} // namespace

Result<PointImage> PointImage::create(std::size_t width, std::size_t height,
                                      const Allocator& allocator) noexcept {
    const auto fits = [](std::size_t side) { return side >= 1 && side <= max_side; };
    FRUSTA_CHECK(unless(fits(width) && fits(height) && width <= max_pixels / height,
                        Error::invalid_image_size));
    PointImage image;
    ImageState& state = image.state_ = ImageState(allocator);
    constexpr auto unset = Columns::NewElements::unset;
    FRUSTA_CHECK(state.pixels.resize(2 * width * height, unset));
    FRUSTA_CHECK(state.journal.resize(width * height / pixels_per_journal_entry, unset));
    state.width = width;
    state.height = height;
    image.clear();
    return image;
}

void PointImage::clear() noexcept {
    std::uint64_t* const pixels = pixels_of(state_);
    if (state_.journal_is_whole) {
        for (const std::uint32_t offset : journal_of(state_)) {
            pixels[offset] = empty_pixel;
        }
    } else if (state_.width != 0) {
        std::memset(pixels, 0xFF, state_.width * state_.height * sizeof *pixels);
    }
    state_.journal_size = 0;
    state_.journal_is_whole = true;
    state_.order = DepthOrder::none_drawn;
    state_.scale = {};
    state_.has_points = false;
    state_.squares = {};
    state_.z_camera.reset();
}

Result<void> PointImage::read(const ImageRows& out, const Options& options) const noexcept {
    const std::size_t pitch = out.row_stride_pixels != 0 ? out.row_stride_pixels : state_.width;
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, unless(pitch >= state_.width, Error::invalid_image_size));
    FRUSTA_CHECK(check_rows(state_, pitch, out.depth), check_rows(state_, pitch, out.index));
    ImageReader(state_, out, pitch).read(*resolved);
    return {};
}

} // namespace frusta
