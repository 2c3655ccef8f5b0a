// Measures the stack by painting it before a call, and looking for the deepest change afterwards.
#include "guarantees/rehearse.hpp"

namespace frusta::test {
namespace {

constexpr std::size_t most_bytes = std::size_t{30} * 1024;

using Word = std::uint64_t;
constexpr Word paint = 0xA5C3A5C3A5C3A5C3;
constexpr std::size_t painted_words = 4 * most_bytes / sizeof(Word);

/// Where the paint starts. The stack grows downward, so a call reaches this end last.
volatile std::uintptr_t deepest_address = 0;

[[gnu::noinline]] void paint_the_stack() {
    volatile Word words[painted_words];
    for (volatile Word& word : words) {
        word = paint;
    }
    deepest_address = reinterpret_cast<std::uintptr_t>(&words[0]);
} // NOLINT(clang-analyzer-core.StackAddressEscape): it is read as raw memory

std::size_t stack_taken_by(const std::function<void()>& run) {
    paint_the_stack();
    run();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the array's life is over
    const auto* const words = reinterpret_cast<const volatile Word*>(deepest_address);
    std::size_t untouched = 0;
    while (untouched < painted_words && words[untouched] == paint) {
        ++untouched;
    }
    return (painted_words - untouched) * sizeof(Word);
}

TEST_CASE("the paint shows how much stack a function takes") {
    const std::size_t taken = stack_taken_by([] {
        volatile char bytes[most_bytes];
        bytes[0] = 1;
        bytes[most_bytes - 1] = bytes[0];
    });
    CHECK(taken > most_bytes - 256);
    CHECK(taken < most_bytes + 1024);
}

TEST_CASE("no call takes more than 30 KiB of stack") {
    std::size_t peak = 0;
    const char* deepest_call = "";
    watch_every_call([&](const Call& call) {
        const std::size_t taken = stack_taken_by(call.run);
        if (taken > peak) {
            peak = taken;
            deepest_call = call.name;
            CHECK_MESSAGE(taken <= most_bytes, std::string(call.name));
        }
    });
    MESSAGE(peak, " bytes of stack in ", std::string(deepest_call));
}

} // namespace
} // namespace frusta::test
