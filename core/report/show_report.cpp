#include "core/report/show_report.h"

#include "core/causes/headline.h"
#include "core/listing/outline.h"
#include "core/report/entry_text.h"
#include "core/report/json_output.h"
#include "core/report/risk_report.h"
#include "core/report/summary_report.h"
#include "core/system/parallel.h"

#include <algorithm>

namespace tfloupe {
namespace {

struct ShownSection {
    Section section;
    std::string_view key;
};

constexpr ShownSection shownSections[] = {
    {Section::Resource, "resources"}, {Section::Deferred, "deferred"}, {Section::Invocation, "invocations"},
    {Section::Drift, "drift"},        {Section::Output, "outputs"},    {Section::Variable, "variables"},
    {Section::Check, "checks"},
};

/// Returns whether any row was added.
bool addRowsJson(Json& rows, const Row& parent, Path& path, bool all) {
    const std::size_t initial = rows.size();
    for (const Row& row : parent.children) {
        const bool wanted = all || row.differs() || row.marks != 0;
        if (!wanted && row.children.empty())
            continue;
        path.push_back(row.step);
        // The row's place is held until it is known whether a marked row lies below.
        const std::size_t place = rows.size();
        rows.push_back({});
        if (addRowsJson(rows, row, path, all) || wanted) {
            Json marks = Json::array();
            for (const Mark mark : allMarks)
                if (row.has(mark))
                    marks.push_back(nameOf(mark));
            Json& json = rows[place] = Json::object();
            json.get_ref<Json::object_t&>().reserve(6);
            json["path"] = pathJson(path);
            json["change"] = nameOf(row.difference);
            json["before"] = row.before.display(std::string::npos);
            json["after"] = row.after.display(std::string::npos);
            json["marks"] = std::move(marks);
            if (row.positionUnknown)
                json["position_unknown"] = true;
        } else {
            rows.erase(place);
        }
        path.pop_back();
    }
    return rows.size() > initial;
}

Json shownEntryJson(EntryRef ref, const DiffTree& tree, bool all) {
    const Entry& entry = *ref.entry;
    Json json{{"address", entry.address},
              {"deposed", textOrNull(entry.deposed)},
              {"action", entry.actionName()},
              {"reason", textOrNull(entry.statedReason)},
              {"explanation", headline(*ref.unit, entry, tree).plain()}};
    if (!ref.unit->document().name.empty())
        json["unit"] = ref.unit->document().name;
    if (entry.isMoved())
        json["previous_address"] = entry.previousAddress;
    if (entry.importing)
        json["importing"] = true;
    if (entry.tainted)
        json["tainted"] = true;
    Path path;
    addRowsJson(json["rows"] = Json::array(), tree.root(), path, all || tree.isSnapshot());
    return json;
}

StyledText shownEntryText(EntryRef ref, const DiffTree& tree, bool all) {
    const std::string& unitName = ref.unit->document().name;
    StyledText lines{{"  # " + printable((unitName.empty() ? "" : unitName + ": ") + ref.entry->address), Tone::Strong},
                     {"  # " + headline(*ref.unit, *ref.entry, tree).plain(), Tone::Muted}};
    std::ranges::move(entryText(*ref.entry, tree, all), std::back_inserter(lines));
    lines.emplace_back();
    return lines;
}

/// Passes `render(ref, tree)` of each entry in `section` to `write`, in order.
template <class Render, class Write>
void renderSection(std::span<const EntryRef> entries, Section section, const ShowOptions& options, Result<void>& done,
                   Render render, Write write) {
    const Reveal reveal{.all = options.showSensitive};
    std::vector<EntryRef> chosen;
    std::ranges::copy_if(entries, std::back_inserter(chosen),
                         [&](EntryRef ref) { return ref.entry->section == section; });
    // A batch at a time, so that the output is never whole in memory.
    constexpr std::size_t batchSize = 512;
    for (std::size_t begin = 0; begin < chosen.size(); begin += batchSize) {
        const std::span batch = std::span(chosen).subspan(begin, std::min(batchSize, chosen.size() - begin));
        std::vector<std::pair<std::string, std::string>> rendered(batch.size());
        forEachInParallel(batch.size(), [&](std::size_t i) {
            const DiffTree::Shared tree = batch[i].unit->diff(*batch[i].entry, reveal);
            rendered[i] = {render(batch[i], *tree), tree->problem()};
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto& [text, problem] = rendered[i];
            if (!problem.empty())
                done = failure("The values of {} cannot be read. {}", printable(batch[i].entry->address), problem);
            write(text);
        }
    }
}

} // namespace

std::vector<EntryRef> entriesToShow(const Bundle& bundle, bool all) {
    std::vector<EntryRef> entries;
    for (const Unit::Shared& unit : bundle.units)
        for (const Entry& entry : unit->document().entries)
            if (all || unit->document().isState() || entry.isChanged() || entry.isFailedCheck())
                entries.push_back({unit.get(), &entry});
    return entries;
}

Result<void> writeShowJson(const Bundle& bundle, std::span<const EntryRef> entries, const ShowOptions& options,
                           const Sink& sink) {
    Result<void> done;
    sink("{");
    for (const ShownSection& shown : shownSections) {
        sink(fmt::format("\"{}\": [", shown.key));
        const char* separator = "\n";
        renderSection(
            entries, shown.section, options, done,
            [&](EntryRef ref, const DiffTree& tree) { return dumpJson(shownEntryJson(ref, tree, options.all), -1); },
            [&](const std::string& json) {
                sink(std::exchange(separator, ",\n"));
                sink(json);
            });
        sink("],\n");
    }
    sink(fmt::format("\"summary\": {}}}\n", summaryJson(bundle)));
    return done;
}

Result<void> writeShowText(const Bundle& bundle, std::span<const EntryRef> entries, const ShowOptions& options,
                           const Sink& sink) {
    Result<void> done;
    for (const ShownSection& shown : shownSections) {
        std::string_view title = shown.section == Section::Resource ? "" : titleOf(shown.section);
        renderSection(
            entries, shown.section, options, done,
            [&](EntryRef ref, const DiffTree& tree) {
                StyledText lines = shownEntryText(ref, tree, options.all);
                const StyledText judged =
                    options.digest ? assessmentText(options.digest->assessment(ref)) : StyledText();
                lines.insert(lines.begin() + 1, judged.begin(), judged.end());
                return toTerminal(lines, options.coloured);
            },
            [&](const std::string& text) {
                if (!title.empty())
                    sink(toTerminal({{fmt::format("{}:", std::exchange(title, "")), Tone::Strong}, {}},
                                    options.coloured));
                sink(text);
            });
    }
    if (options.filtered)
        sink(fmt::format("The filter matches {}. `tfloupe-cli risks` lists the risks of the rest too. In all:\n",
                         counted(entries.size(), "item")));
    sink(toTerminal(summaryText(bundle), options.coloured));
    return done;
}

} // namespace tfloupe
