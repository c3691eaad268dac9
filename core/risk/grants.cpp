#include "core/risk/grants.h"

#include "core/risk/ranges.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

/// What is unknown on one side may well be the same as on the other.
bool nameCovers(const std::string& wide, const std::string& name) {
    return globMatches(wide, name) || wide == unknownText || name == unknownText;
}

/// `name` is one of `own`, whose exceptions go with it.
bool setCovers(const NameSet& wide, const std::string& name, const NameSet& own) {
    for (const std::string& exception : wide.except)
        if (globsOverlap(exception, name) && !matchesAny(own.except, exception))
            return false;
    return std::ranges::any_of(wide.names, [&](const std::string& each) { return nameCovers(each, name); });
}

bool scopeCovers(const Grant& wide, const std::string& where, const Grant& grant) {
    // What console text hides may be just that.
    if (wide.where.names.front() == omittedText && wide.actions.names.front() != omittedText)
        return true;
    // A role that is held on a scope is held on all below it.
    return setCovers(wide.where, where, grant.where) ||
           (wide.rule->compare == RuleMethod::Role && globMatches(wide.where.names.front() + "/*", where));
}

/// A role on the ladder takes in those below it, and every role that is not itself of the highest tier.
bool roleCovers(const Grant& wide, const std::string& role, const Grant& grant) {
    const Words& ladder = (*wide.rule)["ladder"];
    // Another system's roles are another matter, even for a holder of the same name.
    if (grant.rule->compare == RuleMethod::Role && (*grant.rule)["ladder"] != ladder)
        return false;
    const auto rung = [&](const std::string& name) {
        return std::ranges::find_if(ladder, [&](const std::string& each) { return globMatches(each, name); });
    };
    const auto held = rung(wide.actions.names.front());
    return held != ladder.end() && rung(role) > held &&
           (rung(role) != ladder.end() || held == ladder.begin() || !matchesAny((*grant.rule)["high"], role));
}

/// `StringEquals`, `StringLike` and `ArnLike` ask the same of a value with no wildcard.
std::string familyOf(std::string test) {
    for (const std::string_view word : {"IfExists", "Equals", "Like", "String", "Arn", "IgnoreCase", "ForAnyValue:"})
        if (const std::size_t at = test.find(word); at != test.npos)
            test.erase(at, word.size());
    return test;
}

bool valueCovers(const Condition& condition, const std::string& wide, const std::string& value, const RuleSet& rules) {
    const auto number = [](const std::string& text) { return QByteArray::fromStdString(text).toDouble(); };
    if (contains(condition.test, "IpAddress"))
        return !isSettled(wide) || !isSettled(value) || Source::parse(wide, rules).holds(Source::parse(value, rules));
    if (condition.test.starts_with("NumericLess"))
        return number(value) <= number(wide);
    if (condition.test.starts_with("NumericGreater"))
        return number(value) >= number(wide);
    return nameCovers(wide, value);
}

bool conditionsCover(const Grant& wide, const Grant& grant, const RuleSet& rules) {
    return std::ranges::all_of(wide.conditions, [&](const Condition& needed) {
        return std::ranges::any_of(grant.conditions,
                                   [&](const Condition& held) { return implies(held, needed, rules); });
    });
}

} // namespace

bool Condition::isNegated() const {
    return contains(test, "Not");
}

bool implies(const Condition& narrow, const Condition& wide, const RuleSet& rules) {
    if (!globMatches(wide.key, narrow.key) || familyOf(narrow.test) != familyOf(wide.test) ||
        (narrow.test.ends_with("IfExists") && !wide.test.ends_with("IfExists") && !narrow.isNegated()))
        return false;
    // The more values a negated test has, the less meets it.
    const Condition& fewer = narrow.isNegated() ? wide : narrow;
    const Condition& more = narrow.isNegated() ? narrow : wide;
    for (const std::string& value : fewer.values)
        if (std::ranges::none_of(more.values,
                                 [&](const std::string& each) { return valueCovers(more, each, value, rules); }))
            return false;
    return true;
}

std::vector<Surplus> surplusOf(const Grant& grant, const std::vector<const Grant*>& others, const RuleSet& rules) {
    std::vector<std::pair<const Grant*, bool>> candidates;
    for (const Grant* other : others) {
        if (other->denies != grant.denies ||
            (other->rule->compare == RuleMethod::Role) != (grant.rule->compare == RuleMethod::Role))
            continue;
        candidates.emplace_back(other, conditionsCover(*other, grant, rules));
        if (candidates.back().second && other->who == grant.who && other->actions == grant.actions &&
            other->where == grant.where)
            return {};
    }
    std::vector<Surplus> found;
    for (const std::string& who : grant.who.names) {
        std::vector<Surplus> ofOne;
        for (const std::string& where : grant.where.names) {
            // What is new, and what only sheds a condition.
            std::array<Surplus, 2> parts{Surplus{{who}, {}, {where}}, Surplus{{who}, {}, {where}}};
            for (const std::string& action : grant.actions.names) {
                const Grant* conditional = nullptr;
                const bool isCovered = std::ranges::any_of(candidates, [&](const auto& candidate) {
                    const Grant& other = *candidate.first;
                    if (!setCovers(other.who, who, grant.who) || !scopeCovers(other, where, grant) ||
                        !(setCovers(other.actions, action, grant.actions) || roleCovers(other, action, grant)))
                        return false;
                    conditional = &other;
                    return candidate.second;
                });
                if (isCovered)
                    continue;
                parts.at(conditional != nullptr).actions.push_back(action);
                parts.at(conditional != nullptr).conditional = conditional;
            }
            for (Surplus& part : parts) {
                if (!ofOne.empty() && ofOne.back().actions == part.actions &&
                    ofOne.back().conditional == part.conditional)
                    ofOne.back().where.push_back(where);
                else if (!part.actions.empty())
                    ofOne.push_back(std::move(part));
            }
        }
        for (Surplus& part : ofOne) {
            if (!found.empty() && found.back().actions == part.actions && found.back().where == part.where &&
                found.back().conditional == part.conditional)
                found.back().who.push_back(who);
            else
                found.push_back(std::move(part));
        }
    }
    return found;
}

} // namespace tfloupe::risk
