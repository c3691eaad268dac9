#include "core/document/mirrors.h"

#include <algorithm>

namespace tfloupe {
namespace {

bool marksAnything(const Value& mirror) {
    return mirror.isTrue() || std::ranges::any_of(mirror.elements(), marksAnything) ||
           std::ranges::any_of(mirror.members(), marksAnything, &Value::Member::value);
}

} // namespace

Value withUnknowns(const Value& value, const Value& mirror) {
    if (mirror.isTrue())
        return Value::unknown();
    if (!marksAnything(mirror))
        return value;
    if (mirror.isArray()) {
        std::vector<Value> elements;
        for (std::size_t i = 0; i < std::max(value.elements().size(), mirror.size()); ++i)
            elements.push_back(withUnknowns(value.at(i), mirror.at(i)));
        return value.withElements(std::move(elements));
    }
    std::vector<Value::Member> members;
    members.reserve(value.size() + mirror.size());
    std::span<const Value::Member> known = value.members();
    for (const auto& [name, inner] : mirror.members()) {
        for (; !known.empty() && compareNames(known[0].name, name) < 0; known = known.subspan(1))
            members.push_back(known[0]);
        const bool isKnown = !known.empty() && known[0].name == name;
        if (marksAnything(inner)) {
            members.push_back({name, withUnknowns(isKnown ? known[0].value : Value(), inner)});
            known = known.subspan(isKnown ? 1 : 0);
        }
    }
    members.insert(members.end(), known.begin(), known.end());
    return value.withMembers(std::move(members));
}

Value withSensitivity(const Value& value, const Value& mirror) {
    if (!marksAnything(mirror))
        return value;
    // A mirror that does not fit its value still says that a secret is in there.
    if (mirror.kind() != value.kind() || mirror.isTrue())
        return value.asSensitive();
    return mapChildren(
        value, [&](const Step& step, const Value& child) { return withSensitivity(child, valueAt(mirror, step)); });
}

Value withSensitivityAt(const Value& value, PathView path) {
    if (path.empty() || !value.isContainer() || value.isArray() != path.front().isIndex())
        return value.asSensitive();
    return mapChildren(value, [&](const Step& step, const Value& child) {
        return step.samePlace(path.front()) ? withSensitivityAt(child, path.subspan(1)) : child;
    });
}

Value withSensitivityOf(const Value& value, const Value& model) {
    if (model.isSensitive())
        return value.asSensitive();
    if (!model.containsSensitive())
        return value;
    return mapChildren(
        value, [&](const Step& step, const Value& child) { return withSensitivityOf(child, valueAt(model, step)); });
}

} // namespace tfloupe
