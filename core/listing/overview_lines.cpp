#include "core/listing/overview_lines.h"

#include "core/listing/signature.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe {

std::string titleOfAlike(const Entry& first, std::size_t count) {
    return printable(count == 1 ? first.address : fmt::format("{} × {}", withKeysElided(first.address), count));
}

Prose verdictOn(const Bundle& bundle, const RiskSurvey& survey, const EnvironmentMatrix& environments) {
    const Counts counts = bundle.counts();
    std::vector<std::string> clauses;
    if (counts.errored || bundle.lacksAPlan)
        clauses.emplace_back(counts.errored ? "planning failed, so this is not all" : "a plan is missing");
    else if (!counts.complete)
        clauses.emplace_back("the plan is incomplete");
    if (counts.destroyed > 0 || survey.changes > 0)
        clauses.push_back(counts.destroyed == 0 ? "nothing is destroyed"
                                                : fmt::format("{} destroyed or replaced", counts.destroyed));
    if (counts.checksFailed > 0)
        clauses.push_back(counted(counts.checksFailed, "check") + " failed");
    if (!survey.waived.empty())
        clauses.push_back(fmt::format("{} waived", counted(survey.waived.size(), "risk")));
    if (!survey.unchecked.empty())
        clauses.push_back(counted(survey.unchecked.size(), "value") + " could not be checked");
    if (!survey.unknownTypes.empty())
        clauses.push_back("no rule knows " + counted(survey.unknownTypes.size(), "changed type"));
    Prose sentence = survey.changes > 0 ? survey.tally() : "no resource is created, updated or destroyed";
    for (const std::string& clause : clauses)
        sentence = Prose::format("{}; {}", sentence, clause);
    if (environments.differing > 0)
        sentence = Prose::format("{}; {}", environments.rows.front().difference, sentence);
    return Prose::format("{}.", capitalised(sentence));
}

std::vector<OverviewLine> riskLines(std::span<const FoundRisk> risks, std::size_t mostLines) {
    std::vector<OverviewLine> lines;
    std::vector<bool> isMixed;
    std::map<std::pair<const Unit*, std::string>, std::size_t> places;
    for (const auto& [ref, risk] : risks) {
        std::pair key(ref.unit, fmt::format("{}\n{}\n{}\n{}", withKeysElided(ref.entry->address), risk->rule,
                                            risk->sentence().plain(), risk->reason));
        const bool isGathered = lines.size() >= mostLines && !places.contains(key);
        if (isGathered)
            key = {nullptr, fmt::format("{}\n{}\n{}", risk->rule, nameOf(risk->severity), risk->reason)};
        const auto [place, isNew] = places.try_emplace(std::move(key), lines.size());
        if (isNew) {
            lines.push_back({.ref = ref, .path = risk->path, .detail = risk->sentence(), .count = 0, .risk = *risk});
            isMixed.push_back(isGathered);
        }
        OverviewLine& line = lines[place->second];
        ++line.count;
        if (line.entries.empty() || line.entries.back() != ref)
            line.entries.push_back(ref);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        OverviewLine& line = lines[i];
        line.title = titleOfAlike(*line.ref.entry, isMixed[i] ? 1 : line.entries.size());
        if (isMixed[i] && line.count > 1)
            line.detail =
                Prose::format("{}; and {} more by the rule {}", line.detail, line.count - 1, code(line.risk->rule));
    }
    return lines;
}

namespace {

/// Without a base, an input that changes one resource says no more than that resource's own line.
std::vector<OverviewLine> linesOfEdits(const Edits& edits, const IsChosen& isChosen) {
    constexpr std::size_t mostNamed = 2;
    std::vector<OverviewLine> lines;
    for (const Edit& edit : edits.all()) {
        OverviewLine line{.edit = &edit - edits.all().data()};
        std::vector<Prose> names;
        for (const Consequence& consequence : edit.consequences) {
            const Entry& entry = edits.document().entries[consequence.entry];
            line.entries.push_back({&edits.causes()->unit(), &entry});
            if (entry.section == Section::Resource || names.empty())
                names.push_back(code(entry.address));
        }
        if (names.size() < (edits.baseName().empty() ? 2 : 1) || std::ranges::none_of(line.entries, isChosen))
            continue;
        line.ref = line.entries[0];
        line.title = printable(edit.file.empty() ? edit.what : edit.place());
        const bool isNamed = edit.file.empty() && edit.title() == code(edit.what);
        line.detail = Prose::format(isNamed ? "{1} ({2})." : "{0}: {1} ({2}).", edit.title(), edit.summary,
                                    Prose::list(names, mostNamed));
        lines.push_back(std::move(line));
    }
    return lines;
}

} // namespace

std::vector<OverviewLine> unexplainedLines(const Digest& digest, const Unit& unit, const IsChosen& isChosen) {
    const Edits::Shared edits = digest.edits(unit);
    std::vector<OverviewLine> lines;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const UnexplainedChange& change :
         edits && !edits->baseName().empty() ? edits->unexplained() : std::span<const UnexplainedChange>()) {
        const EntryRef ref{&unit, &unit.document().entries[change.entry]};
        if (!isChosen(ref))
            continue;
        const auto [place, isNew] =
            places.try_emplace({withKeysElided(ref.entry->address), change.reason.plain()}, lines.size());
        if (isNew)
            lines.push_back({.ref = ref, .detail = Prose::format("{}.", change.reason), .count = 0});
        OverviewLine& line = lines[place->second];
        line.title = titleOfAlike(*ref.entry, ++line.count);
        line.entries.push_back(ref);
    }
    return lines;
}

Prose remarkOnEdits(const Edits& edits) {
    std::vector<Prose> idle;
    for (const Edit& edit : edits.all())
        if (edit.consequences.empty())
            idle.push_back(Prose::format("{} ({})", code(edit.place()), edit.title()));
    Prose remark = edits.baseName().empty() ? Prose() : Prose::format("Compared with {}.", code(edits.baseName()));
    if (!idle.empty())
        remark += Prose::format("Edits that change nothing: {}.", Prose::list(idle, 6));
    return edits.caveat().empty() ? remark : remark += edits.caveat();
}

/// Roots that make the same change with the same consequences share a line.
std::vector<OverviewLine> editLines(const Digest& digest, const Unit& unit, const IsChosen& isChosen) {
    const Blame* blame = digest.blame(unit);
    if (!blame)
        return {};
    const auto refTo = [&](std::size_t id) { return EntryRef{&unit, &unit.document().entries[id]}; };
    const auto isResource = [&](std::size_t id) { return refTo(id).entry->section == Section::Resource; };
    const auto isWanted = [&](std::size_t id) { return isChosen(refTo(id)); };
    const Edits::Shared edits = digest.edits(unit);
    std::vector<OverviewLine> lines = linesOfEdits(*edits, isChosen);
    if (!edits->baseName().empty())
        return lines;
    // What is left are the roots that come from no input: drift, taint, or a cause that is not known.
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const CauseGroup& group : blame->causes()->groups()) {
        if (std::ranges::count(blame->causes()->inputsOf(group.root), false, &InputCause::isBeside) > 0 ||
            std::ranges::none_of(group.followers, isResource) ||
            (!isWanted(group.root) && std::ranges::none_of(group.followers, isWanted)))
            continue;
        const EntryRef root = refTo(group.root);
        const Prose detail = Prose::format("{}.", blame->describe(group));
        const auto [place, isNew] =
            places.try_emplace({withKeysElided(root.entry->address), detail.plain()}, lines.size());
        if (isNew) {
            const std::vector<OwnCause> own = blame->causes()->ownCausesOf(group.root);
            lines.push_back(
                {.ref = root, .path = own.empty() ? Path() : own.front().path, .detail = detail, .count = 0});
        }
        OverviewLine& line = lines[place->second];
        line.title = titleOfAlike(*root.entry, ++line.count);
        if (line.count == 2)
            line.detail = Prose::format("For each, {}", detail);
        line.entries.push_back(root);
        for (const std::size_t id : group.followers)
            line.entries.push_back(refTo(id));
    }
    return lines;
}

} // namespace tfloupe
