#include "core/document/large_plan.h"

#include "core/document/json_entries.h"
#include "core/document/json_nesting.h"
#include "core/document/json_outline.h"
#include "core/system/parallel.h"
#include "core/value/limits.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace tfloupe {
namespace {

/// Nothing but commas stands between its parts.
bool isListOfParts(const OutlinedMember& member) {
    const char* done = member.json.data();
    for (const std::string_view& part : member.parts)
        if (trimmed({std::exchange(done, part.data() + part.size()), part.data()}) !=
            (&part == member.parts.data() ? "[" : ","))
            return false;
    const std::string_view rest = trimmed({done, member.json.data() + member.json.size()});
    return rest == (member.parts.empty() ? "[]" : "]");
}

/// Looks as far into it as reading from end to end does.
bool isWalkable(std::string_view json) {
    if (!json.starts_with('{') && !json.starts_with('['))
        return true;
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document root =
            parser.iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING);
        return !isNestedTooDeep(root);
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
}

/// Fills in an entry of which the section and the text are known.
bool indexListedChange(Entry& entry) {
    // Reusing the buffers makes small texts cheap; a large text's buffers should not linger.
    thread_local simdjson::ondemand::parser reused;
    simdjson::ondemand::parser once;
    const std::string_view json = entry.json;
    try {
        simdjson::ondemand::document root =
            (json.size() < limits::mebibyte ? reused : once)
                .iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING);
        entry = indexResourceChange(root.get_value(), entry.section);
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
    entry.json = json;
    completeAddress(entry);
    return true;
}

} // namespace

std::shared_ptr<Document> indexLargePlan(const Bytes::Shared& bytes, std::string_view json, const Progress& progress) {
    // A state has no such member.
    if (json.size() < limits::mebibyte || !contains(json.substr(0, limits::mebibyte), "\"planned_values\""))
        return nullptr;
    auto document = std::make_shared<Document>();
    document->bytes = bytes;
    const std::vector<OutlinedMember> members = outlineJsonObject(json).value_or(std::vector<OutlinedMember>());
    std::vector<std::pair<Section, std::string_view>> listed;
    for (const OutlinedMember& member : members) {
        constexpr std::string_view unusual[] = {"deferred_changes", "resources", "values", "root_module"};
        const bool isDrift = member.name == "resource_drift";
        const bool listsChanges = isDrift || member.name == "resource_changes";
        if (!document->members.emplace(member.name, member.json).second ||
            std::ranges::count(unusual, member.name) > 0 || (listsChanges && !isListOfParts(member)))
            return nullptr;
        for (const std::string_view part : listsChanges ? std::span(member.parts) : std::span<const std::string_view>())
            listed.emplace_back(isDrift ? Section::Drift : Section::Resource, part);
    }
    if (listed.empty())
        return nullptr;

    const auto isSound = [&](const OutlinedMember& member) {
        // The first repeats the changes, and is never read.
        if (member.name == "planned_values")
            return simdjson::validate_utf8(member.json.data(), member.json.size());
        if (member.name == "prior_state" && member.json.size() > limits::mebibyte)
            return !document->priorState().entries.empty();
        return member.name == "resource_changes" || member.name == "resource_drift" || isWalkable(member.json);
    };
    auto areOthersSound =
        std::async(std::launch::async | std::launch::deferred, [&] { return std::ranges::all_of(members, isSound); });
    std::vector<Entry> entries(listed.size());
    std::atomic<bool> areChangesSound = true;
    const auto indexChange = [&](std::size_t i) {
        std::tie(entries[i].section, entries[i].json) = listed[i];
        if (!indexListedChange(entries[i]))
            areChangesSound = false;
    };
    if (!forEachInParallel(entries.size(), indexChange, progress) || !areChangesSound)
        return nullptr;
    // With room for outputs and variables. What is reserved and not used costs nothing.
    document->entries.reserve(2 * entries.size());
    for (Entry& entry : entries)
        document->add(std::move(entry));
    return areOthersSound.get() ? document : nullptr;
}

} // namespace tfloupe
