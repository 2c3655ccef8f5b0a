#include "calls/trial.hpp"

#include "calls/guarded_memory.hpp"
#include "calls/values.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>

namespace frusta::test {
namespace {

constexpr int pattern = 0xA5;
constexpr std::uint64_t prime = 0x100000001B3;

bool is_untouched(const std::byte* first, const std::byte* end) {
    return first >= end ||
           (*first == std::byte{pattern} &&
            std::memcmp(first, first + 1, static_cast<std::size_t>(end - first) - 1) == 0);
}

[[noreturn]] void fail(const std::string& why) {
#if defined(__EMSCRIPTEN__) // It catches nothing.
    std::puts(why.c_str());
#endif
    throw std::logic_error(why);
}

} // namespace

std::string difference(const Transcript& a, const Transcript& b) {
    const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    if (in_a != a.end()) {
        return in_a->first;
    }
    return in_b != b.end() ? in_b->first : "";
}

Trial::Trial(const Choices& choices, const Setting& given, std::string variants,
             std::string variant)
    : Choices(choices), setting(given), options(given.options), count(given.count),
      variants_(std::move(variants)), variant_(std::move(variant)), aligned_alike_(!one_in(3)),
      special_share_(given.special_values ? 1 + below(3) : 0) {}

bool Trial::is(const char* variant) const {
    require(variants_.find(variant) != std::string::npos, "a variant is one of its description's");
    return variant_.compare(0, variant_.size() - (is_wide() ? 5 : 0), variant) == 0;
}

void Trial::require(bool holds, const char* guarantee) const {
    if (!holds && setting.judged) {
        fail(std::string("broken: ") + guarantee + ", after " +
             (transcript.empty() ? "no call" : transcript.back().first));
    }
}

Trial::Output Trial::place(std::size_t size, std::size_t element_bytes, std::size_t stride,
                           std::size_t alignment, bool is_output) {
    constexpr std::size_t overflowing = SIZE_MAX - 7;
    if (stride == 0) {
        stride = element_bytes;
    } else if (rarely()) {
        stride = flip() ? overflowing : element_bytes - alignment;
    } else if (hostile() && one_in(4)) {
        stride = element_bytes + alignment * below(12);
    }
    // A view that no memory could hold must be refused, so it gets one element.
    const std::size_t step = stride == overflowing ? 0 : stride;
    const std::size_t bytes = size == 0 ? 0 : (size - 1) * step + element_bytes;
    Output placed = {{nullptr, size, stride, step < element_bytes ? 0 : size},
                     {},
                     element_bytes,
                     element_bytes,
                     Holds::bits};
    if (setting.allocate) {
        placed.rows.first = static_cast<std::byte*>(setting.allocate(bytes, is_output));
        placed.surroundings = {placed.rows.first, bytes};
    } else {
        constexpr std::size_t reach = 256;
        const std::size_t shift = setting.placement * (aligned_alike_ ? 1 : 1 + regions_used_) % 16;
        const std::span<std::byte> region = guarded_region(regions_used_++, bytes + 2 * reach);
        const bool last = setting.placement == Setting::at_the_end;
        placed.rows.first = region.data() + (last ? region.size() - bytes : shift * alignment);
        placed.surroundings = last ? region.last(bytes + reach) : region.first(bytes + 2 * reach);
    }
    if (!is_output) {
        placed.surroundings = {placed.rows.first, bytes};
    } else if (setting.judged && !placed.surroundings.empty()) {
        std::memset(placed.surroundings.data(), pattern, placed.surroundings.size());
    }
    return placed;
}

Rows Trial::input(std::size_t size, Format format, std::size_t components, std::size_t stride) {
    const std::size_t each = bytes_of(format);
    const Output placed = place(size, components * each, stride, each, false);
    fill(placed.surroundings, format, special_share_, *this);
    input_bytes_ += placed.surroundings.size();
    return rarely() && one_in(4) ? Rows{nullptr, size, placed.rows.stride, 0} : placed.rows;
}

void Trial::overwrites(const Rows& floats, std::size_t components) {
    outputs_.push_back({floats, {}, 4 * components, 4 * components, Holds::floats});
}

std::span<float> Trial::scratch(std::size_t size) {
    return {place(size, 4, 0, 4, true).rows.at<float>(), size};
}

Rows Trial::output_rows(std::size_t size, std::size_t element_bytes, std::size_t stride,
                        Holds holds, std::size_t padding) {
    Output out = place(size, element_bytes, stride,
                       std::min<std::size_t>(element_bytes, holds == Holds::doubles ? 8 : 4), true);
    out.meaningful_bytes -= padding;
    out.holds = holds;
    return outputs_.emplace_back(out).rows;
}

// Plain loops, since an unoptimised build spends much of its time here.
std::uint64_t Trial::Output::digest(std::size_t size, std::uint64_t hash) const {
    const std::uint32_t greatest = holds == Holds::floats ? 0x7F800000 : 0x7FFFFFFF;
    for (std::size_t i = 0; i < size && i < rows.count; ++i) {
        const std::byte* next = rows.first + i * rows.stride;
        const std::byte* const end = next + meaningful_bytes;
        for (; holds == Holds::doubles && next != end; next += 8) {
            const std::uint64_t word = *reinterpret_cast<const std::uint64_t*>(next);
            hash = std::rotl((hash ^ (word << 1 > 0xFFE0000000000000 ? 1 : word)) * prime, 29);
        }
        for (; end - next >= 4; next += 4) {
            const std::uint32_t word = *reinterpret_cast<const std::uint32_t*>(next);
            hash = (hash ^ ((word & 0x7FFFFFFF) > greatest ? 0x7FC00000 : word)) * prime;
        }
        for (; next != end; ++next) {
            hash = (hash ^ static_cast<std::uint8_t>(*next)) * prime;
        }
    }
    return hash;
}

void Trial::finish(const char* name, int kind, Error error, std::size_t meaningful) {
    if (error != Error::none && !hostile()) {
        fail(std::string(name) + " refused good input: " + message(error));
    }
    transcript.emplace_back(name, static_cast<std::uint64_t>(error));
    std::size_t written = 0;
    for (const Output& out : outputs_) {
        const std::size_t size = error == Error::none ? std::min(meaningful, out.rows.count) : 0;
        written += size * out.element_bytes;
        if (!setting.judged) {
            continue;
        }
        note(out.digest(size));
        if (out.surroundings.empty()) {
            continue;
        }
        const std::byte* gap = out.surroundings.data();
        const std::byte* const first = out.rows.first;
        if (error == Error::none && out.rows.count != 0) {
            require(size == 0 || !is_untouched(first, first + out.element_bytes),
                    "a call writes its outputs");
            const std::size_t runs = out.rows.stride == out.element_bytes ? 1 : out.rows.count;
            for (std::size_t i = 0; i < runs; ++i) {
                require(is_untouched(gap, first + i * out.rows.stride), "gaps are never written");
                gap = first + i * out.rows.stride + out.rows.count / runs * out.element_bytes;
            }
        }
        require(is_untouched(gap, out.surroundings.data() + out.surroundings.size()),
                error == Error::none ? "nothing is written past the end"
                                     : "a refusal writes nothing");
    }
    bytes_moved = (kind & Call::timed) != 0 ? input_bytes_ + written : bytes_moved;
    outputs_.clear();
}

void Trial::note(std::uint64_t value) {
    transcript.back().second = std::rotl((transcript.back().second ^ value) * prime, 29);
}

void Trial::note_floats(std::initializer_list<float> values) {
    for (const float value : values) {
        note(canonical_bits(value));
    }
}

std::size_t Trial::list(const Forms& forms, std::size_t inputs, std::size_t most_each,
                        Borrowed<void, std::size_t> make_room) {
    const Result<std::size_t> needed = attempt(forms.name, Call::threaded, forms.count);
    const std::size_t exact = needed ? *needed : 0;
    const std::size_t rare_choices = rare_choices_;
    const std::size_t room = flip() ? about(exact) : inputs * most_each;

    const std::size_t piece_room = most_each + (one_in(2) ? below(70) : exact / 9);
    const std::size_t wanted = one_in(3) ? 1 + below(3) : SIZE_MAX;
    std::vector<std::uint64_t> digests;
    std::size_t pieces = 0;
    std::size_t joined = 0;
    bool delivered = false;
    if (!one_in(2)) {
        const Choices before = *this; // So that the whole gets the same layout.
        make_room(piece_room);
        static_cast<Choices&>(*this) = before;
        digests.assign(outputs_.size(), 1);
    }
    if (!digests.empty()) {
        bool orderly = true;
        const auto receive = [&](std::size_t size) {
            orderly = orderly && size > 0 && size <= piece_room && pieces < wanted;
            for (std::size_t i = 0; i < digests.size() && setting.judged; ++i) {
                digests[i] = outputs_[i].digest(size, digests[i]);
            }
            joined += size;
            return ++pieces < wanted;
        };
        const auto total = watched<Result<std::size_t>>(forms.name, Call::serial,
                                                        [&] { return forms.in_pieces(receive); });
        finish(forms.name, Call::serial, total.error(), 0);
        delivered = total.has_value();
        require(orderly, "a piece is not empty, fits its room, and follows no stop");
        require(joined == (total ? *total : 0), "the count is that of the pieces");
    }

    make_room(room);
    const std::vector<Output> whole = outputs_;
    auto written = watched(forms.name, Call::threaded | Call::timed, forms.whole);
    finish(forms.name, Call::timed, written.error(), written ? *written : 0);
    require(digests.empty() || rare_choices != rare_choices_ || delivered == written.has_value(),
            "both forms refuse the same input");
    require(!written || (needed && *written == exact), "the sizing call is exact");
    if (written && delivered && setting.judged) {
        require(pieces == wanted ? joined <= exact : joined == exact, "only a stop leaves any out");
        for (std::size_t i = 0; i < digests.size(); ++i) {
            require(digests[i] == whole[i].digest(joined), "the pieces are the whole");
        }
    }
    return accepted(written);
}

std::vector<std::string> Description::variants() const {
    std::vector<std::string> all(1);
    for (const char* letter = names; *letter != '\0'; ++letter) {
        if (*letter == ' ') {
            all.emplace_back();
        } else {
            all.back() += *letter;
        }
    }
    return all;
}

Transcript Description::play(const std::string& variant, const Choices& choices,
                             const Setting& setting, std::size_t* bytes_moved) const {
    Trial trial(choices, setting, names, variant);
    try {
        describe(trial);
    } catch (const Refused& refusal) {
        trial.transcript.emplace_back("a refusal", static_cast<std::uint64_t>(refusal.error));
    }
    if (bytes_moved != nullptr) {
        *bytes_moved = trial.bytes_moved;
    }
    return std::move(trial.transcript);
}

Descriptions::Descriptions(std::initializer_list<Description> added) {
    for (const Description& description : added) {
        const auto later = std::find_if(all().begin(), all().end(), [&](const Description& other) {
            return std::strcmp(other.names, description.names) > 0;
        });
        all().insert(later, description);
    }
}

std::vector<Description>& Descriptions::all() {
    static std::vector<Description> list;
    return list;
}

} // namespace frusta::test
