#include "core/report/risk_report.h"

#include "core/report/json_output.h"
#include "core/report/sarif.h"
#include "core/report/source_place.h"
#include "core/report/summary_report.h"

namespace tfloupe {
namespace {

std::string nameInSurvey(EntryRef ref, bool withUnit) {
    const std::string& unit = ref.unit->document().name;
    return printable((withUnit && !unit.empty() ? unit + ": " : "") + ref.entry->address);
}

std::string messageOf(const FoundRisk& found) {
    const Prose remark = teamsRemark(*found.risk);
    return fmt::format("{} {}{}", nameInSurvey(found.ref, true), found.risk->sentence().plain(),
                       remark.empty() ? "" : " (" + remark.plain() + ')');
}

Json riskListJson(std::span<const FoundRisk> risks) {
    Json list = Json::array();
    for (const auto& [ref, risk] : risks) {
        const SourcePlace place = sourcePlaceOf(ref, risk->path);
        list.push_back({{"address", ref.entry->address},
                        {"unit", textOrNull(ref.unit->document().name)},
                        {"deposed", textOrNull(ref.entry->deposed)},
                        {"rule", risk->rule},
                        {"kind", nameOf(risk->kind)},
                        {"second_kind", risk->secondKind ? Json(nameOf(*risk->secondKind)) : Json()},
                        {"severity", nameOf(risk->severity)},
                        {"path", pathJson(risk->path)},
                        {"summary", risk->sentence().plain()},
                        {"reason", textOrNull(risk->reason)},
                        {"file", textOrNull(place.file)},
                        {"line", place.line > 0 ? Json(place.line) : Json()}});
    }
    return list;
}

std::string_view sarifLevel(Severity severity) {
    return severity == Severity::High ? "error" : severity == Severity::Medium ? "warning" : "note";
}

Json sarifOfRisk(const FoundRisk& found) {
    const auto [ref, risk] = found;
    // Code scanning drops a result that is in no file, so what has no source is laid at the plan.
    SourcePlace place = sourcePlaceOf(ref, risk->path);
    if (place.file.empty() && !ref.unit->document().path.empty())
        place = {pathInRepository(ref.unit->document().path), 1};
    Json result = sarifResult({.rule = std::string(risk->rule),
                               .level = std::string(sarifLevel(risk->severity)),
                               .message = messageOf(found),
                               .address = ref.entry->address,
                               .file = place.file,
                               .line = place.line,
                               .identity = nameInSurvey(ref, true) + '\n' + risk->rule + '\n' + toString(risk->path)});
    result["properties"] = {{"kind", nameOf(risk->kind)}, {"severity", nameOf(risk->severity)}};
    if (risk->isWaived)
        result["suppressions"] = {{{"kind", "external"}, {"justification", risk->reason}}};
    return result;
}

/// `isProperty`: it stands before the `::`, where commas and colons have a meaning too.
std::string commandText(std::string_view text, bool isProperty) {
    std::string out;
    for (const char c : text)
        out += contains(isProperty ? "%\r\n:," : "%\r\n", std::string_view(&c, 1)) ? fmt::format("%{:02X}", c)
                                                                                   : std::string(1, c);
    return out;
}

} // namespace

Tone toneOf(Severity severity) {
    return severity == Severity::High ? Tone::Old : severity == Severity::Medium ? Tone::Update : Tone::Muted;
}

Tone toneOf(const Risk& risk) {
    return risk.stands() ? toneOf(risk.severity) : Tone::Muted;
}

std::string labelOf(const Risk& risk) {
    return risk.isUnchecked ? "not checked" : fmt::format("{} risk", risk.isWaived ? "waived" : nameOf(risk.severity));
}

Prose teamsRemark(const Risk& risk) {
    return risk.reason.empty()
               ? Prose()
               : Prose::format("{}: {}", risk.isWaived ? "Waived" : "The team's rule", elided(risk.reason, 300));
}

StyledText assessmentText(const Assessment& assessment) {
    StyledText lines;
    for (const Risk& risk : assessment.risks)
        lines.push_back({fmt::format("  # {}: {}", labelOf(risk), risk.sentence().plain()), toneOf(risk)});
    for (const Meaning* meaning : assessment.otherMeanings())
        lines.push_back({"  # " + meaning->line.plain()});
    return lines;
}

StyledText risksText(const Digest& digest, const RiskSurvey& survey) {
    StyledText lines;
    for (const Prose& caution : cautionsAbout(digest.bundle()))
        lines.push_back({caution.plain(), Tone::Update});
    lines.push_back({capitalised(survey.tally()).plain() + '.', Tone::Strong});
    for (const std::vector<FoundRisk>* list : {&survey.risks, &survey.waived, &survey.unchecked}) {
        for (const auto& [ref, risk] : *list) {
            const SourcePlace place = sourcePlaceOf(ref, risk->path);
            const std::string_view label = risk->isWaived      ? "waived"
                                           : risk->isUnchecked ? "unchecked"
                                                               : nameOf(risk->severity);
            lines.emplace_back();
            lines.push_back(
                {fmt::format("{:10}{}", label, nameInSurvey(ref, digest.bundle().units.size() > 1)), toneOf(*risk)});
            lines.push_back({fmt::format("{:10}{}", "", risk->sentence().plain())});
            std::vector<std::string> about{risk->kindsTitle(), "rule " + risk->rule, toString(risk->path),
                                           place.file.empty() ? "" : fmt::format("{}:{}", place.file, place.line),
                                           teamsRemark(*risk).plain()};
            std::erase(about, "");
            if (!risk->isUnchecked)
                lines.push_back({fmt::format("{:10}{}", "", printable(joined(about, " · "))), Tone::Muted});
        }
    }
    lines.emplace_back();
    for (const Prose& sentence : survey.scope)
        lines.push_back({sentence.plain(), Tone::Muted});
    return lines;
}

std::string risksJson(const RiskSurvey& survey) {
    Json scope = Json::array();
    for (const Prose& sentence : survey.scope)
        scope.push_back(sentence.plain());
    return dumpJson({{"risks", riskListJson(survey.risks)},
                     {"waived", riskListJson(survey.waived)},
                     {"unchecked", riskListJson(survey.unchecked)},
                     {"unknown_types", survey.unknownTypes},
                     {"changes", survey.changes},
                     {"scope", std::move(scope)}});
}

std::string risksSarif(const Digest& digest, const RiskSurvey& survey) {
    Json results = Json::array();
    std::set<std::string_view> used;
    for (const std::vector<FoundRisk>* list : {&survey.risks, &survey.waived})
        for (const FoundRisk& found : *list)
            if (!found.risk->isUnchecked) {
                results.push_back(sarifOfRisk(found));
                used.insert(found.risk->rule);
            }
    Json rules = Json::array();
    for (const risk::Rule& rule : digest.rules().rules())
        if (used.contains(rule.id))
            rules.push_back(sarifRule(rule.id, fmt::format("{}: {}", titleOf(rule.kind), rule.says),
                                      sarifLevel(rule.overriddenSeverity.value_or(rule.severity))));
    Json notes = Json::array();
    for (const Prose& sentence : survey.scope)
        notes.push_back({{"level", "note"}, {"message", {{"text", sentence.plain()}}}});
    for (const FoundRisk& found : survey.unchecked)
        notes.push_back({{"level", "warning"}, {"message", {{"text", "Not checked: " + messageOf(found)}}}});
    return dumpJson(sarifLog(std::move(rules), std::move(results), std::move(notes)));
}

std::string risksAnnotations(const RiskSurvey& survey) {
    std::string out;
    for (const std::vector<FoundRisk>* list : {&survey.risks, &survey.waived, &survey.unchecked}) {
        for (const FoundRisk& found : *list) {
            const Risk& risk = *found.risk;
            const SourcePlace place = sourcePlaceOf(found.ref, risk.path);
            const std::string title = labelOf(risk) + (risk.isUnchecked ? "" : ": " + risk.kindsTitle());
            out += fmt::format(
                "::{} {}title={}::{}\n", risk.needsReview() ? sarifLevel(risk.severity) : "notice",
                place.file.empty() ? "" : fmt::format("file={},line={},", commandText(place.file, true), place.line),
                commandText(title, true), commandText(messageOf(found), false));
        }
    }
    Prose closing = Prose::format("{}.", capitalised(survey.tally()));
    for (const Prose& sentence : survey.scope)
        closing += sentence;
    return out + "::notice title=tfloupe::" + commandText(closing.plain(), false) + '\n';
}

StyledText rulesText(const RuleSet& rules) {
    StyledText lines;
    for (const risk::Rule& rule : rules.rules())
        lines.push_back(
            {printable(fmt::format("{:31}{:8}{:12}{}", rule.id, nameOf(rule.overriddenSeverity.value_or(rule.severity)),
                                   nameOf(rule.kind), rule.says))});
    return lines;
}

std::string rulesJson(const RuleSet& rules) {
    Json list = Json::array();
    for (const risk::Rule& rule : rules.rules())
        list.push_back({{"id", rule.id},
                        {"kind", nameOf(rule.kind)},
                        {"severity", nameOf(rule.overriddenSeverity.value_or(rule.severity))},
                        {"says", rule.says},
                        {"types", rule["types"]},
                        {"attributes", rule["attributes"]},
                        {"topics", rule["topics"]},
                        {"reason", textOrNull(rule.reason)}});
    return dumpJson({{"version", RuleSet::formatVersion}, {"rules", std::move(list)}});
}

} // namespace tfloupe
