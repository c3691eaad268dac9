#include "core/diff/collection_kind.h"

#include "core/value/text.h"

#include <algorithm>

namespace tfloupe {
namespace {

Shape statedShape(const Value& before, const Value& after) {
    return after.shape() != Shape::Unstated ? after.shape() : before.shape();
}

/// Providers name attributes in snake case.
bool couldNameAttribute(const Value::Member& member) {
    return isIdentifier(member.name) && std::ranges::all_of(member.name, [](char c) {
               return (c >= 'a' && c <= 'z') || isAsciiDigit(c) || c == '_';
           });
}

bool holdsOnlyStrings(const Value& object) {
    return std::ranges::all_of(object.members(),
                               [](const Value::Member& m) { return m.value.isString() || m.value.isUnknown(); });
}

} // namespace

bool isMapValue(const Value& before, const Value& after, const Type* type, const Step& step, bool insideDynamic) {
    if (type && type->kind != Type::Kind::Dynamic)
        return type->kind == Type::Kind::Map;
    if (const Shape shape = statedShape(before, after); shape != Shape::Unstated)
        return shape == Shape::Map;
    // A literal `{ … }` is an object until a type converts it, and an element of a list is nearly always a block.
    if (insideDynamic || step.isIndex() || step.name == "timeouts")
        return false;
    if (!std::ranges::all_of(before.members(), couldNameAttribute) ||
        !std::ranges::all_of(after.members(), couldNameAttribute))
        return true;
    return holdsOnlyStrings(before) && holdsOnlyStrings(after);
}

Ordering orderingOf(const Value& before, const Value& after, const Type* type) {
    if (type && type->kind != Type::Kind::Dynamic)
        return type->kind == Type::Kind::Set ? Ordering::Ignored : Ordering::Matters;
    const Shape shape = statedShape(before, after);
    return shape == Shape::Set ? Ordering::Ignored : shape == Shape::Unstated ? Ordering::Unsure : Ordering::Matters;
}

} // namespace tfloupe
