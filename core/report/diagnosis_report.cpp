#include "core/report/diagnosis_report.h"

#include "core/causes/headline.h"
#include "core/report/json_output.h"

namespace tfloupe {
namespace {

std::string patchText(const Finding& finding, const NextStep& step) {
    return step.edit.patches.empty()
               ? ""
               : diffOf(step.edit.patches, finding.ref.unit->secrets(), finding.secretArguments());
}

Json findingJson(const Finding& finding) {
    Json paths = Json::array();
    for (const Path& path : finding.paths)
        paths.push_back(pathJson(path));
    Json steps = Json::array();
    for (const NextStep& step : finding.steps)
        steps.push_back({{"text", step.text.plain()},
                         {"command", textOrNull(step.command)},
                         {"snippet", textOrNull(step.snippet)},
                         {"diff", textOrNull(patchText(finding, step))},
                         {"edits", !step.edit.empty()},
                         {"needs_apply", step.edit.needsApply},
                         {"caution", textOrNull(step.caution.plain())}});
    Json values = Json::array();
    for (const ValueTrail& trail : finding.values)
        values.push_back({{"path", pathJson(trail.path)},
                          {"planned_before", textOrNull(trail.plannedBefore)},
                          {"stored", textOrNull(trail.stored)},
                          {"refreshed", trail.refreshed},
                          {"planned_now", trail.plannedNow}});
    const Entry& entry = *finding.ref.entry;
    return {{"address", entry.address},
            {"deposed", textOrNull(entry.deposed)},
            {"unit", textOrNull(finding.ref.unit->document().name)},
            {"action", entry.actionName()},
            {"kind", nameOf(finding.kind)},
            {"title", titleOf(finding.kind)},
            {"certainty", nameOf(finding.certainty)},
            {"perpetual", finding.perpetual},
            {"paths", std::move(paths)},
            {"evidence", finding.evidence.plain()},
            {"error", textOrNull(finding.quote)},
            {"related", finding.related ? Json(finding.related.entry->address) : Json()},
            {"place", textOrNull(finding.place)},
            {"root", finding.root ? Json(*finding.root) : Json()},
            {"values", std::move(values)},
            {"steps", std::move(steps)}};
}

void addTrailText(StyledText& lines, const ValueTrail& trail) {
    lines.push_back({"    " + printable(elided(toString(trail.path), 200)), Tone::Muted});
    for (const auto& [label, text] : {std::pair{"planned before", &trail.plannedBefore},
                                      {"stored", &trail.stored},
                                      {"refreshed", &trail.refreshed},
                                      {"planned now", &trail.plannedNow}})
        if (!text->empty())
            lines.push_back({fmt::format("      {:<15} {}", label, *text), Tone::Muted});
}

/// A step is numbered by its finding too, so that it can be asked for.
void addFindingText(StyledText& lines, const Diagnosis& diagnosis, const Finding& finding) {
    const Entry& entry = *finding.ref.entry;
    const std::string& unit = finding.ref.unit->document().name;
    const bool isOrdinary = finding.kind == FindingKind::Ordinary;
    const std::string verdict =
        isOrdinary ? "" : fmt::format("  ({}{})", nameOf(finding.certainty), finding.perpetual ? ", comes back" : "");
    lines.push_back({fmt::format("{}{:>3} {}{}", finding.root ? "    " : "", glyphOf(entry),
                                 printable((unit.empty() ? "" : unit + ": ") + entry.address), verdict),
                     toneOf(entry.action)});
    lines.push_back({(finding.root ? "        " : "    ") + finding.evidence.plain()});
    if (!finding.quote.empty())
        lines.push_back({"    > " + finding.quote, Tone::Old});
    if (isOrdinary || !diagnosis.needsOwnCure(finding))
        return;
    for (const ValueTrail& trail : finding.values)
        addTrailText(lines, trail);
    std::size_t number = 0;
    for (const NextStep& step : finding.steps) {
        lines.push_back(
            {fmt::format("    {}.{} {}{}", &finding - diagnosis.findings.data() + 1, ++number, step.text.plain(),
                         step.edit.needsApply && !step.edit.empty() ? " It takes one more apply." : "")});
        if (!step.caution.empty())
            lines.push_back({"        " + step.caution.plain(), Tone::Update});
        for (const std::string* text : {&step.command, &step.snippet})
            for (const std::string_view line : splitLines(*text))
                lines.push_back({line.empty() ? "" : "         " + printable(line), Tone::New});
        for (StyledLine& line : tonedDiff(patchText(finding, step)))
            lines.push_back({"         " + line.text, line.tone});
    }
}

} // namespace

StyledText tonedDiff(std::string_view diff) {
    StyledText lines;
    for (const std::string_view line : splitLines(diff))
        lines.push_back({std::string(line), line.starts_with('+')   ? Tone::New
                                            : line.starts_with('-') ? Tone::Old
                                            : line.starts_with('@') ? Tone::Muted
                                                                    : Tone::Plain});
    return lines;
}

std::string diagnosisJson(const Diagnosis& diagnosis) {
    Json findings = Json::array();
    for (const Finding& finding : diagnosis.findings)
        findings.push_back(findingJson(finding));
    Json notices = Json::array();
    for (const Prose& notice : diagnosis.notices)
        notices.push_back(notice.plain());
    return dumpJson({{"changes", diagnosis.changes},
                     {"perpetual", diagnosis.perpetualChanges},
                     {"notices", std::move(notices)},
                     {"findings", std::move(findings)}});
}

StyledText diagnosisText(const Diagnosis& diagnosis) {
    StyledText lines;
    std::optional<FindingKind> heading;
    for (const Finding& finding : diagnosis.findings) {
        if (!lines.empty() && !finding.root)
            lines.emplace_back();
        if (!finding.root && std::exchange(heading, finding.kind) != finding.kind)
            lines.push_back({std::string(titleOf(finding.kind)), Tone::Strong});
        addFindingText(lines, diagnosis, finding);
    }
    if (!lines.empty())
        lines.emplace_back();
    for (const Prose& notice : diagnosis.notices)
        lines.push_back({notice.plain(), Tone::Update});
    lines.push_back({diagnosis.summaryLine(), Tone::Strong});
    return lines;
}

} // namespace tfloupe
