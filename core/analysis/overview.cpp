#include "core/analysis/overview.h"

#include "core/analysis/data_holders.h"
#include "core/analysis/grouping.h"
#include "core/diff/headline.h"

namespace tfloupe {
namespace {

class OverviewBuilder {
public:
    using Kind = OverviewSection::Kind;

    OverviewBuilder(const Digest& digest, std::vector<EntryRef> entries, std::size_t mostLines)
        : digest_(digest), entries_(std::move(entries)), mostLines_(mostLines) {}

    OverviewSection destroyed() const {
        std::vector<OverviewLine> lines =
            linesFor([](EntryRef ref) { return ref.entry->section == Section::Resource && ref.entry->destroys(); });
        for (OverviewLine& line : lines)
            line.mayHoldData = mayHoldData(line.ref.entry->type);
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
        std::vector<OverviewLine> lines = linesFor([](EntryRef ref) { return ref.entry->section == Section::Drift; });
        const NoiseFilters respelling{.kinds = {Noise::NullOrEmpty, Noise::Spelling}};
        std::ranges::stable_partition(
            lines, [&](const OverviewLine& line) { return !respelling.hidesAll(digest_.facts(line.ref).differences); });
        return explained(limited(Kind::Drift, std::string(titleOf(Section::Drift)), std::move(lines)));
    }

private:
    template <class Wanted>
    std::vector<OverviewLine> linesFor(Wanted wanted) const {
        std::vector<EntryRef> chosen;
        std::ranges::copy_if(entries_, std::back_inserter(chosen), wanted);
        std::vector<OverviewLine> lines;
        for (OutlineNode& node : foldedEntries(std::move(chosen), digest_))
            lines.push_back({.ref = node.ref, .title = std::move(node.title), .count = node.count});
        return lines;
    }

    OverviewSection limited(Kind kind, std::string title, std::vector<OverviewLine> lines) const {
        OverviewSection section{.kind = kind, .title = std::move(title)};
        for (OverviewLine& line : lines) {
            section.count += line.count;
            if (section.lines.size() == mostLines_) {
                section.omitted += line.count;
                continue;
            }
            if (digest_.bundle().units.size() > 1 && line.count == 1)
                line.title = printable(line.ref.unit->document().name) + ": " + line.title;
            section.lines.push_back(std::move(line));
        }
        return section;
    }

    static Prose messagesOfCheck(const DiffTree& tree) {
        std::vector<Prose> messages;
        tree.root().forEachBelow([&](const Row& row) {
            const std::string& name = row.step.isIndex() ? row.parent->step.name : row.step.name;
            const bool isMessage = contains(name, "message") || name == "problems";
            if (isMessage && row.after.state == Side::State::String && !row.embedded)
                messages.emplace_back(elided(row.after.text, 300));
        });
        return Prose::list(messages, 2);
    }

    /// Only the lines that are kept are worth decoding.
    static OverviewSection explained(OverviewSection section) {
        for (OverviewLine& line : section.lines) {
            const auto [unit, entry] = line.ref;
            const DiffTree::Shared tree = unit->diff(*entry);
            line.detail = headline(*unit, *entry, *tree);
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
    std::size_t mostLines_;
};

} // namespace

Result<Overview> buildOverview(const Digest& digest, const OverviewOptions& options, const Progress& progress) {
    Result<std::vector<EntryRef>> entries = digest.search(options.query, allEntries(digest.bundle()), progress);
    if (!entries)
        return failure(entries.error());
    const OverviewBuilder builder(digest, std::move(*entries), options.mostLines);
    Overview overview;
    for (const auto part : {&OverviewBuilder::destroyed, &OverviewBuilder::failedChecks, &OverviewBuilder::tainted,
                            &OverviewBuilder::drift}) {
        if (progress.cancelled())
            return cancellation();
        if (OverviewSection section = (builder.*part)(); section.count > 0)
            overview.push_back(std::move(section));
    }
    return overview;
}

} // namespace tfloupe
