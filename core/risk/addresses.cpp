#include "core/risk/firewall.h"
#include "core/value/text.h"

namespace tfloupe::risk {
namespace {

void gatherSources(const Value& value, const Rule& rule, const RuleSet& rules, bool isNested,
                   std::vector<Source>& found) {
    if (value.isObject() && !FieldHolder{value, value}.admits(rule))
        return;
    for (const Value& element : value.elements())
        gatherSources(element, rule, rules, isNested, found);
    for (const auto& [name, member] : value.members())
        gatherSources(member, rule, rules, true, found);
    for (std::string_view rest = value.isString() ? std::string_view(value.text()) : "";
         !rest.empty() && found.size() < mostOpenings;) {
        const std::string_view word = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        // In a block, the other strings are names and descriptions.
        Source source = Source::parse(std::string(trimmed(word)), rules);
        if (!isNested || source.family == Source::Family::V4 || source.family == Source::Family::V6)
            found.push_back(std::move(source));
    }
}

} // namespace

void compareAddresses(const Subject& subject, const Rule& rule, const Path& path, const Value& before,
                      const Value& after, std::vector<Alarm>& alarms) {
    std::array<std::vector<Source>, 2> sides;
    gatherSources(before, rule, subject.rules, false, sides[0]);
    gatherSources(after, rule, subject.rules, false, sides[1]);
    const bool isLifted = after.isBlank();
    // A new resource is judged by what it lists, and not by the defaults that it leaves alone.
    for (const std::string& everyone : subject.before.isObject() ? rule["empty_means"] : Words()) {
        if (before.isBlank())
            sides[0].push_back(Source::parse(everyone, subject.rules));
        if (isLifted)
            sides[1].push_back(Source::parse(everyone, subject.rules));
    }
    std::vector<const Source*> former;
    Words formerTexts;
    for (const Source& source : sides[0]) {
        former.push_back(&source);
        formerTexts.push_back(source.text);
    }
    Severity severity = Severity::Low;
    Words gained;
    for (const Source& source : sides[1]) {
        if (source.isHeldBy(former))
            continue;
        severity = std::max(severity, severityOfReach(source.reach(subject.rules)));
        gained.push_back(source.text);
    }
    if (gained.empty())
        return;
    const Prose line =
        isLifted ? "lifts the limit on who may connect" : Prose::format("{} {}", rule.says, codeList(gained));
    alarms.push_back({.rule = severity == Severity::Low ? nullptr : &rule,
                      .severity = severity,
                      .path = path,
                      .summary = former.empty() ? line : Prose::format("{}; it was {}", line, codeList(formerTexts)),
                      .isMeaning = true,
                      .widens = true});
}

} // namespace tfloupe::risk
