#pragma once

#include "core/advice/advice.h"
#include "core/forecast/divergence.h"

// Cures that lie outside the resource's own `ignore_changes`, and whom an ignore reaches.
namespace tfloupe::lifecycle {

/// The current instances of the resource's block, in every instance of its module.
std::vector<const Entry*> instancesOfBlock(const Situation& situation);
/// Empty if it is the only one.
Prose whoElseIsReached(const Situation& situation);

/// For a set or a document in a string, at which a path must stop: how to restructure, or that nothing narrower exists.
std::vector<Alternative> waysToNarrow(const Situation& situation, PathView path);

/// The provider's own setting for a tag, or for those with a prefix and then `*`. Its text is empty if there is none.
Alternative providerWideIgnore(const Situation& situation, PathView tag);

/// A caller cannot give a module's resource a `lifecycle`. Says so if the advice needs one, and adds the ways out.
void noteDownloadedModule(const Situation& situation, Advice& advice);

} // namespace tfloupe::lifecycle
