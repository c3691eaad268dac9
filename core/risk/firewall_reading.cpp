#include "core/risk/firewall.h"
#include "core/value/text.h"

namespace tfloupe::risk {
namespace {

std::string protocolOf(const std::string& text, const RuleSet& rules) {
    std::string protocol = asciiLower(text);
    // Each is `spelling=name`.
    for (const std::string& alias : rules.list("protocols"))
        if (alias.starts_with(protocol + '='))
            return alias.substr(protocol.size() + 1);
    return protocol;
}

Words portsOf(const Rule& rule, const FieldHolder& scope) {
    Words ports = scope.texts(rule["ports"]);
    const std::string from = scope.text(rule["from_port"]);
    const std::string to = scope.text(rule["to_port"]);
    if (!from.empty() || !to.empty())
        ports.push_back(!isSettled(from) || !isSettled(to) ? std::string(unknownText)
                        : from == "-1" || to == "-1"       ? "*"
                                                     : (from.empty() ? to : from) + '-' + (to.empty() ? from : to));
    if (ports.empty())
        ports.emplace_back(
            scope.object.isPartial() && !(rule["ports"].empty() && rule["from_port"].empty()) ? omittedText : "*");
    return ports;
}

Words sourcesOf(const Rule& rule, const FieldHolder& scope) {
    Words sources = scope.texts(rule["sources"]);
    const std::string first = scope.text(rule["first_source"]);
    const std::string last = scope.text(rule["last_source"]);
    if (!first.empty() || !last.empty())
        sources.push_back(first.empty() || last.empty()         ? std::string(omittedText)
                          : isSettled(first) && isSettled(last) ? first + '-' + last
                                                                : std::string(unknownText));
    // A provider leaves the peer unknown beside addresses that are set.
    for (const std::string& peer : scope.texts(rule["peers"]))
        if (peer != "false" && (isSettled(peer) || sources.empty()))
            sources.push_back(peer == "true"        ? "itself"
                              : peer == unknownText ? "a group that is known after apply"
                                                    : peer);
    if (sources.empty())
        return scope.object.isPartial() || scope.resource.isPartial() ? Words{std::string(omittedText)}
                                                                      : rule["empty_means"];
    return sources;
}

void addOpenings(const Subject& subject, const Rule& rule, const Placed& block, const Value& side,
                 std::vector<Opening>& found) {
    const FieldHolder scope{block.value, side};
    if (!block.value.isObject() || !scope.admits(rule))
        return;
    Opening opening{.rule = &rule,
                    .path = block.path,
                    .holder = scope.text(rule["holder"]),
                    .targets = scope.texts(rule["targets"]),
                    .protocol = protocolOf(scope.text(rule["protocol"]), subject.rules),
                    .denies = scope.meetsAny(rule.denies),
                    .isOutbound = scope.meetsAny(rule.outbound),
                    .isPartial = block.value.isPartial()};
    std::erase(opening.targets, "*");
    // Beside "all protocols", port 0 stands for every port.
    const Words allRanges = portsOf(rule, scope);
    const bool ignoresPorts = (opening.protocol.empty() && allRanges == Words{"0-0"}) ||
                              matchesAny(subject.rules.list("portless_protocols"), opening.protocol);
    const Words sources = sourcesOf(rule, scope);
    for (const std::string& ports : ignoresPorts ? Words{"*"} : allRanges) {
        const std::optional<Span> span = parsePorts(ports);
        opening.ports = span.value_or(allPorts);
        opening.unsettledPorts = span ? "" : ports;
        for (std::size_t i = 0; i < sources.size() && found.size() <= mostOpenings; ++i) {
            opening.source = Source::parse(sources[i], subject.rules);
            found.push_back(opening);
        }
    }
}

} // namespace

std::vector<Opening> openingsOf(const Subject& subject, const Value& side) {
    std::vector<Opening> found;
    for (const Rule* rule : subject.ofType->ofWholeResource) {
        if (rule->compare != RuleMethod::Firewall || !side.isObject())
            continue;
        for (const std::string& name : (*rule)["blocks"].empty() ? Words{""} : (*rule)["blocks"]) {
            std::vector<Placed> blocks = valuesAt(side, name, subject.root);
            // Console text may show the sources, and hide the blocks with the ports that they go with.
            const Words& sources = (*rule)["sources"];
            if (blocks.empty() && side.isPartial() && rule->judgesNew && !sources.empty() &&
                sources.front().starts_with('/'))
                blocks.push_back({subject.root, Value::object({}).asPartial()});
            for (const Placed& block : blocks)
                addOpenings(subject, *rule, block, side, found);
        }
    }
    return found;
}

} // namespace tfloupe::risk
