#pragma once

#include "core/document/entry.h"
#include "core/risk/rules.h"

namespace tfloupe::risk {

/// Stands for a value where the plan says "known after apply", or where console text leaves it out.
inline constexpr std::string_view unknownText = "(known after apply)";
inline constexpr std::string_view omittedText = "(not in the text)";

struct Placed {
    Path path;
    Value value;
};

/// One entry's change as the rules see it. A manifest stands for the resource that it describes.
struct Subject {
    Subject(const RuleSet& rules, const Entry& entry, const Change& change);

    const RuleSet& rules;
    const Entry& entry;
    std::string type;
    const RuleSet::OfType* ofType = nullptr;
    /// Where `before` and `after` stand in the entry's values.
    Path root;
    Value before;
    Value after;
};

/// What a comparison found, before secrets, overrides and waivers have their say.
struct Alarm {
    /// Null for a line that only says what a change means.
    const Rule* rule = nullptr;
    Severity severity = Severity::Low;
    Path path;
    Prose summary;
    std::optional<RiskKind> kind;
    bool isUnchecked = false;
    /// The summary is also a line of the entry's meaning.
    bool isMeaning = false;
    bool widens = false;
    /// `path` counts positions in the value before.
    bool isOfBefore = false;
    /// It quotes values from all of the resource, and not only from `path`.
    bool quotesWhole = false;
    /// It quotes these entries' values too.
    std::vector<const Entry*> quoted;
};

Alarm uncheckedAlarm(const Rule& rule, Path path, const Value& value);

/// The JSON or YAML in a string, or else the value itself.
Value unpacked(const Value& value);

/// The values at dotted names, through lists and the documents in strings. A list at the end gives its elements.
std::vector<Placed> valuesAt(const Value& value, std::string_view dotted, Path path = {});

/// An object within a resource. A field's name is read from the object, or from the resource if it begins with `/`.
struct FieldHolder {
    const Value& object;
    const Value& resource;

    /// Of all the fields. Without those that are blank, and with `unknownText` for what is unknown.
    Words texts(const Words& fields) const;
    /// Of the first field that has a known value, if any has.
    std::string text(const Words& fields) const;
    bool meetsAny(const Lists& conditions) const;
    /// By its `when` and `unless`. What console text leaves out counts for the rule.
    bool admits(const Rule& rule) const { return meets(rule.when, rule.unless); }
    bool meets(const Lists& all, const Lists& none) const;
};

/// "`a`, `b` and 3 more"
Prose codeList(const Words& words);
bool isSettled(std::string_view text);

} // namespace tfloupe::risk
