#include "core/report/overview_report.h"

#include "core/report/json_output.h"
#include "core/report/summary_report.h"

namespace tfloupe {

std::string overviewJson(const Bundle& bundle, const Overview& overview) {
    constexpr std::array<std::string_view, 6> kinds{"destroyed",   "failed_checks", "tainted",
                                                    "root_causes", "drift",         "ignore_changes"};
    Json sections = Json::array();
    for (const OverviewSection& section : overview) {
        Json lines = Json::array();
        for (const OverviewLine& line : section.lines)
            lines.push_back({{"title", line.title},
                             {"unit", textOrNull(line.ref.unit->document().name)},
                             {"address", line.ref.entry->address},
                             {"path", pathJson(line.path)},
                             {"count", line.count},
                             {"may_hold_data", line.mayHoldData},
                             {"explanation", line.detail.plain()}});
        sections.push_back({{"kind", kinds.at(static_cast<std::size_t>(section.kind))},
                            {"title", section.title},
                            {"count", section.count},
                            {"caveat", textOrNull(section.caveat.plain())},
                            {"lines", std::move(lines)}});
    }
    return dumpJson({{"summary", Json::parse(summaryJson(bundle))}, {"overview", std::move(sections)}});
}

} // namespace tfloupe
