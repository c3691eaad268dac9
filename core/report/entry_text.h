#pragma once

#include "core/diff/tree.h"
#include "core/report/styled_text.h"
#include "core/risk/risk.h"

namespace tfloupe {

/// The entry in the manner of Terraform's console output. Unless `all`, unchanged rows are only counted.
/// A block that one of `meanings` is about takes that one line.
StyledText entryText(const Entry& entry, const DiffTree& tree, bool all, std::span<const Meaning> meanings = {});

/// It forces a replacement, or a row below it does. Such a row is never folded.
bool isCause(const Row& row);
/// The meaning can stand for the row's values and the rows below it.
bool isSaidInALine(const Row& row, const Meaning& meaning);

/// The entry's values as indented JSON, with what is hidden or unknown replaced by words that say so.
std::string entryJsonText(const Entry& entry, const DiffTree& tree);

} // namespace tfloupe
