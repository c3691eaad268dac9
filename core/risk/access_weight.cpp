#include "core/risk/access_weight.h"

#include "core/risk/actions.h"
#include "core/risk/grant_reading.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

Severity lowered(Severity severity) {
    return severity == Severity::High ? Severity::Medium : Severity::Low;
}

/// It keeps out all but some that the policy's author chose.
bool isLimiting(const Condition& condition, const RuleSet& rules) {
    if (condition.isNegated() || condition.test.ends_with("IfExists") || condition.test.starts_with("ForAll") ||
        condition.test == "Null" || !matchesAny(rules.list("limiting_conditions"), condition.key))
        return false;
    for (const std::string& value : condition.values) {
        if (contains(condition.test, "IpAddress") && Source::parse(value, rules).reach(rules) == Source::Reach::World)
            return false;
        for (const std::string& stranger : rules.list("strangers"))
            if (contains(condition.test, "Like") && globMatches(value, stranger))
                return false;
    }
    return true;
}

/// One of `before`'s conditions is gone, or takes in more by a wildcard. Another value beside the old is no such thing.
bool isLoosened(const Grant& grant, const Grant& before, const RuleSet& rules) {
    for (const Condition& old : before.conditions) {
        const auto now = std::ranges::find_if(grant.conditions,
                                              [&](const Condition& each) { return globMatches(old.key, each.key); });
        if (now == grant.conditions.end()) {
            // One way of naming the caller may give way to another.
            const auto isNewLimit = [&](const Condition& each) {
                return isLimiting(each, rules) && std::ranges::count(before.conditions, each.key, &Condition::key) == 0;
            };
            if (!isLimiting(old, rules) || std::ranges::none_of(grant.conditions, isNewLimit))
                return true;
        } else if (!implies(*now, old, rules)) {
            const auto isWider = [&](const std::string& value) {
                return contains(value, "*") && !matchesAny(old.values, value) &&
                       std::ranges::any_of(old.values,
                                           [&](const std::string& each) { return globMatches(value, each); });
            };
            if (std::ranges::any_of(now->values, isWider) || old.test.starts_with("Bool") ||
                old.isNegated() != now->isNegated() || (isLimiting(old, rules) && !isLimiting(*now, rules)))
                return true;
        }
    }
    return false;
}

Severity severityOfActions(const Grant& grant, const Surplus& part, bool mayBeBroad, const RuleSet& rules) {
    const bool isBroad = mayBeBroad && std::ranges::any_of(part.where, [&](const std::string& where) {
                             return where == omittedText || isBroadResource(where, rules);
                         });
    Severity worst = Severity::Low;
    for (const std::string& action : part.actions)
        if (action != unknownText)
            worst =
                std::max(worst, action == omittedText
                                    ? (part.where.front() != omittedText && isBroad ? Severity::Medium : Severity::Low)
                                    : severityOfAction(action, isBroad, rules));
    const auto narrows = [&](const Condition& each) { return !matchesAny(rules.list("weak_conditions"), each.key); };
    return std::ranges::any_of(grant.conditions, narrows) && grant.actions.names != Words{"*"} ? lowered(worst) : worst;
}

Weight weighPrincipal(const Subject& subject, const Surroundings& plan, const Grant& grant, const Surplus& part,
                      const std::string& who, const Grants& before) {
    const RuleSet& rules = subject.rules;
    const bool isLimited =
        std::ranges::any_of(grant.conditions, [&](const Condition& each) { return isLimiting(each, rules); });
    const bool isTrust = matchesAny(rules.list("trust_actions"), part.actions.front());
    const std::string account = accountOf(who);
    if (who == "*" || account == "*")
        return {isLimited ? Severity::Low : Severity::High, isTrust ? std::nullopt : std::optional(RiskKind::Exposure)};
    if (matchesAny(rules.list("open_federations"), who))
        return {isLimited ? Severity::Low : Severity::High, {}, isLimited ? "" : "which lets in any of its users"};
    bool isKnown =
        account.empty() || plan.ownAccounts().contains(account) || matchesAny(rules.list("trusted_accounts"), account);
    for (const Grant& old : before.all)
        // Where the plan names no account of its own, one that the policy named before will have to do.
        for (const std::string& name : old.who.names)
            isKnown |= plan.ownAccounts().empty() && accountOf(name) == account;
    if (!isKnown && (!plan.ownAccounts().empty() || !before.all.empty()))
        return {isLimited || !who.ends_with('*') ? Severity::Medium : Severity::High,
                {},
                plan.ownAccounts().empty() ? "in an account that it did not name"
                                           : "from outside this plan's accounts"};
    const bool isEverything = std::ranges::any_of(
        part.actions, [](const std::string& action) { return action == "*" || action.ends_with(":*"); });
    const bool isOwnRoot = !account.empty() && who.ends_with('*');
    return {!before.all.empty() && (isOwnRoot ? isTrust && !isLimited : isEverything) ? Severity::Medium
                                                                                      : Severity::Low};
}

Weight weighStatement(const Subject& subject, const Surroundings& plan, const Grant& grant, const Surplus& part,
                      const Grants& before) {
    const RuleSet& rules = subject.rules;
    if (grant.denies) {
        const bool protects = std::ranges::any_of(grant.conditions, [&](const Condition& each) {
            return matchesAny(rules.list("protecting_conditions"), each.key);
        });
        // Denials that go with a whole policy may only have trimmed what it allowed.
        const bool trimmed = !subject.after.isObject() && grant.who.names.front().empty() &&
                             !std::ranges::all_of(before.all, &Grant::denies);
        return {trimmed ? Severity::Low : Severity::Medium,
                protects ? std::optional(RiskKind::Protection) : std::nullopt};
    }
    if (!(*grant.rule)["only_denies"].empty() || (!grant.rule->judgesNew && before.all.empty()))
        return {};
    Weight worst;
    for (const std::string& who : part.who) {
        const Weight weight = who.empty() ? Weight{severityOfActions(grant, part, true, rules)}
                                          : weighPrincipal(subject, plan, grant, part, who, before);
        worst = weight.severity > worst.severity ? weight : worst;
    }
    if (part.conditional && isLoosened(grant, *part.conditional, rules)) {
        const auto isRead = [&](const std::string& action) {
            return matchesAny(rules.list("reading_verbs"), action.substr(action.find(':') + 1));
        };
        if (!part.who.front().empty() || !std::ranges::all_of(part.actions, isRead))
            worst.severity = std::max(worst.severity, Severity::Medium);
    }
    return worst;
}

/// A tier lists `action`, or `action@scope`. A grant is in it if it may stand for one of them.
Severity severityOfPermissions(const Grant& grant, const Surplus& part) {
    for (const Severity severity : {Severity::High, Severity::Medium})
        for (const std::string_view tier : (*grant.rule)[nameOf(severity)]) {
            const std::string_view action = tier.substr(0, tier.find('@'));
            const std::string_view scope = tier.substr(std::min(action.size() + 1, tier.size()));
            // A star of its own in a tier is the grant's star.
            const auto mayBe = [](std::string_view wanted, const std::string& given) {
                return wanted == "*" ? given == wanted : globsOverlap(wanted, given);
            };
            if (!matchesAny(grant.actions.except, action) &&
                std::ranges::any_of(part.actions, [&](const std::string& each) { return mayBe(action, each); }) &&
                (scope.empty() ||
                 std::ranges::any_of(part.where, [&](const std::string& each) { return mayBe(scope, each); })))
                return severity;
        }
    return Severity::Low;
}

/// The grants of the role, if the plan defines it.
Grants definitionOf(const Subject& subject, const Surroundings& plan, const Grant& grant, bool isAfter) {
    const Entry* entry = plan.definitionOf((*grant.rule)["definitions"], grant.actions.names.front());
    if (!entry)
        return {};
    const Subject defining(subject.rules, *entry, plan.document().decode(*entry));
    return grantsOf(defining, isAfter ? defining.after : defining.before, plan);
}

Weight weighRole(const Subject& subject, const Surroundings& plan, const Grant& grant) {
    const Rule& rule = *grant.rule;
    const std::string& role = grant.actions.names.front();
    if (matchesAny(subject.rules.list("public_members"), grant.holder))
        return {Severity::High, RiskKind::Exposure};
    const std::string account =
        std::ranges::all_of(grant.holder, isAsciiDigit) ? grant.holder : accountOf(grant.holder);
    if (!rule["accounts"].empty() && !account.empty() && !plan.ownAccounts().empty() &&
        !plan.ownAccounts().contains(account) && !matchesAny(subject.rules.list("trusted_accounts"), account))
        return {Severity::Medium, {}, "from outside this plan's accounts"};
    Weight weight;
    const Grants defined = definitionOf(subject, plan, grant, true);
    for (const Grant& each : defined.all) {
        const Surplus whole{each.who.names, each.actions.names, each.where.names};
        if (!each.denies &&
            (each.rule->compare == RuleMethod::Policy ? severityOfActions(each, whole, true, subject.rules)
                                                      : severityOfPermissions(each, whole)) == Severity::High)
            weight = {Severity::High, {}, "whose definition in this plan is far-reaching"};
    }
    if (defined.all.empty() && !matchesAny(rule["low"], role))
        weight.severity = matchesAny(rule["high"], role)     ? Severity::High
                          : matchesAny(rule["medium"], role) ? Severity::Medium
                                                             : Severity::Low;
    if (matchesAny(subject.rules.list("broad_members"), grant.holder))
        weight.severity = std::max(weight.severity, Severity::Medium);
    return weight;
}

} // namespace

Weight weighGain(const Subject& subject, const Surroundings& plan, const Grant& grant, const Surplus& part,
                 const Grants& before) {
    if (grant.rule->compare == RuleMethod::Policy)
        return weighStatement(subject, plan, grant, part, before);
    return grant.rule->compare == RuleMethod::Role ? weighRole(subject, plan, grant)
                                                   : Weight{severityOfPermissions(grant, part)};
}

Weight weighLoss(const Subject& subject, const Surroundings& plan, const Grant& grant, const Surplus& part) {
    const Grants defined = definitionOf(subject, plan, grant, false);
    if (!defined.all.empty() && std::ranges::all_of(defined.all, &Grant::denies))
        return {Severity::Medium, {}, "which held only denials"};
    const Rule& rule = *grant.rule;
    const std::string& role = part.actions.front();
    // To take a strong role away is to narrow. A list that is rewritten drops members by accident.
    if (subject.entry.action == Action::Update && matchesAny(rule["workloads"], grant.holder) &&
        (matchesAny(rule["low"], role) || (!matchesAny(rule["high"], role) && !matchesAny(rule["medium"], role))))
        return {Severity::Medium, RiskKind::Outage, "and may need it"};
    return {};
}

} // namespace tfloupe::risk
