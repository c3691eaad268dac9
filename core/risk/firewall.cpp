#include "core/risk/firewall.h"

#include "core/risk/surroundings.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

using Openings = std::vector<const Opening*>;

/// But for their sources and ports, `wider` does all that `opening` does.
bool isLike(const Opening& wider, const Opening& opening) {
    const auto isTarget = [&](const std::string& target) {
        return matchesAny(wider.targets, target) || !isSettled(target);
    };
    return wider.denies == opening.denies && wider.isOutbound == opening.isOutbound &&
           (wider.protocol.empty() || wider.protocol == opening.protocol) &&
           (wider.unsettledPorts.empty() || wider.unsettledPorts == opening.unsettledPorts) &&
           (wider.holder == opening.holder || !isSettled(wider.holder) || !isSettled(opening.holder)) &&
           (wider.targets.empty() || (!opening.targets.empty() && std::ranges::all_of(opening.targets, isTarget)));
}

std::vector<Span> portsBeyond(const Opening& opening, const Openings& others) {
    std::vector<Span> held;
    for (const Opening* other : others)
        if (isLike(*other, opening) && other->source.holds(opening.source))
            held.push_back(other->ports);
    std::vector<Span> ports = without(opening.ports, std::move(held));
    std::erase_if(ports, [&](const Span& span) {
        std::vector<const Source*> sources;
        for (const Opening* other : others)
            if (isLike(*other, opening) && other->ports.holds(span))
                sources.push_back(&other->source);
        return opening.source.isHeldBy(sources);
    });
    return ports;
}

Prose portsText(const Opening& opening, const std::vector<Span>& ports, const RuleSet& rules) {
    if (!opening.unsettledPorts.empty())
        return Prose::format("ports {}", opening.unsettledPorts);
    if (matchesAny(rules.list("portless_protocols"), opening.protocol))
        return opening.protocol;
    const std::string protocol = opening.protocol == "tcp" || opening.protocol.empty() ? "" : opening.protocol + ' ';
    if (ports.front().holds({1, allPorts.last}))
        return (*opening.rule)["ports"].empty() && (*opening.rule)["from_port"].empty() ? "the service"
                                                                                        : "every " + protocol + "port";
    std::vector<Prose> items;
    for (const Span& span : ports)
        items.emplace_back(span.first == span.last ? std::to_string(span.first)
                                                   : fmt::format("{}-{}", span.first, span.last));
    return Prose::format("{}port{} {}", protocol, ports.size() > 1 || ports[0].first != ports[0].last ? "s" : "",
                         Prose::list(items));
}

/// The same ports were open before, but only to a few.
bool wasRestricted(const Opening& opening, const Openings& before, const RuleSet& rules) {
    std::optional<Source::Reach> widest;
    for (const Opening* old : before)
        if (isLike(*old, opening) && old->ports == opening.ports)
            widest = std::max(widest, std::optional(old->source.reach(rules)));
    return widest && *widest < Source::Reach::Wide;
}

Severity severityOfOpening(const Opening& opening, const std::vector<Span>& ports, const Openings& others,
                           const RuleSet& rules) {
    if (opening.isOutbound || matchesAny(rules.list("portless_protocols"), opening.protocol))
        return Severity::Low;
    std::vector<Span> ordinary;
    for (const std::string& text : (*opening.rule)["ordinary_ports"])
        ordinary.push_back(parsePorts(text).value_or(Span()));
    const bool isOrdinary =
        std::ranges::all_of(ports, [&](const Span& span) { return without(span, ordinary).empty(); });
    if (isOrdinary && !wasRestricted(opening, others, rules))
        return Severity::Low;
    return std::min(severityOfReach(opening.source.reach(rules)),
                    isOrdinary || opening.denies || opening.isPartial ? Severity::Medium : Severity::High);
}

Openings pointersTo(const std::vector<Opening>& openings) {
    Openings pointers;
    for (const Opening& opening : openings)
        pointers.push_back(&opening);
    return pointers;
}

/// The sources of one rule that gain or lose the same ports.
struct FirewallLine {
    const Opening* opening;
    Prose ports;
    Severity severity;
    Words sources;
};

bool isSourceOf(const Value& value, const std::string& source) {
    if (value.isUnknown())
        return contains(source, "known after apply");
    return value.isTrue() ? source == "itself" : !value.text().empty() && source.starts_with(value.text());
}

/// What `side` has and `other` lacks. `isAfter`: it is the later of the two.
void describeSide(const Subject& subject, const Surroundings& plan, const std::vector<Opening>& side,
                  const std::vector<Opening>& other, bool isAfter, std::vector<Alarm>& alarms) {
    std::vector<FirewallLine> lines;
    const Openings others = pointersTo(other);
    for (const Opening& opening : side) {
        const std::vector<Span> ports = portsBeyond(opening, others);
        if (ports.empty())
            continue;
        const bool widens = isAfter != opening.denies;
        const bool isJudged = widens && (opening.rule->judgesNew || subject.before.isObject());
        Severity severity = isJudged ? severityOfOpening(opening, ports, others, subject.rules) : Severity::Low;
        // Another resource may have held the rule so far, or hold it from now on.
        if (severity != Severity::Low && (portsBeyond(opening, plan.openingsOf(opening.holder, !isAfter)).empty() ||
                                          (!isAfter && plan.goesWithItsOwner(subject))))
            severity = Severity::Low;
        if (isJudged && !opening.isOutbound && !isSettled(opening.source.text))
            alarms.push_back(uncheckedAlarm(*opening.rule, opening.path,
                                            opening.source.text == unknownText ? Value::unknown() : Value()));
        const Prose text = portsText(opening, ports, subject.rules);
        if (lines.empty() || lines.back().opening->path != opening.path || lines.back().ports != text ||
            lines.back().severity != severity)
            lines.push_back({&opening, text, severity});
        lines.back().sources.push_back(opening.source.text);
    }
    for (const auto& [opening, ports, severity, sources] : lines) {
        const bool widens = isAfter != opening->denies;
        const std::string_view verb = opening->denies ? (isAfter ? "blocks" : "no longer blocks")
                                      : isAfter       ? "opens"
                                                      : "closes";
        Prose line = Prose::format("{} {} {} {}", verb, ports,
                                   opening->isOutbound ? "outbound to"
                                   : opening->denies   ? "from"
                                                       : "to",
                                   codeList(sources));
        Words former;
        for (const Opening& old : other)
            if (isAfter && widens && isLike(old, *opening) && old.ports.holds(opening->ports) && former.size() < 9)
                former.push_back(old.source.text);
        if (!former.empty())
            line = Prose::format("{}; it was {}", line, codeList(former));
        if (severity != Severity::Low && opening->isPartial)
            line = Prose::format("{}, if the rule allows inbound traffic: the text hides the rest of it", line);
        // A rule that is a whole resource is marked where its source stands.
        Path path = opening->path;
        for (const char* field : {"sources", "first_source", "peers"})
            for (const std::string& name : (*opening->rule)[field])
                if (path == subject.root || name.starts_with('/'))
                    for (const Placed& placed : valuesAt(isAfter ? subject.after : subject.before,
                                                         name.substr(name.starts_with('/')), subject.root))
                        if (isSourceOf(placed.value, sources.front()) &&
                            (path == subject.root || !placed.value.isUnknown()))
                            path.assign(placed.path.begin(), placed.path.begin() + std::ssize(subject.root) + 1);
        alarms.push_back({.rule = severity == Severity::Low ? nullptr : opening->rule,
                          .severity = severity,
                          .path = std::move(path),
                          .summary = std::move(line),
                          .isMeaning = true,
                          .widens = widens,
                          .isOfBefore = !isAfter,
                          .quotesWhole = true});
    }
}

} // namespace

void compareFirewalls(const Subject& subject, const Surroundings& plan, std::vector<Alarm>& alarms) {
    const std::vector<Opening> before = openingsOf(subject, subject.before);
    const std::vector<Opening> after = openingsOf(subject, subject.after);
    if (std::max(before.size(), after.size()) > mostOpenings) {
        alarms.push_back({.rule = (after.empty() ? before : after).front().rule,
                          .summary = fmt::format("has more than {} pairs of source and port", mostOpenings),
                          .isUnchecked = true});
        return;
    }
    describeSide(subject, plan, after, before, true, alarms);
    // Rules that turn unknown may all still be there.
    const bool mayRemain = !before.empty() && after.empty() && subject.after.containsUnknown();
    if (!mayRemain &&
        std::ranges::all_of(after, [](const Opening& opening) { return opening.source.text != unknownText; }))
        describeSide(subject, plan, before, after, false, alarms);
}

} // namespace tfloupe::risk
