#include "core/report/show_report.h"

#include "core/diff/headline.h"
#include "core/report/entry_text.h"
#include "core/report/json_output.h"
#include "core/report/summary_report.h"

namespace tfloupe {
namespace {

struct ShownSection {
    Section section;
    std::string_view key;
    std::string_view title;
};

constexpr ShownSection shownSections[] = {
    {Section::Resource, "resources", ""},
    {Section::Deferred, "deferred", "Deferred"},
    {Section::Invocation, "invocations", "Actions"},
    {Section::Drift, "drift", "Changed outside Terraform"},
    {Section::Output, "outputs", "Outputs"},
    {Section::Variable, "variables", "Variables"},
    {Section::Check, "checks", "Checks"},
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
              {"reason", textOrNull(entry.reason)},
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
void renderSection(std::span<const EntryRef> entries, Section section, const ShowOptions& options,
                   Result<void>& outcome, Render render, Write write) {
    const Reveal reveal{.all = options.showSensitive};
    for (const EntryRef ref : entries) {
        if (ref.entry->section != section)
            continue;
        const DiffTree::Shared tree = ref.unit->diff(*ref.entry, reveal);
        if (!tree->problem().empty())
            outcome = failure("The values of {} cannot be read. {}", printable(ref.entry->address), tree->problem());
        write(render(ref, *tree));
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
    Result<void> outcome;
    sink("{");
    for (const ShownSection& shown : shownSections) {
        sink(fmt::format("\"{}\": [", shown.key));
        const char* separator = "\n";
        renderSection(
            entries, shown.section, options, outcome,
            [&](EntryRef ref, const DiffTree& tree) { return dumpJson(shownEntryJson(ref, tree, options.all), -1); },
            [&](const std::string& json) {
                sink(std::exchange(separator, ",\n"));
                sink(json);
            });
        sink("],\n");
    }
    sink(fmt::format("\"summary\": {}}}\n", summaryJson(bundle)));
    return outcome;
}

Result<void> writeShowText(const Bundle& bundle, std::span<const EntryRef> entries, const ShowOptions& options,
                           const Sink& sink) {
    Result<void> outcome;
    for (const ShownSection& shown : shownSections) {
        std::string_view title = shown.title;
        renderSection(
            entries, shown.section, options, outcome,
            [&](EntryRef ref, const DiffTree& tree) {
                return toTerminal(shownEntryText(ref, tree, options.all), options.coloured);
            },
            [&](const std::string& text) {
                if (!title.empty())
                    sink(toTerminal({{fmt::format("{}:", std::exchange(title, "")), Tone::Strong}, {}},
                                    options.coloured));
                sink(text);
            });
    }
    sink(toTerminal(summaryText(bundle), options.coloured));
    return outcome;
}

} // namespace tfloupe
