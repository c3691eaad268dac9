#pragma once

#include "core/analysis/causes_traced.h"

#include <deque>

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

    void add(const Instance& instance, std::vector<Delta> deltas);
    /// For each piece of text in `delta` that another attribute loses too, those attributes.
    std::vector<std::vector<Hit>> sourcesOf(const Delta& delta, const ModulePath& module) const;
    /// The attributes that lose or gain exactly this text.
    std::vector<Hit> holdersOf(std::string_view text, const ModulePath& module, World world) const;

private:
    std::deque<Delta> deltas_;
    /// By a hash of the text and its side, alone and with the outermost module instance.
    std::unordered_map<std::size_t, std::vector<Hit>> hits_;
};

} // namespace tfloupe::causes
