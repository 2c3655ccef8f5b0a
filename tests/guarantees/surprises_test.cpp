// No call allocates, changes the floating-point mode, raises a trap or takes much stack.
#include "base/attributes.hpp"
#include "guarantees/rehearse.hpp"

#include <cfenv>
#include <set>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace frusta::test {
namespace {

// fegetround reads only the x87 unit on glibc, and knows nothing of flushing or of traps.
#if defined(__SSE__) || defined(_M_X64)
constexpr std::uint64_t flush_to_zero = 0x8040;

std::uint64_t control_register() {
    constexpr unsigned exception_flags = 0x3F;
    return _mm_getcsr() & ~exception_flags;
}
void set_control_register(std::uint64_t bits) {
    _mm_setcsr(static_cast<unsigned>(bits));
}
#elif defined(__aarch64__)
constexpr std::uint64_t flush_to_zero = 0x1000000;

std::uint64_t control_register() {
    std::uint64_t bits = 0;
    asm volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
void set_control_register(std::uint64_t bits) {
    asm volatile("msr fpcr, %0" : : "r"(bits));
}
#else
constexpr std::uint64_t flush_to_zero = 0;

std::uint64_t control_register() {
    return 0;
}
void set_control_register(std::uint64_t) {}
#endif

std::pair<std::uint64_t, int> mode() {
    return {control_register(), std::fegetround()};
}

constexpr std::size_t most_bytes = std::size_t{30} * 1024;

using Word = std::uint64_t;
constexpr Word paint = 0xA5C3A5C3A5C3A5C3;
constexpr std::size_t painted_words = 4 * most_bytes / sizeof(Word);

/// Where the paint starts. The stack grows downward, so a call reaches this end last.
volatile std::uintptr_t deepest_address = 0;

FRUSTA_NOINLINE void paint_the_stack() {
    volatile Word words[painted_words];
    for (volatile Word& word : words) {
        word = paint;
    }
    deepest_address = reinterpret_cast<std::uintptr_t>(&words[0]);
} // NOLINT(clang-analyzer-core.StackAddressEscape): it is read as raw memory

/// Inlined, `run` would take its stack above the paint.
FRUSTA_NOINLINE void run_apart(Borrowed<void> run) {
    run();
}

std::size_t stack_taken_by(Borrowed<void> run) {
    paint_the_stack();
    run_apart(run);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the array's life is over
    const auto* const words = reinterpret_cast<const volatile Word*>(deepest_address);
    std::size_t untouched = 0;
    while (untouched < painted_words && words[untouched] == paint) {
        ++untouched;
    }
    return (painted_words - untouched) * sizeof(Word);
}

TEST_CASE("the paint shows how much stack a function takes" *
          doctest::skip(!FRUSTA_MEASURES_STACK)) {
    const std::size_t taken = stack_taken_by([] {
        volatile char bytes[most_bytes];
        for (volatile char& byte : bytes) { // All, or Clang keeps only those that are used.
            byte = 1;
        }
    });
    CHECK(taken > most_bytes - 256);
    CHECK(taken < most_bytes + 1024);
}

TEST_CASE("no call allocates, traps, changes the mode or takes over 30 KiB of stack") {
    for_each_variant([](const Variant& variant) {
        std::set<std::string> reported; // The first failure of each call is enough to read.
        std::size_t peak = 0;
        const auto watch = [&](const Call& call) {
            const auto mode_before = mode();
            const std::size_t allocations_before = allocations;
            std::feclearexcept(FE_ALL_EXCEPT);
            const std::size_t stack =
                FRUSTA_MEASURES_STACK ? stack_taken_by(call.run) : (call.run(), 0);
            const int raised = std::fetestexcept(FE_DIVBYZERO | FE_INVALID);
            const bool allocated = allocations != allocations_before;
            const auto expect = [&](bool holds, const char* fault) {
                if (!holds && reported.insert(std::string(call.name) + fault).second) {
                    FAIL_CHECK((std::string(call.name) + fault));
                }
            };
            expect(mode() == mode_before, " changed the floating-point mode");
            expect((raised & FE_DIVBYZERO) == 0, " divided by zero");
            expect((raised & FE_INVALID) == 0, " raised the invalid exception");
            expect(!FRUSTA_COUNTS_ALLOCATIONS || allocated == ((call.kind & Call::allocating) != 0),
                   allocated ? " allocated" : " did not allocate");
            expect(stack <= most_bytes, " took too much stack");
            peak = std::max(peak, stack);
        };
        rehearse_small(variant, {.watch = watch});
        for (Options options : every_backend()) {
            // The two arithmetics split a job alike, so one of them is enough.
            if (options.arithmetic == Arithmetic::unfused &&
                (!is_quick() || options.backend == every_backend().back().backend)) {
                auto in_turn = [](std::size_t count, auto body) {
                    for (std::size_t i = 0; i < count; ++i) {
                        body(i);
                    }
                };
                options.parallel = ParallelFor::from(in_turn, 2);
                check_large(variant, Leaning::plainest, {.options = options, .watch = watch});
                check_large(variant, Leaning::heaviest, {.options = options, .watch = watch});
            }
        }
        if (FRUSTA_MEASURES_STACK) {
            std::printf("%6zu bytes of stack for %s\n", peak, variant.name.c_str());
        }
    });
}

TEST_CASE("calls leave rounding downward and flush-to-zero alone") {
    const auto watch = [](const Call& call) {
        const std::uint64_t usual = control_register();
        std::fesetround(FE_DOWNWARD);
        set_control_register(control_register() | flush_to_zero);
        const auto before = mode();
        call.run();
        const bool left_alone = mode() == before;
        // Not by fesetenv, which under MinGW-w64 leaves the register as it is.
        std::fesetround(FE_TONEAREST);
        set_control_register(usual);
        if (!left_alone) {
            FAIL_CHECK(std::string(call.name));
        }
    };
    for_each_variant([&](const Variant& variant) {
        rehearse_small(variant, {.judged = false, .watch = watch});
    });
}

} // namespace
} // namespace frusta::test
