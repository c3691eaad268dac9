#include "core/risk/setting_change.h"

#include "core/risk/amounts.h"

#include <algorithm>
#include <cmath>

namespace tfloupe::risk {
namespace {

std::span<const Value> oneOrMany(const Value& value) {
    return value.isArray() ? value.elements() : std::span(&value, 1);
}

std::string_view textOrDefault(const Value& value, const Rule& rule) {
    return value.isBlank() && !rule["unset"].empty() ? rule["unset"].front() : value.text();
}

/// A list stands at the least safe of its elements.
std::optional<std::size_t> levelOf(const Value& value, const NameMatch& fit) {
    const std::vector<Words>& levels = fit.rule->levels;
    std::optional<std::size_t> least;
    for (const Value& element : value.isBlank() ? std::span(&value, 1) : oneOrMany(value)) {
        // What disables something is off unless it is set.
        const std::string_view text = fit.isNegated && value.isBlank() ? "false" : textOrDefault(element, *fit.rule);
        const auto found = std::ranges::find_if(levels, [&](const Words& level) { return matchesAny(level, text); });
        if (!text.empty() && found != levels.end())
            least = std::max(least, std::optional<std::size_t>(found - levels.begin()));
    }
    return least && fit.isNegated ? levels.size() - 1 - *least : least;
}

bool stepsDown(const NameMatch& fit, const ChangedSetting& setting) {
    const auto old = setting.isNew ? std::optional<std::size_t>(0) : levelOf(setting.before, fit);
    const auto planned = old ? levelOf(setting.after, fit) : std::nullopt;
    return old && planned && *planned > *old && !(setting.isNew && *planned + 1 < fit.rule->levels.size());
}

std::optional<Amount> amountOf(const Value& value, const Rule& rule) {
    const std::string_view text = value.isContainer() ? "" : textOrDefault(value, rule);
    return matchesAny(rule["endless"], text) ? Amount{HUGE_VAL} : parseAmount(text);
}

bool passesRatio(const Rule& rule, const ChangedSetting& setting) {
    const auto old = amountOf(setting.before, rule);
    const auto planned = amountOf(setting.after, rule);
    const auto hasNoUnit = [](const Amount& amount) { return amount.value == 0 || std::isinf(amount.value); };
    if (setting.isNew || !old || !planned ||
        (old->isDuration != planned->isDuration && !hasNoUnit(*old) && !hasNoUnit(*planned)))
        return false;
    const double ratio = rule["ratio"].empty() ? 1 : parseAmount(rule["ratio"].front()).value_or(Amount{1}).value;
    if (ratio > 1)
        return planned->value > old->value && planned->value >= old->value * ratio;
    return planned->value < old->value && (planned->value == 0 || planned->value <= old->value * ratio);
}

/// Blocks go by the fields `by`.
Words namesIn(const Value& value, const Words& by = {}) {
    Words texts;
    for (const Value& element : oneOrMany(value))
        if (std::string text = element.isObject() ? FieldHolder{element, element}.text(by) : element.text();
            !text.empty())
            texts.push_back(std::move(text));
    std::ranges::sort(texts);
    return texts;
}

/// What `side` has and `other` lacks, as far as the rule asks for it. Nothing if there is no such thing.
std::optional<Words> surplusOf(const Value& side, const Value& other, const Rule& rule) {
    const Words& wanted = rule["values"];
    const Words texts = namesIn(side, rule["by"]);
    const Words others = namesIn(other, rule["by"]);
    if (texts.empty() || std::ranges::count(others, unknownText) > 0)
        return wanted.empty() && (side.isObject() ? !other.isObject() : side.size() > other.size())
                   ? std::optional(Words())
                   : std::nullopt;
    Words surplus;
    for (const std::string& text : texts)
        // To ask for any value, a rule leaves `values` out. So a star of its own there is the star itself.
        if (!std::ranges::binary_search(others, text) && !matchesAny(rule["except_values"], text) &&
            (wanted.empty() || std::ranges::any_of(wanted, [&](const std::string& each) {
                 return each == "*" ? text == each : globMatches(each, text);
             })))
            surplus.push_back(text);
    return surplus.empty() ? std::nullopt : std::optional(surplus);
}

/// A block that has a switch of its own is judged by that.
bool isInUse(const Value& value, const RuleSet& rules) {
    if (value.isArray())
        return std::ranges::any_of(value.elements(), [&](const Value& element) { return isInUse(element, rules); });
    bool isUsed = !value.text().empty() && !matchesAny(rules.list("off"), value.text());
    for (const auto& [name, member] : value.members()) {
        if (matchesAny(rules.list("switch_attributes"), name) && !member.isBlank())
            return false;
        isUsed |= isInUse(member, rules);
    }
    return isUsed;
}

/// A block or a reference goes, from a holder that stays.
bool isTakenAway(const RuleSet& rules, const ChangedSetting& setting) {
    const auto names = [&](const std::string& pattern) { return attributeMatches(pattern, setting.attribute->dotted); };
    return setting.after.isBlank() && setting.holderAfter.isObject() && isInUse(setting.before, rules) &&
           (oneOrMany(setting.before).front().isObject() ||
            std::ranges::any_of(rules.list("reference_attributes"), names));
}

/// From a choice such as `KMS` or `ERROR` to one such as `NONE`.
bool isChosenAway(const NameMatch& fit, const ChangedSetting& setting) {
    return setting.before.isString() && setting.after.isString() && !setting.before.isBlank() &&
           !setting.after.isBlank() && !parseAmount(setting.after.text()) && !levelOf(setting.before, fit) &&
           levelOf(setting.after, fit) == 1U;
}

Prose shownValue(const Value& value) {
    return value.isBlank() ? "unset" : namesIn(value).empty() ? "set" : codeList(namesIn(value));
}

} // namespace

Prose judgeSetting(const RuleSet& rules, const NameMatch& fit, const ChangedSetting& setting) {
    const Rule& rule = *fit.rule;
    const Value& before = setting.before;
    const Value& after = setting.after;
    bool isFound = false;
    switch (rule.compare) {
    case RuleMethod::Number:
        isFound = passesRatio(rule, setting);
        break;
    case RuleMethod::Gains:
    case RuleMethod::Loses: {
        const bool gains = rule.compare == RuleMethod::Gains;
        // One value in the place of another is a renaming, unless the rule says what names them.
        if (!gains && after.isArray() && after.size() >= before.size() && rule["by"].empty() && rule["values"].empty())
            return {};
        const std::optional<Words> surplus = gains ? surplusOf(after, before, rule) : surplusOf(before, after, rule);
        if (surplus && (before.isArray() || after.isArray()))
            return Prose::format("{} {}", gains ? "gains" : "loses", surplus->empty() ? "a block" : codeList(*surplus));
        isFound = surplus.has_value();
        break;
    }
    case RuleMethod::Emptied:
        return !before.isBlank() && after.isBlank() ? "is removed" : "";
    case RuleMethod::Changes:
        if (before.isContainer() || after.isContainer())
            return before.isBlank() && after.isBlank() ? "" : "changes";
        isFound = before.text() != after.text() && (rule["values"].empty() || matchesAny(rule["values"], after.text()));
        break;
    case RuleMethod::Safeguard:
        if (!fit.isNegated && isTakenAway(rules, setting))
            return "is removed";
        isFound = stepsDown(fit, setting) || (!fit.isNegated && isChosenAway(fit, setting));
        break;
    default:
        isFound = stepsDown(fit, setting);
    }
    return !isFound        ? Prose()
           : setting.isNew ? Prose::format("is {}", shownValue(after))
                           : Prose::format("goes from {} to {}", shownValue(before), shownValue(after));
}

bool knowsValues(const NameMatch& fit, const ChangedSetting& setting) {
    return (setting.isNew || levelOf(setting.before, fit)) && levelOf(setting.after, fit);
}

bool canGetWorse(const NameMatch& fit, const ChangedSetting& setting) {
    const Rule& rule = *fit.rule;
    if (rule.compare <= RuleMethod::Levels) {
        const auto level = setting.before.isBlank() && fit.isByTopic ? std::nullopt : levelOf(setting.before, fit);
        return level && *level + 1 < rule.levels.size();
    }
    if (rule.compare == RuleMethod::Number)
        return amountOf(setting.before, rule).has_value();
    return !fit.isByTopic &&
           !(setting.before.isBlank() && (rule.compare == RuleMethod::Loses || rule.compare == RuleMethod::Emptied));
}

} // namespace tfloupe::risk
