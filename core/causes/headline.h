#pragma once

#include "core/bundle/unit.h"

namespace tfloupe {

/// What happens to the entry and why, in a sentence or two.
Prose headline(const Unit& unit, const Entry& entry, const DiffTree& tree);

/// The same in a few words, for a list: "cidr_block forces it".
std::string shortReason(const Entry& entry, const DiffTree& tree);

/// Terraform's own sign for the action: `+`, `~`, `-/+`.
std::string_view glyphOf(const Entry& entry);

} // namespace tfloupe
