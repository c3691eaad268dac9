#include "core/report/report_content.h"

#include "core/causes/headline.h"
#include "core/document/cautions.h"
#include "core/listing/grouping.h"
#include "core/report/entry_text.h"
#include "core/report/summary_report.h"

#include <QString>

namespace tfloupe {
namespace {

bool isWorthReporting(const Digest& digest, EntryRef ref, const Query& query) {
    const Entry& entry = *ref.entry;
    if (entry.section == Section::Drift && digest.facts(ref).isIdleDrift)
        return query.seeksSomething();
    return entry.isChanged() || entry.isFailedCheck() || query.seeksSomething() ||
           (ref.unit->document().isState() && entry.section != Section::Check);
}

std::string reportGroupTitle(EntryRef ref) {
    if (ref.entry->section != Section::Resource || ref.unit->document().isState())
        return std::string(titleOf(ref.entry->section));
    return printable(actionTitle(*ref.entry));
}

std::vector<ReportGroup> reportGroups(const ReportContent& content, std::span<const EntryRef> entries,
                                      const Review* review) {
    // Across units, so that a short report spends its room on the worst of all of them.
    std::map<std::tuple<Section, int, std::string>, std::vector<EntryRef>> members;
    for (const EntryRef ref : entries) {
        const bool byAction = ref.entry->section == Section::Resource;
        members[{ref.entry->section, byAction ? -static_cast<int>(ref.entry->action) : 0, reportGroupTitle(ref)}]
            .push_back(ref);
    }
    std::vector<ReportGroup> groups;
    for (auto& [key, refs] : members) {
        ReportGroup& group = groups.emplace_back(ReportGroup{std::get<std::string>(key), refs.size()});
        for (const OutlineNode& node : foldedEntries(std::move(refs), *content.digest)) {
            ReportItem item{node.count == 1 ? content.nameOf(node.ref) : node.title, node.detail, node.entries()};
            item.reviewed = review && review->countReviewed(item.entries) == item.entries.size();
            group.items.push_back(std::move(item));
        }
    }
    return groups;
}

std::vector<ReportNote> reportNotes(std::span<const EntryRef> entries, const Review& review) {
    std::vector<ReportNote> notes;
    std::map<std::pair<std::string, bool>, std::size_t> places;
    for (const EntryRef ref : entries) {
        const Review::Note note = review.note(ref);
        if (note.text.empty())
            continue;
        const auto [place, isNew] = places.try_emplace({note.text, note.isOlder}, notes.size());
        if (isNew)
            notes.push_back({.text = escaped(note.text, Escaping::Block), .isOlder = note.isOlder});
        notes[place->second].entries.push_back(ref);
    }
    return notes;
}

/// Someone may search for a secret.
Prose filterCaution(const Bundle& bundle, std::string filter, std::size_t matching) {
    for (const Unit::Shared& unit : bundle.units)
        filter = unit->secrets().redact(filter);
    return Prose::format(
        "The heading and the risks take in everything, but of the rest only what matches {} is listed: {}.",
        code(elided(filter, 200)), counted(matching, "item"));
}

} // namespace

bool ReportContent::isTicked(const OverviewLine& line) const {
    return review && !line.entries.empty() && review->countReviewed(line.entries) == line.entries.size();
}

void ReportContent::elaborate(ReportItem& item) const {
    const auto [unit, entry] = item.entries.front();
    const DiffTree::Shared tree = unit->diff(*entry);
    item.explanation = headline(*unit, *entry, *tree);
    if (const Blame* blame = digest->blame(*unit))
        item.explanation += blame->sentenceAbout(*entry, item.entries.size() > 1);
    if (item.entries.size() > 1)
        item.explanation += Prose::format("Shown for {}.", code(nameOf(item.entries.front())));
    item.meanings = digest->assessment({unit, entry}).meanings;
    item.diff = entryText(*entry, *tree, false, item.meanings);
    std::erase_if(item.meanings, [&](const Meaning& meaning) {
        const Row* row = tree->findById(meaning.row);
        return row && row->parent && row->prominent && isSaidInALine(*row, meaning);
    });
}

std::string ReportContent::nameOf(EntryRef ref) const {
    const std::string& unit = ref.unit->document().name;
    return printable((digest->bundle().units.size() > 1 ? unit + ": " : "") + ref.entry->address);
}

Prose ReportContent::namesOf(std::span<const EntryRef> entries, std::size_t most) const {
    std::vector<Prose> names(entries.size());
    for (std::size_t i = 0; i < std::min(most, names.size()); ++i)
        names[i] = code(nameOf(entries[i]));
    return Prose::list(names, most);
}

Result<ReportContent> gatherReport(const Digest::Shared& digest, const ReportOptions& options,
                                   const Progress& progress) {
    const Bundle& bundle = digest->bundle();
    const Query query = Query::parse(options.filter);
    Result<std::vector<EntryRef>> entries = entriesLeftBy(*digest, allEntries(bundle), query, options.noise, progress);
    const std::size_t mostLines = options.format == ReportFormat::Markdown ? 20 : 100;
    Result<Overview> overview = buildOverview(*digest, {query, mostLines, options.noise, SIZE_MAX}, progress);
    if (!entries || !overview)
        return cancellation();

    const Counts counts = bundle.counts();
    const std::string subject = counts.isState ? "State" : counts.units == 1 ? "Plan" : counted(counts.units, "plan");
    ReportContent content{.digest = digest,
                          .heading = subject + ": " + counts.summaryLine(),
                          .cautions = cautionsAbout(bundle),
                          .overview = std::move(*overview),
                          .review = options.review};
    if (options.review) {
        content.notes = reportNotes(*entries, *options.review);
        if (const Review::Tally tally = options.review->tally(); tally.reviewed > 0)
            content.progress = fmt::format("{} of {} reviewed", tally.reviewed, tally.total);
    }
    std::erase_if(*entries, [&](EntryRef ref) { return !isWorthReporting(*digest, ref, query); });
    if (!query.empty())
        content.cautions.insert(content.cautions.begin(), filterCaution(bundle, options.filter, entries->size()));
    if (!options.noise.empty())
        content.cautions.emplace_back("Updates that are only noise, by the filters given, are counted but not listed.");
    content.groups = reportGroups(content, *entries, options.review.get());
    return content;
}

Result<std::string> buildReport(const Digest::Shared& digest, const ReportOptions& options, const Progress& progress) {
    if (options.format == ReportFormat::Markdown && options.limit < smallestReportLimit)
        return failure("A report needs at least {} characters. Raise the limit.", smallestReportLimit);
    Result<ReportContent> content = gatherReport(digest, options, progress.stage(0, 0.3));
    if (!content)
        return failure(content.error());
    const Progress writing = progress.stage(0.3, 1);
    std::string report = options.format == ReportFormat::Markdown
                             ? markdownReport(std::move(*content), options.limit, writing)
                             : htmlReport(std::move(*content), writing);
    if (progress.cancelled())
        return cancellation();
    return report;
}

std::string escapedHtml(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toHtmlEscaped().toStdString();
}

std::string proseHtml(const Prose& prose) {
    std::string html;
    for (const Prose::Span& span : prose.spans())
        html += span.isCode ? "<code>" + escapedHtml(span.text) + "</code>" : escapedHtml(span.text);
    return html;
}

} // namespace tfloupe
