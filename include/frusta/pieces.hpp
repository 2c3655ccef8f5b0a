// Results of variable size, handed over a piece at a time, so that no worst case is reserved.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace frusta {

/// The last argument but the options of each call whose name ends in `_in_pieces`. It borrows a
/// function, which is called as `receive(count)` whenever the first `count` elements of the output
/// hold the next piece. If the function returns `false`, the call stops there.
///
/// Pieces come in order, on the calling thread, and are never empty. Together they are the result
/// of the plain call, and the call returns their total count. Every error is found before the
/// first piece. The function may change the output, but no input, and must not throw.
class PieceReceiver {
public:
    /// Borrows `receive`, which returns `bool` or nothing.
    template <std::invocable<std::size_t> Function>
    requires(!std::is_function_v<std::remove_reference_t<Function>>)
        // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a PieceReceiver is not invocable
        PieceReceiver(Function&& receive)
    noexcept
        : function_(const_cast<void*>(static_cast<const void*>(&receive))),
          call_([](void* function, std::size_t count) -> bool {
              auto& borrowed = *static_cast<std::remove_reference_t<Function>*>(function);
              if constexpr (std::is_void_v<decltype(borrowed(count))>) {
                  borrowed(count);
                  return true;
              } else {
                  return borrowed(count);
              }
          }) {}

    /// Hands over one piece, and returns whether more are wanted.
    bool receive(std::size_t count) const { return call_(function_, count); }

private:
    void* function_;
    bool (*call_)(void*, std::size_t);
};

} // namespace frusta
