#pragma once

#include "core/causes/causes.h"
#include "core/causes/terms.h"
#include "core/diff/equality.h"

namespace tfloupe::causes {

/// One direct reason for a part of an entry's change: another instance, or else a cause of its own.
struct Clue {
    enum class Weight : std::uint8_t {
        Cause,
        Doubtful,  ///< As likely the provider's doing. Counts if it forces replacement, or if nothing else is found.
        Bystander, ///< Accounts for a value, but the entry would change just so without it.
    };

    Path path;
    Read source;
    CauseLink::Kind link = CauseLink::Kind::Value;
    OwnCause::Kind own = OwnCause::Kind::Edit;
    Weight weight = Weight::Cause;
    bool inferred = false;
    /// It leads to the replacement, and so to everything that the provider computes anew.
    bool forces = false;
    /// Of an own edit: what its value is made from, and then its number with `InputFinder`.
    Reads madeFrom;
    std::size_t input = SIZE_MAX;
    bool isProviderDefault = false;
};

/// The entry being explained, and what is found for it.
struct Affected {
    const Entry& entry;
    /// Null for an output.
    const Instance* instance = nullptr;
    Sides sides;
    std::shared_ptr<const Type> type;
    /// A list of reads stops here. Plans in which thousands read thousands lower it.
    std::size_t mostReads = 0;
    std::vector<Clue> clues;
    /// The clues come from the source, which shows what is ignored.
    bool isTracedInSource = true;
    /// What the `count` or `for_each` that makes or takes it is made from.
    Reads instancesMadeFrom;

    bool comesOrGoes() const;
    void addOwn(OwnCause::Kind kind, Path path = {}, Clue::Weight weight = Clue::Weight::Cause, bool inferred = false);
    void addLink(CauseLink::Kind kind, Read source, Path path, bool inferred);
    /// A difference at `path` that nothing upstream accounts for, in something configured or not.
    void addEdit(const Path& path, const Value& before, const Value& after, bool inferred);
    void addUnconfigured(const Path& path, const Value& before, const Value& after, bool inferred);
    /// The data source waits for whatever is pending in the block or module call that `reference` names.
    void addWait(const PlanIndex& plan, const ModulePath& module, PathView reference);

    /// Adds what the action, its reason and drift say, and settles the weights.
    void conclude();
};

inline bool overlaps(PathView left, PathView right) {
    return isWithin(left, right) || isWithin(right, left);
}

} // namespace tfloupe::causes
