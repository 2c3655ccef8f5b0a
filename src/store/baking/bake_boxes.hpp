// From boxes or objects in any order to a tree.
#pragma once

#include <frusta/detail/box_tree.hpp>
#include <frusta/objects.hpp>
#include <frusta/options.hpp>

namespace frusta::detail {

/// The input has been checked, and `tree` is empty.
Error bake(const Options& options, const Boxes& boxes, BoxTree& tree) noexcept;
Error bake(const Options& options, const Objects& objects, BoxTree& tree) noexcept;

} // namespace frusta::detail
