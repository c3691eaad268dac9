#pragma once

#include "core/diagnosis/exclusive_lists.h"
#include "core/diagnosis/pending_change.h"

#include <unordered_set>

namespace tfloupe {

/// How the resources of a plan bear on each other's objects. Decodes the whole plan on first use. For one thread.
class Rivals {
public:
    /// `previous` may be null.
    Rivals(const Unit& unit, const Document* previous, Progress progress)
        : unit_(unit), plan_(unit.document()), previous_(previous), progress_(std::move(progress)) {}

    /// The other resource that wants what the change undoes. Null if there is none.
    const Entry* rivalFor(const Entry& entry, const PendingValue& value);
    /// The other resource whose apply takes away an object that the refresh did not find.
    const Entry* removerOf(const Entry& entry);
    /// The previous plan changed a resource that names this one, and so may have changed this one too.
    bool hasChangedNeighbour(const Entry& entry);
    /// The resources that `text` is the id, ARN or name of.
    std::span<const Entry* const> namedBy(std::string_view text);
    /// Both name one resource, or an alias and its target.
    bool nameOneThing(std::string_view left, std::string_view right);

private:
    using Texts = std::unordered_set<std::string_view>;
    using Entries = std::vector<const Entry*>;
    using Index = std::unordered_map<std::string_view, Entries>;

    void index();
    void indexRemovals();
    std::string objectKeyOf(const Entry& entry) const;
    bool names(const Entry& entry, const Entry& other) const;
    bool areSiblings(const Entry& left, const Entry& right) const;
    const Entry* twinOf(const Entry& entry, const PendingValue* value) const;
    const Entry* hostWithInline(const Entry& part);
    const Entry* partThatSets(const Entry& host, const PendingValue& value) const;
    bool hostSets(const Entry& host, const Entry& part, const PendingValue& value) const;

    const Unit& unit_;
    const Document& plan_;
    const Document* previous_;
    Progress progress_;
    /// By entry id: its planned values, the texts in them, the entries that it names, and those that name it.
    std::vector<Value> planned_;
    std::vector<Texts> texts_;
    std::vector<Entries> hosts_;
    std::vector<Entries> parts_;
    std::optional<ExclusiveLists> exclusives_;
    Index byName_;
    Index byText_;
    std::unordered_map<std::string, Entries> byObject_;
    /// The resources whose update in the previous plan took a text away.
    std::optional<std::unordered_map<std::string, Entries>> removals_;
    std::unordered_map<const Entry*, bool> changedNeighbours_;
};

} // namespace tfloupe
