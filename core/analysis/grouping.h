#pragma once

#include "core/analysis/outline.h"

// How an outline's nodes are made.
namespace tfloupe {

inline constexpr std::size_t fewestInFold = 3;

/// The groups and sections for entries of one unit, not yet linked. Stops short if cancelled.
std::vector<OutlineNode> groupEntries(std::span<const EntryRef> entries, const Digest* digest,
                                      const OutlineOptions& options, const Progress& progress);

/// Entries of any units in display order, by their whole addresses, with identical changes folded.
std::vector<OutlineNode> foldedEntries(std::vector<EntryRef> entries, const Digest& digest);

OutlineNode parentNode(OutlineNode::Kind kind, std::string title, std::vector<OutlineNode> children);

/// The most destructive first, then by address.
bool listedBefore(EntryRef left, EntryRef right);

/// Runs of digits count as numbers: `a[2]` comes before `a[10]`.
bool naturallyBefore(std::string_view left, std::string_view right);

/// "Replace", "Destroy", "Move".
std::string actionTitle(const Entry& entry);

} // namespace tfloupe
