// Arrays that give every contender what frusta's stores get: alignment, and huge pages if large.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace bench {

/// Inputs and outputs start half a page apart, so that a load never aliases a recent store.
enum class Use { input, output };

std::shared_ptr<void> allocate_zeroed(std::size_t bytes, Use use);

/// Copies share the memory.
template <class T>
class Buffer : public std::span<T> {
public:
    Buffer() = default;
    Buffer(std::size_t count, Use use) : memory_(allocate_zeroed(count * sizeof(T), use)) {
        static_cast<std::span<T>&>(*this) = {static_cast<T*>(memory_.get()), count};
    }

private:
    std::shared_ptr<void> memory_;
};

} // namespace bench
