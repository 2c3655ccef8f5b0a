// One description of each public call feeds four harnesses: tests/kernels, tests/guarantees,
// tests/fuzz and frusta_bench. A description is a function of a Trial, which records each call's
// error, result and outputs, and checks the bytes around them. "Adding a call" in
// docs/architecture.md shows one, and arguments.hpp makes their arguments.
#pragma once

#include "calls/choices.hpp"
#include "support/scenes.hpp"

#include <functional>
#include <optional>
#include <string>

namespace frusta::test {

/// A borrowed function. It costs less to compile than a std::function, and never allocates.
template <class Returned, class... Arguments>
class Borrowed {
public:
    template <class Function>
    Borrowed(const Function& function)
        : function_(&function), call_([](const void* erased, Arguments... arguments) -> Returned {
              return (*static_cast<const Function*>(erased))(arguments...);
          }) {}
    Returned operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    Returned (*call_)(const void*, Arguments...);
};

/// One call of the library, as a harness sees it.
struct Call {
    enum Kind {
        serial = 0,
        threaded = 1,   ///< It must use the parallel-for at the description's large count.
        allocating = 2, ///< It must allocate. No other may.
        timed = 4,      ///< The first such call is the one that frusta_bench times.
        listing = 8,    ///< Only as many elements as it returns have a meaning.
    };
    const char* name;
    int kind;
    Borrowed<void> run;
};

/// What a harness decides.
struct Setting {
    /// Placements below this start that many elements after a guard page; this one ends at one.
    static constexpr std::size_t at_the_end = 16;

    Options options = {};
    std::size_t count = 0;
    std::size_t placement = at_the_end;
    bool special_values = false;       ///< NaN, infinities, and points exactly on planes.
    std::optional<Camera> camera = {}; ///< Otherwise any.
    PixelGrid image = {};              ///< For points to be drawn to. Otherwise a tiny one.
    const Shell* shape = nullptr;      ///< Gives the mesh, and any positions of its size.
    bool judged = true;                ///< Whether results are looked at.
    std::function<void(const Call&)> watch = [](const Call& call) { call.run(); };
    /// In place of memory between guard pages.
    std::function<void*(std::size_t bytes, bool output)> allocate = {};
};

/// Elements in memory. Hostile ones may be null, or have a stride that no call accepts.
struct Rows {
    std::byte* first;
    std::size_t count, stride;
    std::size_t usable; ///< The count, or 0 for hostile ones.

    template <class T>
    T* at(std::size_t i = 0) const {
        return reinterpret_cast<T*>(first + i * stride);
    }
    template <class T>
    Strided<T> view() const {
        return {at<T>(), count, stride};
    }
};

/// What an output holds, so that all NaNs count as one.
enum class Holds { bits, floats, doubles };
template <class T>
constexpr Holds holds_of = std::is_same_v<T, float>    ? Holds::floats
                           : std::is_same_v<T, double> ? Holds::doubles
                                                       : Holds::bits;

/// The three forms of a call whose result has a size of its own. See FORMS.
struct Forms {
    const char* name;
    Borrowed<Result<std::size_t>> count, whole;
    Borrowed<Result<std::size_t>, const PieceReceiver&> in_pieces;
};

/// Each call's name, and a hash of what it gave.
using Transcript = std::vector<std::pair<const char*, std::uint64_t>>;

/// The name of the first call that differs, or nothing.
std::string difference(const Transcript& a, const Transcript& b);

/// Ends a hostile trial.
struct Refused {
    Error error;
};

class Trial : public Choices {
public:
    Trial(const Choices& choices, const Setting& given, std::string variants, std::string variant);

    const Setting& setting;
    const Options options;
    const std::size_t count;
    Transcript transcript;
    std::size_t bytes_moved = 0; ///< The inputs so far, and what the last timed call wrote.

    /// Which of its names the description is playing. A suffix of "_wide" asks for doubles.
    bool is(const char* variant) const;
    bool is_wide() const { return variant_.ends_with("_wide"); }

    /// Elements of `components` values each. Floats lie from -8 to 8, unless they are special. A
    /// stride of 0 means an array with no gaps.
    Rows input(std::size_t size, Format format, std::size_t components, std::size_t stride = 0);
    /// The next call writes over these.
    void overwrites(const Rows& floats, std::size_t components);
    std::span<float> scratch(std::size_t size);

    /// For the next call. The last `padding` bytes of an element mean nothing.
    Rows output_rows(std::size_t size, std::size_t element_bytes, std::size_t stride, Holds holds,
                     std::size_t padding = 0);
    template <class T>
    std::span<T> array(std::size_t size, std::size_t padding = 0) {
        const Rows rows = output_rows(size, sizeof(T), 0, holds_of<T>, padding);
        return {rows.at<T>(), size};
    }
    /// At any stride, and skipped one time in `skipped`.
    template <class T>
    Strided<T> output(std::size_t size, std::size_t skipped = 0) {
        if (skipped != 0 ? one_in(skipped) : hostile() && one_in(8)) {
            return {};
        }
        const std::size_t stride = sizeof(T) * pick<std::size_t>({1, 1, 5, 2});
        const Rows rows = output_rows(about(size), sizeof(T), stride, holds_of<T>);
        return rows.view<T>();
    }

    /// Makes the call under the harness's eye. Only hostile arguments may be refused.
    template <class Function>
    auto attempt(const char* name, int kind, const Function& call) {
        auto result = watched<decltype(call())>(name, kind, call);
        if constexpr (std::is_same_v<decltype(result), Result<std::size_t>>) {
            const std::size_t given = result ? *result : 0;
            finish(name, kind, result.error(), (kind & Call::listing) != 0 ? given : SIZE_MAX);
            note(given);
        } else {
            finish(name, kind, result.error(), SIZE_MAX);
        }
        return result;
    }
    template <class T>
    static T accepted(Result<T> result) {
        return result ? std::move(result).value() : throw Refused{result.error()};
    }

    /// Holds the three forms to each other, with exact or ample room, and returns the count. There
    /// are at most `most_each` results for each input. `make_room(size)` sets the calls' output.
    std::size_t list(const Forms& forms, std::size_t inputs, std::size_t most_each,
                     Borrowed<void, std::size_t> make_room);

    /// Adds to what the last call gave.
    void note(std::uint64_t value);
    void note_floats(std::initializer_list<float> values);

    /// Of `size` results, how many to check for their meaning. Other backends equal the reference.
    std::size_t to_check(std::size_t size) const {
        return setting.judged && options.backend == Backend::scalar ? size : 0;
    }
    void require(bool holds, const char* guarantee) const;

private:
    struct Output {
        Rows rows;
        std::span<std::byte> surroundings; ///< Empty over an input.
        std::size_t element_bytes, meaningful_bytes;
        Holds holds;

        std::uint64_t digest(std::size_t size, std::uint64_t hash = 1) const;
    };

    template <class Returned>
    Returned watched(const char* name, int kind, Borrowed<Returned> call) {
        std::optional<Returned> result;
        setting.watch({name, kind, [&] { result.emplace(call()); }});
        return std::move(*result);
    }
    Output place(std::size_t size, std::size_t element_bytes, std::size_t stride,
                 std::size_t alignment, bool is_output);
    void finish(const char* name, int kind, Error error, std::size_t meaningful);

    std::string variants_, variant_;
    bool aligned_alike_;
    std::size_t special_share_;
    std::size_t regions_used_ = 0;
    std::size_t input_bytes_ = 0;
    std::vector<Output> outputs_;
};

// These hold the library's call and nothing else, and give its value.
#define CALL(kind, ...) t.accepted(t.attempt(#__VA_ARGS__, kind, [&] { return __VA_ARGS__; }))
#define SERIAL(...) CALL(Call::serial, __VA_ARGS__)
#define SHARED(...) CALL(Call::threaded | Call::timed, __VA_ARGS__)
#define ALLOCATING(...) CALL(Call::allocating, __VA_ARGS__)
/// Gives the Result, and so goes on after a refusal.
#define ATTEMPT(...) t.attempt(#__VA_ARGS__, Call::serial, [&] { return __VA_ARGS__; })

// `count(...)`, `call(..., out)` and `call_in_pieces(..., out, receiver)`.
#define FORMS(count, call, out, ...)                                                               \
    Forms {                                                                                        \
        (#call), [&] { return count(__VA_ARGS__); }, [&] { return call(__VA_ARGS__, out); },       \
            [&](const PieceReceiver& to) { return call##_in_pieces(__VA_ARGS__, out, to); }        \
    }
#define FORMS_WITH(how, count, call, out, ...)                                                     \
    Forms {                                                                                        \
        (#call), [&] { return count(__VA_ARGS__, how); },                                          \
            [&] { return call(__VA_ARGS__, out, how); },                                           \
            [&](const PieceReceiver& to) { return call##_in_pieces(__VA_ARGS__, out, to, how); }   \
    }

// The largest counts to time: of small elements, and of those that would take gigabytes.
inline constexpr std::size_t most = std::size_t{1} << 24;
inline constexpr std::size_t fewer = std::size_t{1} << 18;

/// Enough elements for two tasks, if the call weighs each as that many projected vertices.
constexpr std::size_t weighing(std::size_t vertices) {
    return 70000 / vertices + 1;
}

struct Description {
    /// Its variants, with spaces between. Each is a kernel of frusta_bench.
    const char* names;
    void (*describe)(Trial&);
    std::size_t largest_timed = most;      ///< 0 for none.
    std::size_t large_count = weighing(1); ///< 0 for calls that take no count and run no kernel.
    bool takes_mesh = false;

    std::vector<std::string> variants() const;
    Transcript play(const std::string& variant, const Choices& choices, const Setting& setting,
                    std::size_t* bytes_moved = nullptr) const;
};

/// A constant of this type puts its descriptions on the list.
struct Descriptions {
    Descriptions(std::initializer_list<Description> added);

    /// In the order of their names.
    static std::vector<Description>& all();
};

} // namespace frusta::test
