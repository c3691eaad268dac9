#pragma once

#include "core/bundle/bundle.h"

// One planned change, laid out for diagnosis. Values are not masked: only rows may be shown.
namespace tfloupe {

/// A value that differs, with its history.
struct PendingValue {
    const Row* row = nullptr;
    Value before;
    Value after;
    /// Before the refresh. The same as `before` unless it drifted.
    Value recorded;
    /// The previous plan was to give it the same value, and to change it for that.
    bool wasPlanned = false;
    /// The previous plan had another value in mind.
    bool wasEdited = false;

    /// In the previous plan. Absent without one, and where it had no such value.
    Value previousBefore;
    Value previousAfter;
    /// What the refresh found of the object or collection that it is in.
    Value foundAround;
    /// The object was there before the previous plan.
    bool hadPrior = false;
    /// The previous plan's refresh found it as it was stored since, and that plan left it alone.
    bool hadHeld = false;

    bool drifted() const;
    /// The previous plan changed it too, from one known value to another.
    bool changedAgain() const {
        return hadPrior && !previousAfter.containsUnknown() && previousBefore != previousAfter;
    }
    /// The refresh found what the previous plan set out to change.
    bool cameBackAsBefore() const;
    /// A block that says nothing, on one side only: the APIs that take one seldom give it back.
    bool isHollowBlock() const;
    /// The top-level attribute that it is, or is in.
    const std::string& attribute() const;
};

struct PendingChange {
    EntryRef ref;
    Change change;
    DiffTree::Shared tree;
    /// Null if there is no previous plan, or it does not have the entry.
    const Entry* previous = nullptr;
    /// The innermost that differ, no deeper than Terraform sees. A list that is only reordered counts as one.
    std::vector<PendingValue> values;

    /// `previousPlan` may be null.
    PendingChange(EntryRef entry, const Document* previousPlan);
};

} // namespace tfloupe
