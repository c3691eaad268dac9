#pragma once

#include "core/diff/unit.h"

namespace tfloupe {

/// What happens to the entry and why, in a sentence or two.
Prose headline(const Unit& unit, const Entry& entry, const DiffTree& tree);

/// The same in a few words, for a list: "cidr_block forces it".
std::string shortReason(const Entry& entry, const DiffTree& tree);

/// The paths that differ, without those that only follow from others.
std::vector<std::string> changedPaths(const Entry& entry, const DiffTree& tree);

/// Terraform's own sign for the action: `+`, `~`, `-/+`.
std::string_view glyphOf(const Entry& entry);

/// What the reader must know before trusting the document: it errored, or is incomplete.
std::vector<Prose> cautionsAbout(const Document& document);

} // namespace tfloupe
