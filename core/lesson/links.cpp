#include "core/lesson/links.h"

#include "core/diff/drifted_value.h"
#include "core/schema/built_in.h"

#include <algorithm>

namespace tfloupe {
namespace {

std::string_view lessonTeaching(std::string_view sort, std::string_view name) {
    static const Value teaches = builtInJson("lessons.json")["teaches"];
    const std::string subject = fmt::format("{}:{}", sort, name);
    for (const auto& [id, subjects] : teaches.members())
        if (std::ranges::find(subjects.elements(), subject, &Value::text) != subjects.elements().end())
            return id;
    return {};
}

} // namespace

std::string_view lessonFor(Mark mark) {
    return lessonTeaching("mark", nameOf(mark));
}

std::string_view lessonFor(RiskKind kind) {
    return lessonTeaching("risk", nameOf(kind));
}

std::string_view lessonFor(FindingKind kind) {
    return lessonTeaching("finding", nameOf(kind));
}

std::string_view lessonFor(Topic topic) {
    constexpr std::array<std::string_view, static_cast<std::size_t>(Topic::WriteOnly) + 1> names{
        "mechanism", "map_keys", "blocks",    "sets", "documents", "unknowns", "computed", "ignored_yet_replaced",
        "tainted",   "tags",     "write_only"};
    return lessonTeaching("advice", names.at(static_cast<std::size_t>(topic)));
}

std::string_view lessonFor(const Unit& unit, const Entry& entry, const Row& row) {
    if (entry.contrast || !entry.isResource())
        return {};
    if (row.has(Mark::Unknown) && row.has(Mark::ForcesReplacement) && row.type && row.type->computed &&
        row.before.state == Side::State::Null)
        return lessonTeaching("row", "left_to_provider");
    for (const Mark mark : {Mark::WriteOnly, Mark::Masked, Mark::Unknown, Mark::Equivalent, Mark::ForcesReplacement})
        if (row.has(mark))
            return lessonFor(mark);
    if (const Entry* drift = unit.document().driftOf(entry); drift && driftedValue(*unit.diff(*drift), row))
        return lessonTeaching("row", "drift");
    for (const Row* at = &row; at && row.differs(); at = at->parent)
        if (at->kind == Row::Kind::SetElement)
            return lessonTeaching("row", "in_set");
    return {};
}

std::string_view lessonFor(const Entry& entry) {
    if (entry.contrast || !entry.isResource())
        return {};
    const std::pair<bool, std::string_view> traits[] = {
        {entry.tainted, "tainted"},
        {entry.section == Section::Drift, "drift"},
        {entry.reason == ActionReason::Triggered, "triggered"},
        {entry.isMoved(), "moved"},
        {entry.importing, "import"},
        {entry.reason == ActionReason::BeyondCount, "beyond_count"},
        {entry.createsFirst() || !entry.deposed.empty(), "creates_first"}};
    for (const auto& [holds, name] : traits)
        if (holds)
            return lessonTeaching("entry", name);
    return lessonTeaching("entry", entry.actionName());
}

} // namespace tfloupe
