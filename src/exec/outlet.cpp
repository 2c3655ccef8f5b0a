#include "exec/outlet.hpp"

namespace frusta::detail {

bool Outlet::hand_over() noexcept {
    const std::size_t filled = rest_.first - place_.first;
    open_ = open_ && receiver_ != nullptr && (filled == 0 || receiver_->receive(filled));
    handed_over_ += filled;
    rest_ = {place_.first, open_ ? place_.count : 0};
    return open_;
}

} // namespace frusta::detail
