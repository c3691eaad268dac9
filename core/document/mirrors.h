#pragma once

#include "core/value/path.h"

namespace tfloupe {

/// Puts back the members and elements that `after_unknown` stands for.
Value withUnknowns(const Value& value, const Value& mirror);

/// Marks what a `*_sensitive` mirror marks.
Value withSensitivity(const Value& value, const Value& mirror);

/// Marks the value at `path`, or the deepest part of the path that exists, if the rest leads into a set or a string.
Value withSensitivityAt(const Value& value, PathView path);

/// Marks in `value` the places that are marked in `model`.
Value withSensitivityOf(const Value& value, const Value& model);

/// `container` with each member or element passed through `transform(step, child)`.
template <class Transform>
Value mapChildren(const Value& container, Transform transform) {
    if (container.isArray()) {
        std::vector<Value> elements;
        elements.reserve(container.size());
        for (const Value& element : container.elements())
            elements.push_back(transform(Step::element(elements.size()), element));
        return container.withElements(std::move(elements));
    }
    if (!container.isObject())
        return container;
    std::vector<Value::Member> members;
    members.reserve(container.size());
    for (const auto& [name, member] : container.members())
        members.push_back({name, transform(Step::attribute(name), member)});
    return container.withMembers(std::move(members));
}

} // namespace tfloupe
