#include "app/command.h"
#include "app/filter_option.h"
#include "core/report/risk_report.h"
#include "core/report/summary_report.h"

namespace tfloupe {
namespace {

Result<void> writeRisks(const Call& call, const Digest& digest, const RiskSurvey& survey) {
    const std::string format = call.wantsJson() ? "json" : call.value("format");
    if (format == "text") {
        Call::print(risksText(digest, survey));
        return {};
    }
    if (format != "json" && format != "sarif" && format != "github")
        return failure("There is no format {}. Use --format text, json, sarif or github.", printable(format));
    for (const Prose& caution : cautionsAbout(digest.bundle()))
        Call::remark(caution.plain() + '\n');
    Call::write(format == "github" ? risksAnnotations(survey)
                                   : (format == "json" ? risksJson(survey) : risksSarif(digest, survey)) + '\n');
    return {};
}

/// A gate must not pass for want of something to judge.
bool isOnlyPartOfAPlan(const Bundle& bundle) {
    return bundle.lacksAPlan || std::ranges::any_of(bundle.units, [](const Unit::Shared& unit) {
               return unit->document().errored || unit->document().isCutShort;
           });
}

Result<Exit> runRisks(const Call& call) {
    const Result<RuleSet::Shared> rules = rulesOf(call);
    if (!rules)
        return failure(rules.error());
    if (call.isSet("list-rules")) {
        Call::write(call.wantsJson() ? rulesJson(**rules) + '\n' : toTerminal(rulesText(**rules), false));
        return Exit::Done;
    }
    const std::optional<Severity> threshold = severityNamed(call.value("fail-on"));
    if (call.isSet("fail-on") && !threshold)
        return failure("--fail-on takes high, medium or low.");
    if (call.arguments().empty())
        return failure("Name a plan, or a folder of plans.");
    const Result<Digest::Shared> digest =
        openBundle(call.request(call.arguments())).and_then([&](const Bundle::Shared& bundle) {
            return Digest::build(bundle, {}, *rules, Digest::Use::OneAnswer);
        });
    if (!digest)
        return failure(digest.error());
    const Bundle& bundle = (*digest)->bundle();
    if (std::ranges::all_of(bundle.units, [](const Unit::Shared& unit) { return unit->document().isState(); }))
        return failure("A state has no changes to judge. Give a plan.");

    const RiskSurvey survey = surveyRisks(**digest);
    if (const Result<void> written = writeRisks(call, **digest, survey); !written)
        return failure(written.error());
    if (threshold && !survey.risks.empty() && survey.risks.front().risk->severity >= *threshold)
        return Exit::Findings;
    if (threshold && isOnlyPartOfAPlan(bundle))
        return failure("A plan failed, is cut short or is missing, so --fail-on cannot pass it. Plan again.");
    return Exit::Done;
}

const CommandRegistration risksCommand({
    .name = "risks",
    .synopsis = "PLAN|DIR... [--fail-on SEVERITY] [--rules FILE]",
    .description = "Say what in a plan can hurt: access, exposure, protection, data and outages.",
    .leastArguments = 0,
    .mostArguments = SIZE_MAX,
    .options = {{"fail-on", "Exit 2 on a risk of this severity or above: high, medium or low.", "SEVERITY"},
                rulesOption(),
                {"format", "text (the default), json, sarif, or github for annotations.", "FORMAT", "text"},
                {"list-rules", "List the rules, and judge nothing."}},
    .run = runRisks,
});

} // namespace
} // namespace tfloupe
