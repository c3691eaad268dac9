#include "core/risk/subject.h"

#include "core/embedded/unpacking.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

void collectValues(const Value& value, std::string_view dotted, Path& path, std::vector<Placed>& found) {
    if (value.isArray()) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            path.push_back(Step::element(i));
            collectValues(value.at(i), dotted, path, found);
            path.pop_back();
        }
    } else if (dotted.empty() || value.isUnknown()) {
        if (!value.isUnset())
            found.push_back({path, value});
    } else if (value.isString()) {
        if (const Value document = unpacked(value); document.isContainer())
            collectValues(document, dotted, path, found);
    } else {
        for (const auto& [name, member] : value.members()) {
            if (name.empty() || name.size() > dotted.size() || (name.front() | ' ') != (dotted.front() | ' '))
                continue;
            // A key, such as an annotation's, may hold dots itself.
            const bool isSnakeCase = std::ranges::all_of(name, [](char c) { return c >= '_' || isAsciiDigit(c); });
            const std::string respelt = isSnakeCase ? std::string() : snakeCase(name);
            const std::string& spelling = isSnakeCase ? name : respelt;
            if (!dotted.starts_with(spelling) || (dotted.size() > spelling.size() && dotted[spelling.size()] != '.'))
                continue;
            path.push_back(Step::attribute(name));
            collectValues(member, dotted.substr(std::min(spelling.size() + 1, dotted.size())), path, found);
            path.pop_back();
        }
    }
}

std::vector<Placed> fieldValues(const FieldHolder& scope, std::string_view field) {
    return field.starts_with('/') ? valuesAt(scope.resource, field.substr(1)) : valuesAt(scope.object, field);
}

bool conditionHolds(const FieldHolder& scope, const std::string& field, const Words& patterns) {
    const std::vector<Placed> values = fieldValues(scope, field);
    for (const Placed& placed : values)
        if (matchesAny(patterns, placed.value.isContainer() ? "block" : placed.value.text()))
            return true;
    return values.empty() && matchesAny(patterns, "");
}

} // namespace

Subject::Subject(const RuleSet& rules, const Entry& entry, const Change& change)
    : rules(rules), entry(entry), type(entry.type), before(change.before), after(change.after) {
    // Each is `type:attribute:prefix`.
    for (const std::string_view manifest : rules.list("manifests")) {
        if (manifest.substr(0, manifest.find(':')) != entry.type)
            continue;
        const std::size_t last = manifest.rfind(':');
        const std::string attribute(manifest.substr(entry.type.size() + 1, last - entry.type.size() - 1));
        const Value old = unpacked(change.before[attribute]);
        const Value planned = unpacked(change.after[attribute]);
        root = {Step::attribute(attribute)};
        before = old;
        after = planned;
        const std::string& kind = (planned.isObject() ? planned : old)["kind"].text();
        type = std::string(manifest.substr(last + 1)) + snakeCase(kind);
    }
    ofType = &rules.ofType(type);
}

Alarm uncheckedAlarm(const Rule& rule, Path path, const Value& value) {
    return {.rule = &rule,
            .path = std::move(path),
            .summary = value.containsUnknown() ? "is known only after apply" : "is not shown in the text",
            .isUnchecked = true};
}

Value unpacked(const Value& value) {
    const Value structure = value.isString() ? unpackString(value.text()).structure : Value();
    return structure.isContainer() ? structure : value;
}

std::vector<Placed> valuesAt(const Value& value, std::string_view dotted, Path path) {
    std::vector<Placed> found;
    collectValues(value, dotted, path, found);
    return found;
}

Words FieldHolder::texts(const Words& fields) const {
    Words found;
    for (const std::string& field : fields)
        for (const Placed& placed : fieldValues(*this, field))
            if (placed.value.isUnknown() || !placed.value.text().empty())
                found.emplace_back(placed.value.isUnknown() ? unknownText : placed.value.text());
    return found;
}

std::string FieldHolder::text(const Words& fields) const {
    const Words all = texts(fields);
    const auto known = std::ranges::find_if(all, isSettled);
    return known != all.end() ? *known : all.empty() ? "" : all.front();
}

bool FieldHolder::meetsAny(const Lists& conditions) const {
    for (const auto& [field, patterns] : conditions)
        if (conditionHolds(*this, field, patterns))
            return true;
    return false;
}

bool FieldHolder::meets(const Lists& all, const Lists& none) const {
    for (const auto& [field, patterns] : all)
        if (!conditionHolds(*this, field, patterns) && !(object.isPartial() && fieldValues(*this, field).empty()))
            return false;
    return !meetsAny(none);
}

Prose codeList(const Words& words) {
    constexpr std::size_t longestWord = 240;
    std::vector<Prose> items;
    for (const std::string& word : words)
        items.push_back(!isSettled(word) ? Prose(word) : word.size() > longestWord ? "a long value" : code(word));
    return Prose::list(items);
}

bool isSettled(std::string_view text) {
    return text != unknownText && text != omittedText;
}

} // namespace tfloupe::risk
