#pragma once

#include "core/diff/alignment.h"
#include "core/value/value.h"

namespace tfloupe {

enum class Ordering : std::uint8_t {
    Matters, ///< A list.
    Ignored, ///< A set.
    Unsure,  ///< No schema says. A moved element shows as moved, but a changed one finds its like anywhere.
};

/// Decides which element became which: equal ones first, then objects by identity or likeness, then in a list
/// by position. Near-linear. Every position of both sides appears once, in display order.
std::vector<Pairing> pairElements(std::span<const Value> before, std::span<const Value> after, Ordering ordering);

} // namespace tfloupe
