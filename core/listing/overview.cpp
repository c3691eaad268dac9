#include "core/listing/overview.h"

#include "core/advice/audit.h"
#include "core/causes/headline.h"
#include "core/listing/grouping.h"
#include "core/listing/overview_lines.h"
#include "core/listing/signature.h"

#include <algorithm>

namespace tfloupe {
namespace {

class OverviewBuilder {
public:
    using Kind = OverviewSection::Kind;

    OverviewBuilder(const Digest& digest, std::vector<EntryRef> entries, std::size_t mostLines)
        : digest_(digest), entries_(std::move(entries)), mostLines_(mostLines) {
        for (const Unit::Shared& unit : digest.bundle().units)
            chosen_[unit.get()].resize(unit->document().entries.size());
        for (const EntryRef ref : entries_)
            chosen_[ref.unit][ref.entry->id] = true;
    }

    OverviewSection risks(Kind kind, std::string title, std::span<const FoundRisk> found, std::size_t mostLines) const {
        return limited(kind, std::move(title), riskLines(found, mostLines), SIZE_MAX);
    }

    OverviewSection destroyed() const {
        std::vector<OverviewLine> lines =
            linesFor([](EntryRef ref) { return ref.entry->section == Section::Resource && ref.entry->destroys(); });
        for (OverviewLine& line : lines)
            line.mayHoldData = digest_.assessor(*line.ref.unit).holdsData(*line.ref.entry);
        std::ranges::stable_partition(lines, &OverviewLine::mayHoldData);
        return explained(limited(Kind::Destroyed, "Destroyed or replaced", std::move(lines)));
    }

    OverviewSection failedChecks() const {
        return explained(limited(Kind::FailedChecks, "Failed checks",
                                 linesFor([](EntryRef ref) { return ref.entry->isFailedCheck(); })));
    }

    OverviewSection tainted() const {
        return explained(limited(Kind::Tainted, "Tainted or deposed", linesFor([](EntryRef ref) {
                                     return ref.unit->document().isState() &&
                                            (ref.entry->tainted || !ref.entry->deposed.empty());
                                 })));
    }

    OverviewSection drift() const {
        const auto isDrift = [](EntryRef ref) { return ref.entry->section == Section::Drift; };
        OverviewSection section =
            explained(limited(Kind::Drift, std::string(titleOf(Section::Drift)),
                              linesFor([&](EntryRef ref) { return isDrift(ref) && !digest_.facts(ref).isIdleDrift; })));
        std::vector<EntryRef> idle;
        std::ranges::copy_if(entries_, std::back_inserter(idle),
                             [&](EntryRef ref) { return isDrift(ref) && digest_.facts(ref).isIdleDrift; });
        if (!idle.empty())
            section.lines.push_back({.ref = idle.front(),
                                     .title = counted(idle.size(), "resource"),
                                     .detail = "drift that no change depends on",
                                     .count = idle.size(),
                                     .isTally = true});
        section.count += idle.size();
        return section;
    }

    /// Call it before `rest`.
    OverviewSection edits() {
        std::vector<OverviewLine> lines;
        Prose caveat;
        for (const Unit::Shared& unit : digest_.bundle().units) {
            std::ranges::move(editLines(digest_, *unit, [this](EntryRef ref) { return isChosen(ref); }),
                              std::back_inserter(lines));
            if (const Edits::Shared edits = digest_.edits(*unit); edits && caveat.empty())
                caveat = remarkOnEdits(*edits);
        }
        OverviewSection section = limited(Kind::Edits, "Edits and their consequences", std::move(lines));
        takeFromRest(section);
        section.caveat = caveat;
        return section;
    }

    /// Call it before `rest`.
    OverviewSection unexplained() {
        std::vector<OverviewLine> lines;
        for (const Unit::Shared& unit : digest_.bundle().units)
            std::ranges::move(unexplainedLines(digest_, *unit, [this](EntryRef ref) { return isChosen(ref); }),
                              std::back_inserter(lines));
        OverviewSection section = limited(Kind::Unexplained, "Changes that no edit explains", std::move(lines));
        takeFromRest(section);
        return section;
    }

    /// What no other section names, by what happens to it.
    OverviewSection rest() const {
        std::map<std::string, std::vector<EntryRef>> alike;
        for (const EntryRef ref : entries_)
            if (isOrdinary(ref) && !inEdits_.contains(ref))
                alike[actionTitle(*ref.entry) +
                      (ref.entry->action == Action::Update ? ": " + digest_.facts(ref).subject : "")]
                    .push_back(ref);
        std::vector<OverviewLine> lines;
        for (auto& [what, refs] : alike) {
            const std::vector<Meaning>& meanings = digest_.assessment(refs.front()).meanings;
            const bool hasOneMeaning = refs.size() == 1 && meanings.size() == 1;
            lines.push_back({.ref = refs.front(),
                             .path = hasOneMeaning ? meanings.front().path : Path(),
                             .title = titleOfMany(refs),
                             .detail = hasOneMeaning ? meanings.front().line : Prose(what),
                             .count = refs.size(),
                             .isTally = refs.size() > 1,
                             .entries = std::move(refs)});
        }
        std::ranges::stable_sort(lines, std::greater(), &OverviewLine::count);
        return limited(Kind::Rest, "Other changes", std::move(lines));
    }

    OverviewSection ignoreChanges(std::vector<AuditedIgnore> audited) const {
        std::erase_if(audited, [&](const AuditedIgnore& each) { return !each.isFaulty() || !isChosen(each.resource); });
        std::vector<OverviewLine> lines;
        for (const auto& [first, instances] : groupedByIgnore(audited)) {
            const ExistingIgnore& entry = first->ignore;
            lines.push_back({.ref = first->resource,
                             .path = parsePath(entry.text).value_or(Path()),
                             .title = titleOfAlike(*first->resource.entry, instances),
                             .detail = Prose::format("{} at {} is {}. {}", code(entry.text),
                                                     code(fmt::format("{}:{}", entry.file, entry.line)),
                                                     nameOf(entry.status), entry.explanation),
                             .count = instances});
        }
        return limited(Kind::IgnoreChanges, "ignore_changes entries to fix", std::move(lines));
    }

private:
    bool isChosen(EntryRef ref) const { return chosen_.at(ref.unit)[ref.entry->id]; }

    /// A change that needs no line of its own.
    bool isOrdinary(EntryRef ref) const {
        return ref.entry->section == Section::Resource && ref.entry->isChanged() && !ref.entry->destroys() &&
               !digest_.assessment(ref).worst();
    }

    static std::string titleOfMany(std::span<const EntryRef> refs) {
        return refs.size() == 1 ? printable(refs.front().entry->address) : counted(refs.size(), "resource");
    }

    /// Instances of a block that change for one reason share a line, whatever their values.
    template <class Wanted>
    std::vector<OverviewLine> linesFor(Wanted wanted) const {
        std::vector<EntryRef> chosen;
        std::ranges::copy_if(entries_, std::back_inserter(chosen), wanted);
        std::map<std::tuple<const Unit*, std::string, std::string, std::string>, std::size_t> places;
        std::vector<std::vector<EntryRef>> alike;
        for (const EntryRef ref : chosen) {
            const Entry& entry = *ref.entry;
            const auto [place, isNew] = places.try_emplace(
                {ref.unit, withKeysElided(entry.address), entry.verbs, digest_.facts(ref).subject}, alike.size());
            (isNew ? alike.emplace_back() : alike[place->second]).push_back(ref);
        }
        std::vector<OverviewLine> lines;
        for (const std::vector<EntryRef>& refs : alike) {
            const std::size_t count = refs.size() < fewestInFold ? 1 : refs.size();
            for (std::size_t i = 0; i < refs.size(); i += count)
                lines.push_back({.ref = refs[i],
                                 .title = titleOfAlike(*refs[i].entry, count),
                                 .count = count,
                                 .entries = {refs.begin() + i, refs.begin() + i + count}});
        }
        return lines;
    }

    void takeFromRest(OverviewSection& section) {
        for (OverviewLine& line : section.lines) {
            std::erase_if(line.entries, [this](EntryRef ref) { return !isOrdinary(ref); });
            inEdits_.insert(line.entries.begin(), line.entries.end());
        }
    }

    OverviewSection limited(Kind kind, std::string title, std::vector<OverviewLine> lines,
                            std::size_t mostLines = 0) const {
        OverviewSection section{.kind = kind, .title = std::move(title)};
        for (OverviewLine& line : lines) {
            section.count += line.count;
            if (section.lines.size() == std::max(mostLines, mostLines_)) {
                section.omitted += line.count;
                continue;
            }
            const auto isInSameUnit = [&](EntryRef ref) { return ref.unit == line.ref.unit; };
            if (digest_.bundle().units.size() > 1 && std::ranges::all_of(line.entries, isInSameUnit))
                line.title = printable(line.ref.unit->document().name) + ": " + line.title;
            section.lines.push_back(std::move(line));
        }
        return section;
    }

    static Prose messagesOfCheck(const DiffTree& tree) {
        std::vector<Prose> messages;
        tree.root().forEachBelow([&](const Row& row) {
            if (row.path().front().name == "problems" && row.after.state == Side::State::String && !row.embedded)
                messages.emplace_back(elided(row.after.text, 300));
        });
        return Prose::list(messages, 2);
    }

    /// Only the lines that are kept are worth decoding.
    OverviewSection explained(OverviewSection section) const {
        for (OverviewLine& line : section.lines) {
            const auto [unit, entry] = line.ref;
            const DiffTree::Shared tree = unit->diff(*entry);
            line.detail = headline(*unit, *entry, *tree);
            const Blame* blame = digest_.blame(*unit);
            if (blame)
                line.detail += blame->sentenceAbout(*entry, line.count > 1);
            if (entry->section == Section::Check)
                line.detail += messagesOfCheck(*tree);
            const bool isDrift = entry->section == Section::Drift && entry->action == Action::Update;
            if (const std::vector<const Row*> rows = isDrift ? tree->changes() : tree->causes(); !rows.empty())
                line.path = rows.front()->path();
        }
        return section;
    }

    const Digest& digest_;
    std::vector<EntryRef> entries_;
    std::unordered_map<const Unit*, std::vector<bool>> chosen_;
    std::set<EntryRef> inEdits_;
    std::size_t mostLines_;
};

} // namespace

Result<std::vector<EntryRef>> entriesLeftBy(const Digest& digest, std::span<const EntryRef> entries, const Query& query,
                                            const NoiseFilters& noise, const Progress& progress) {
    Result<std::vector<EntryRef>> left = digest.search(query, entries, progress);
    if (!left || noise.empty())
        return left;
    if (!digest.traceCauses(progress))
        return cancellation();
    std::erase_if(
        *left, [&](EntryRef ref) { return digest.mayBeNoise(ref) && noise.hidesAll(digest.facts(ref).differences); });
    return left;
}

Result<Overview> buildOverview(const Digest& digest, const OverviewOptions& options, const Progress& progress) {
    Result<std::vector<EntryRef>> entries =
        entriesLeftBy(digest, digest.inListingOrder(), options.query, options.noise, progress.stage(0, 0.1));
    if (!entries || (options.withCauses && !digest.traceCauses(progress.stage(0.1, 0.6))))
        return cancellation();
    Result<std::vector<AuditedIgnore>> audited =
        options.withCauses ? auditIgnoreChanges(digest.bundle(), progress.stage(0.6, 1)) : std::vector<AuditedIgnore>();
    if (!audited)
        return failure(audited.error());
    using Kind = OverviewSection::Kind;
    OverviewBuilder builder(digest, std::move(*entries), options.mostLines);
    const RiskSurvey survey = surveyRisks(digest);
    Overview overview{.lacksCauses = !options.withCauses,
                      .environments = compareEnvironments(digest, options.mostLines),
                      .sections = {builder.risks(Kind::Risks, "Risks", survey.risks, options.mostRiskLines),
                                   builder.destroyed(), builder.failedChecks(), builder.tainted(), builder.edits(),
                                   builder.unexplained(), builder.rest(), builder.drift(),
                                   builder.ignoreChanges(std::move(*audited)),
                                   builder.risks(Kind::Waived, "Waived", survey.waived, options.mostRiskLines),
                                   builder.risks(Kind::Unchecked, "Not checked", survey.unchecked, options.mostLines)}};
    std::erase_if(overview.sections, [](const OverviewSection& section) { return section.count == 0; });
    if (const Counts counts = digest.bundle().counts(); !counts.isState && !counts.isComparison) {
        overview.verdict = verdictOn(digest.bundle(), survey, overview.environments);
        overview.worst = survey.risks.empty() ? std::nullopt : std::optional(survey.risks.front().risk->severity);
        overview.scope = survey.scope;
    }
    return overview;
}

} // namespace tfloupe
