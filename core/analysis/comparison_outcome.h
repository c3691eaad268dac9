#pragma once

#include "core/document/entry.h"

// What to say of one entry of a comparison.
namespace tfloupe {

/// An entry as one of the two inputs has it. `entry` is null if that input does not.
struct ComparedSide {
    const Entry* entry = nullptr;
    Change change;
};

/// Each gives the comparison's entry, with its values and its outcome. At least one side has an entry.
Entry compareStored(const ComparedSide& first, const ComparedSide& second);
Entry comparePlanned(const ComparedSide& first, const ComparedSide& second);
Entry compareApplied(const ComparedSide& plan, const ComparedSide& state);

} // namespace tfloupe
