#include "core/report/summary_report.h"

#include "core/document/cautions.h"
#include "core/report/json_output.h"

#include <algorithm>

namespace tfloupe {

std::vector<Prose> cautionsAbout(const Bundle& bundle) {
    std::vector<Prose> cautions;
    for (const Unit::Shared& unit : bundle.units)
        std::ranges::move(cautionsAbout(unit->document()), std::back_inserter(cautions));
    std::ranges::copy(bundle.notices, std::back_inserter(cautions));
    return cautions;
}

std::string summaryJson(const Bundle& bundle) {
    const Counts counts = bundle.counts();
    Json actions = Json::object();
    for (const char* name : {"create", "update", "replace", "delete", "read", "forget", "no-op", "open"})
        actions[name] = 0;
    if (!counts.isState)
        for (const auto& [name, count] : counts.actions)
            actions[name] = count;
    actions["import"] = counts.imports;
    actions["move"] = counts.moves;
    Json notices = Json::array();
    for (const Prose& caution : cautionsAbout(bundle))
        notices.push_back(caution.plain());
    return dumpJson({{"kind", counts.isComparison ? "comparison"
                              : counts.isState    ? "state"
                                                  : "plan"},
                     {"units", counts.units},
                     {"resources", counts.resources},
                     {"counts", actions},
                     {"drift", counts.drift},
                     {"deferred", counts.deferred},
                     {"tainted", counts.tainted},
                     {"outputs_changed", counts.outputsChanged},
                     {"checks_failed", counts.checksFailed},
                     {"errored", counts.errored},
                     {"complete", counts.complete},
                     {"notices", notices}});
}

StyledText summaryText(const Bundle& bundle) {
    const Counts counts = bundle.counts();
    StyledText lines;
    for (const Prose& caution : cautionsAbout(bundle))
        lines.push_back({caution.plain(), Tone::Update});
    if (counts.isComparison) {
        lines.push_back({fmt::format("Comparison: {}.", counts.summaryLine()), Tone::Strong});
        return lines;
    }
    const std::string subject = counts.isState ? "State" : counts.units == 1 ? "Plan" : counted(counts.units, "plan");
    lines.push_back({fmt::format("{}: {}.", subject, counts.summaryLine()), Tone::Strong});
    const auto add = [&](std::size_t count, std::string_view what, Tone tone) {
        if (count > 0)
            lines.push_back({fmt::format("{:>7}  {}", count, printable(what)), tone});
    };
    std::vector<Entry> actions;
    for (const auto& [name, count] : counts.actions)
        actions.emplace_back().setVerbs(name);
    std::ranges::stable_sort(actions, std::greater{}, &Entry::action);
    if (!counts.isState)
        for (const Entry& entry : actions)
            add(counts.actions.at(entry.verbs), entry.action == Action::NoOp ? "unchanged" : entry.verbs,
                toneOf(entry.action));
    add(counts.deferred, "deferred", Tone::Update);
    add(counts.drift, "changed outside Terraform", Tone::Plain);
    add(counts.outputsChanged, counts.outputsChanged == 1 ? "output changes" : "outputs change", Tone::Plain);
    add(counts.checksFailed, counts.checksFailed == 1 ? "check fails" : "checks fail", Tone::Old);
    return lines;
}

} // namespace tfloupe
