// Calls leave the floating-point mode alone, and raise nothing that a program may have unmasked.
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

bool leaves_the_mode_alone(const Call& call) {
    const std::pair before = {control_register(), std::fegetround()};
    call.run();
    return before == std::pair{control_register(), std::fegetround()};
}

TEST_CASE("calls leave the default floating-point mode alone") {
    watch_small_calls([](const Call& call) {
        CHECK_MESSAGE(leaves_the_mode_alone(call), std::string(call.name));
    });
}

TEST_CASE("calls leave rounding downward and flush-to-zero alone") {
    watch_small_calls([](const Call& call) {
        const std::uint64_t usual = control_register();
        std::fesetround(FE_DOWNWARD);
        set_control_register(control_register() | flush_to_zero);
        const bool left_alone = leaves_the_mode_alone(call);
        // Not by fesetenv, which under MinGW-w64 leaves the register as it is.
        std::fesetround(FE_TONEAREST);
        set_control_register(usual);
        CHECK_MESSAGE(left_alone, std::string(call.name));
    });
}

TEST_CASE("good input raises neither divide-by-zero nor invalid") {
    std::set<std::string> reported; // The first failure of each call is enough to read.
    watch_every_call([&](const Call& call) {
        std::feclearexcept(FE_ALL_EXCEPT);
        call.run();
        const bool divided_by_zero = std::fetestexcept(FE_DIVBYZERO) != 0;
        const bool invalid = std::fetestexcept(FE_INVALID) != 0;
        if (!(divided_by_zero || invalid) || reported.insert(call.name).second) {
            INFO(std::string(call.name));
            CHECK_FALSE(divided_by_zero);
            CHECK_FALSE(invalid);
        }
    });
}

} // namespace
} // namespace frusta::test
