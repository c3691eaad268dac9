#include "core/lesson/claims.h"

#include "core/diff/drifted_value.h"
#include "core/lesson/text.h"
#include "core/risk/assessor.h"

#include <algorithm>
#include <array>

namespace tfloupe {
namespace {

constexpr std::array<std::string_view, 13> claimNames{"summary",  "error",   "action",  "reason", "moved_from",
                                                      "imported", "tainted", "risk",    "change", "mark",
                                                      "before",   "after",   "recorded"};
constexpr std::size_t firstClaimOfEntry = 2;
constexpr std::size_t firstClaimOfRow = 8;

/// Every value of a claim that is true.
using Truths = std::vector<std::string>;

Truths risksOfEntry(const Unit& unit, const Entry& entry) {
    const Change change = unit.document().decode(entry);
    const Assessment assessment = Assessor(unit, RuleSet::builtIn()).assess(entry, change, *unit.diff(entry, change));
    Truths kinds;
    for (const Risk& risk : assessment.risks)
        if (risk.needsReview())
            kinds.emplace_back(nameOf(risk.kind));
    return kinds.empty() ? Truths{"none"} : kinds;
}

Truths truthsOfEntry(std::string_view name, const Unit& unit, const Entry& entry) {
    if (name == "action")
        return unit.document().isState() ? Truths{"none, as Terraform made no plan"}
                                         : Truths{entry.actionName(), entry.verbs};
    if (name == "risk")
        return risksOfEntry(unit, entry);
    if (name == "reason")
        return {entry.statedReason};
    if (name == "moved_from")
        return {entry.previousAddress};
    return {(name == "imported" ? entry.importing : entry.tainted) ? "true" : "false"};
}

Truths truthsOfRow(std::string_view name, const LessonView& view) {
    const DiffTree::Shared tree = view.entry.unit->diff(*view.entry.entry);
    const Row& row = tree->closest(view.path);
    if (name == "change")
        return {std::string(nameOf(row.difference))};
    if (name == "recorded") {
        const Entry* drift = view.entry.unit->document().driftOf(*view.entry.entry);
        const std::optional<DriftedValue> drifted =
            drift ? driftedValue(*view.entry.unit->diff(*drift), row) : std::nullopt;
        return {(drifted ? drifted->recorded : row.before).display()};
    }
    if (name != "mark")
        return {(name == "before" ? row.before : row.after).display()};
    Truths marks;
    for (const Mark mark : allMarks)
        if (row.has(mark))
            marks.emplace_back(nameOf(mark));
    return marks.empty() ? Truths{"none"} : marks;
}

/// Empty for a claim that takes any text. A misspelt choice would pass for a wrong one.
Truths wordsForClaim(std::string_view name) {
    if (name == "action")
        return {"no-op", "create", "read", "update", "replace", "delete", "forget", "create+delete", "delete+create"};
    if (name == "change")
        return {"added", "removed", "changed", "unchanged"};
    if (name == "imported" || name == "tainted")
        return {"true", "false"};
    if (name != "mark" && name != "risk")
        return {};
    Truths words{"none"};
    if (name == "risk")
        words.insert(words.end(), riskKindNames.begin(), riskKindNames.end());
    else
        for (const Mark mark : allMarks)
            words.emplace_back(nameOf(mark));
    return words;
}

Result<Truths> truthsOf(std::string_view name, std::string_view claimed, const LessonView& view) {
    const auto rank = static_cast<std::size_t>(std::ranges::find(claimNames, name) - claimNames.begin());
    if (rank >= firstClaimOfEntry && !view.entry)
        return failure("`{}` needs an `address`.", name);
    if (rank >= firstClaimOfRow && view.path.empty())
        return failure("`{}` needs a `path`.", name);
    if (const Truths words = wordsForClaim(name); !words.empty() && std::ranges::count(words, claimed) == 0)
        return failure("`{}` cannot be `{}`. Use one of: {}.", name, printable(claimed), joined(words, ", "));
    if (name == "summary")
        return Truths{view.recording->bundle->counts().summaryLine()};
    if (name == "error") {
        const std::string& error = view.recording->error;
        return Truths{error.empty() ? "none" : contains(error, claimed) ? std::string(claimed) : "another error"};
    }
    return rank < firstClaimOfRow ? truthsOfEntry(name, *view.entry.unit, *view.entry.entry) : truthsOfRow(name, view);
}

} // namespace

Result<std::optional<std::string>> contradiction(const Value& claims, const LessonView& view) {
    if (const Result<void> known = allowOnly(claims, claimNames); !known)
        return failure(known.error());
    std::optional<std::string> found;
    for (const auto& [name, claim] : claims.members()) {
        if (claim.text().empty())
            return failure("`{}` needs one value. Put single quotes around `null` and anything in brackets.", name);
        const Result<Truths> truths = truthsOf(name, claim.text(), view);
        if (!truths)
            return failure(truths.error());
        if (std::ranges::find(*truths, claim.text()) == truths->end())
            found = fmt::format("`{}` is `{}`, not `{}`", name, printable(truths->front()), printable(claim.text()));
    }
    return found;
}

} // namespace tfloupe
