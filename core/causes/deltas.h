#pragma once

#include "core/causes/terms.h"
#include "core/value/progress.h"

namespace tfloupe::causes {

/// The scalars that go from one attribute and those that come. Positions in lists play no part, since they may be sets.
struct Delta {
    /// As far as it is the same for all of them.
    Path path;
    /// The names on the way, also past lists.
    std::vector<std::string> names;
    std::vector<std::string> gone;
    std::vector<std::string> come;
    bool becomesUnknown = false;
};

std::vector<Delta> deltasBetween(const Value& before, const Value& after);

/// Finds where a changed value may have been copied from: the attributes that lose what it loses, and gain what it
/// gains.
class DeltaIndex {
public:
    struct Hit {
        const Instance* instance = nullptr;
        const Delta* delta = nullptr;
    };

    /// Of every instance that changes. Incomplete if cancelled.
    DeltaIndex(const PlanIndex& plan, const Progress& progress);
    DeltaIndex(const DeltaIndex&) = delete;
    DeltaIndex& operator=(const DeltaIndex&) = delete;

    /// For each piece of text in `delta` that another attribute loses too, those attributes.
    std::vector<std::vector<Hit>> sourcesOf(const Delta& delta, const ModulePath& module) const;
    /// The attributes that lose or gain exactly this text.
    std::vector<Hit> holdersOf(std::string_view text, const ModulePath& module, Moment moment) const;

    /// From its recorded values to its planned ones. Empty for data that is read.
    const std::vector<Delta>& of(const Instance& instance) const { return deltas_[instance.entry->id]; }

private:
    struct Filed {
        /// A hash of the text and its side, alone or with the outermost module instance.
        std::size_t key = 0;
        Hit hit;
    };

    void file(Hit hit);
    /// Its place in `mayBeGone_`, from its length and a few of its bytes.
    std::size_t slotOf(std::string_view text) const;
    std::span<const Filed> filedUnder(std::size_t key) const;

    /// By entry.
    std::vector<std::vector<Delta>> deltas_;
    /// Sorted by key.
    std::vector<Filed> filed_;
    /// Nearly every run of words that is looked up is not there. This says so from the processor's cache.
    std::vector<bool> mayBeGone_;
};

} // namespace tfloupe::causes
