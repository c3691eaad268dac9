#pragma once

#include "core/diff/row.h"

// One side of a row, rebuilt as text from the rows. Hidden values stay hidden.
namespace tfloupe {

/// `&Row::before` or `&Row::after`.
using WhichSide = Side Row::*;

/// The children that exist on one side, in that side's own order.
std::vector<const Row*> childrenOn(const Row& row, WhichSide side);

/// Indented JSON. What is hidden or unknown is a string that says so.
std::string jsonText(const Row& row, WhichSide side, std::size_t indent = 0);

/// As it would be written in a configuration. What is hidden or unknown is a remark that says so.
std::string hclText(const Row& row, WhichSide side);

/// What a reader wants of a long value: a string's unpacked content, an embedded document or a collection
/// indented. Not yet escaped for display.
std::string contentText(const Row& row, WhichSide side);

} // namespace tfloupe
