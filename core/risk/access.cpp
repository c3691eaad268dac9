#include "core/risk/access.h"

#include "core/risk/access_weight.h"
#include "core/risk/actions.h"
#include "core/risk/grant_reading.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

using GrantList = std::vector<const Grant*>;

GrantList listOf(const Grants& grants) {
    GrantList list;
    for (const Grant& grant : grants.all)
        list.push_back(&grant);
    return list;
}

/// How many comparisons of names it takes, at most, to hold one side against the other.
double effortOf(const Grants& grants, const Grants& others) {
    double atoms = 0;
    double names = 0;
    for (const Grant& grant : grants.all)
        atoms += static_cast<double>(grant.who.names.size() * grant.actions.names.size() * grant.where.names.size());
    for (const Grant& grant : others.all)
        names += static_cast<double>(grant.who.names.size() + grant.actions.names.size() + grant.where.names.size());
    return atoms * (names + 1);
}

Prose namesText(Words names, const Words& except, std::string_view everything) {
    for (std::string& name : names)
        if (globMatches("arn:*:iam::*", name) && name.ends_with(accountOf(name) + ":*"))
            name = "account " + accountOf(name);
    const Prose text = std::ranges::count(names, "*") > 0 ? Prose(everything) : codeList(names);
    return except.empty() ? text : Prose::format("{} but {}", text, codeList(except));
}

/// Without those that `shared` has too.
Prose conditionsText(const Grant& grant, const Grant* shared) {
    std::vector<Prose> parts;
    for (const Condition& condition : grant.conditions)
        if (!shared || std::ranges::count(shared->conditions, condition) == 0)
            parts.push_back(Prose::format("{} {} {}", code(condition.key), condition.test, codeList(condition.values)));
    return Prose::list(parts, 3);
}

/// "anyone gains `s3:GetObject` on `arn:…` if `aws:SourceIp` IpAddress `10.0.0.0/8`"
Prose grantLine(const Grant& grant, const Surplus& part, bool isAfter) {
    const bool isRole = grant.rule->compare == RuleMethod::Role;
    const bool isMany = part.who.size() > 1 && std::ranges::count(part.who, "*") == 0;
    Prose line = part.who.front().empty() ? Prose() : namesText(part.who, grant.who.except, "anyone");
    if (grant.denies)
        line += Prose::format("{} {} denied", isMany ? "are" : "is", isAfter ? "now" : "no longer");
    else
        line += Prose::format("{}{}", isAfter ? "gain" : "lose", isMany ? "" : "s");
    line += isRole ? codeList(part.actions) : namesText(part.actions, grant.actions.except, "every action");
    // In a resource's own policy, a star is that resource.
    const bool isItself =
        grant.rule->compare == RuleMethod::Policy && !part.who.front().empty() && part.where == Words{"*"};
    if (!part.where.front().empty() && !isItself)
        line += Prose::format("on {}", namesText(part.where, grant.where.except, "every resource"));
    const Prose conditions = conditionsText(grant, part.conditional);
    if (!conditions.empty())
        line += Prose::format("if {}", conditions);
    if (!part.conditional)
        return line;
    const Prose others = conditionsText(*part.conditional, &grant);
    if (conditions.empty() && isAfter)
        return Prose::format("{} without the condition {}", line, others);
    return Prose::format("{}{} {} if {}", line, conditions.empty() ? "," : ";",
                         conditions.empty() ? "except"
                         : isAfter          ? "it was only"
                                            : "it stays",
                         others);
}

class AccessComparison {
public:
    AccessComparison(const Subject& subject, const Surroundings& plan, std::vector<Alarm>& alarms)
        : subject_(subject), plan_(plan), alarms_(alarms), before_(grantsOf(subject, subject.before, plan)),
          after_(grantsOf(subject, subject.after, plan)) {}

    void run() {
        constexpr double mostEffort = 2e8;
        alarms_.insert(alarms_.end(), after_.gaps.begin(), after_.gaps.end());
        if (std::max(effortOf(after_, before_), effortOf(before_, after_)) > mostEffort) {
            const Grant& first = (after_.all.empty() ? before_ : after_).all.front();
            alarms_.push_back(
                {.rule = first.rule, .path = first.path, .summary = "is too large to compare", .isUnchecked = true});
            return;
        }
        describe(after_, listOf(before_), true);
        // What seems lost may stand in the part that is not known.
        if (after_.gaps.empty())
            describe(before_, listOf(after_), false);
    }

private:
    void describe(const Grants& side, const GrantList& others, bool isAfter) {
        for (const Grant& grant : side.all) {
            // The same policy on another role is a new grant.
            GrantList own = others;
            std::erase_if(own, [&](const Grant* other) {
                return other->holder != grant.holder && isSettled(other->holder) && isSettled(grant.holder) &&
                       grant.rule->compare == RuleMethod::Policy && !grant.holder.empty() && !other->holder.empty() &&
                       grant.who.names.front().empty() && grant.path.size() <= 3;
            });
            const std::vector<Surplus> parts = surplusOf(grant, own, subject_.rules);
            for (const Surplus& part : parts)
                // A condition that is only changed shows on both sides. The one that widens says it all.
                if (isAfter != grant.denies || !part.conditional ||
                    surplusOf(*part.conditional, {&grant}, subject_.rules).empty())
                    add(grant, part, isAfter);
            const bool hasUnknown = std::ranges::count(grant.actions.names, unknownText) +
                                        std::ranges::count(grant.who.names, unknownText) >
                                    0;
            if (isAfter && parts.empty() && hasUnknown)
                alarms_.push_back(uncheckedAlarm(*grant.rule, grant.path, Value::unknown()));
        }
    }

    void add(const Grant& grant, Surplus part, bool isAfter) {
        // A line names only the first few.
        if (grant.rule->compare == RuleMethod::Policy && part.actions.size() > 3)
            for (const Severity least : {Severity::Medium, Severity::High})
                std::ranges::stable_partition(part.actions, [&](const std::string& action) {
                    return severityOfAction(action, true, subject_.rules) >= least;
                });
        std::ranges::stable_partition(
            part.actions, [](const std::string& action) { return action == "*" || action.ends_with(":*"); });
        const bool widens = isAfter != grant.denies;
        Weight weight = widens ? weighGain(subject_, plan_, grant, part, before_) : Weight();
        if (!isAfter && grant.rule->compare == RuleMethod::Role)
            weight = weighLoss(subject_, plan_, grant, part);
        if (weight.severity != Severity::Low && isMadeUpFor(grant, part, isAfter))
            weight.severity = Severity::Low;
        Prose line = grantLine(grant, part, isAfter);
        if (!weight.remark.empty())
            line = Prose::format("{}, {}", line, weight.remark);
        if (grant.isPartial && weight.severity != Severity::Low) {
            weight.severity = Severity::Medium;
            line = Prose::format("{}, as far as the text shows: it hides the rest of the grant", line);
        }
        if (grant.isInferred)
            line = Prose::format("{}, if it is made from {}", line, code(grant.document->address));
        alarms_.push_back({.rule = weight.severity == Severity::Low ? nullptr : grant.rule,
                           .severity = weight.severity,
                           .path = grant.path,
                           .summary = std::move(line),
                           .kind = weight.kind,
                           .isMeaning = true,
                           .widens = widens,
                           .isOfBefore = !isAfter,
                           .quotesWhole = true});
        if (grant.document)
            alarms_.back().quoted.push_back(grant.document);
    }

    /// By another resource that held the same so far or holds it from now on, by a denial, or by the end of it all.
    bool isMadeUpFor(const Grant& grant, const Surplus& part, bool isAfter) const {
        Grant rest = grant;
        rest.who.names = part.who;
        rest.actions.names = part.actions;
        rest.where.names = part.where;
        const bool mayHaveMoved = !grant.holder.empty() || subject_.entry.action == Action::Create;
        if (mayHaveMoved && surplusOf(rest, plan_.grantsOf(grant.holder, !isAfter), subject_.rules).empty())
            return true;
        if (!isAfter)
            return plan_.goesWithItsOwner(subject_);
        rest.denies = true;
        return surplusOf(rest, listOf(after_), subject_.rules).empty();
    }

    const Subject& subject_;
    const Surroundings& plan_;
    std::vector<Alarm>& alarms_;
    Grants before_;
    Grants after_;
};

} // namespace

void compareAccess(const Subject& subject, const Surroundings& plan, std::vector<Alarm>& alarms) {
    AccessComparison(subject, plan, alarms).run();
}

} // namespace tfloupe::risk
