#include "core/diagnosis/exclusive_lists.h"

#include "core/diagnosis/facts.h"
#include "core/value/json.h"

#include <algorithm>

namespace tfloupe {
namespace {

/// Names the lists that a resource is about: one, or several where an adder's argument is itself a list.
std::vector<std::string> listsNamedBy(const Value& values, const Value& fact, bool isAdder) {
    // A member on a condition is in a list of its own.
    std::vector<std::string> keys{values["condition"].isBlank() ? "" : toJson(values["condition"])};
    for (const auto& [own, theirs] : fact["same"].members()) {
        const Value& value = values[isAdder ? own : theirs.isArray() ? theirs.at(0).text() : theirs.text()];
        if (value.containsUnknown())
            return {};
        std::vector<std::string> longer;
        for (const std::string& key : keys)
            for (const Value& each : value.isArray() ? value.elements() : std::span(&value, 1))
                longer.push_back(fmt::format("{}\n{}", key, each.text()));
        keys = std::move(longer);
    }
    return keys;
}

} // namespace

ExclusiveLists::ExclusiveLists(const Document& plan, std::span<const Value> planned) {
    for (const auto& [exclusiveType, additives] : perpetualFacts()["exclusive_types"].members())
        for (const auto& [adderType, fact] : additives.members()) {
            std::unordered_map<std::string, const Entry*> lists;
            for (const Entry* entry : plan.entriesIn(Section::Resource, exclusiveType))
                for (std::string& key : listsNamedBy(planned[entry->id], fact, false))
                    lists.emplace(std::move(key), entry);
            for (const Entry* adder : plan.entriesIn(Section::Resource, adderType))
                for (const std::string& key : listsNamedBy(planned[adder->id], fact, true)) {
                    const auto list = lists.find(key);
                    const Value& member = planned[adder->id][fact["element"].text()];
                    if (list == lists.end() || !member.isString())
                        continue;
                    const Value& listed = planned[list->second->id][fact["in"].text()];
                    if (!listed.containsUnknown() && std::ranges::count(listed.elements(), member) == 0) {
                        adders_.emplace(std::pair(list->second, member.text()), adder);
                        claimants_.emplace(adder, list->second);
                    }
                }
        }
}

const Entry* ExclusiveLists::adderOf(const Entry& exclusive, const Value& member) const {
    const auto found = adders_.find({&exclusive, member.isArray() ? member.at(0).text() : member.text()});
    return found == adders_.end() ? nullptr : found->second;
}

const Entry* ExclusiveLists::claimantAgainst(const Entry& adder) const {
    const auto found = claimants_.find(&adder);
    return found == claimants_.end() ? nullptr : found->second;
}

} // namespace tfloupe
