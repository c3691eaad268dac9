#include "core/schema/type.h"

#include <algorithm>
#include <array>

namespace tfloupe {
namespace {

constexpr std::array<std::string_view, 9> typeKindNames{"dynamic", "string", "number", "bool",  "list",
                                                        "set",     "map",    "tuple",  "object"};

Type::Kind typeKindNamed(std::string_view name) {
    const auto found = std::ranges::find(typeKindNames, name);
    return found == typeKindNames.end() ? Type::Kind::Dynamic : static_cast<Type::Kind>(found - typeKindNames.begin());
}

Type typeFromConstraint(const Value& constraint) {
    Type type{.kind = typeKindNamed(constraint.isArray() ? constraint.at(0).text() : constraint.text())};
    const Value& inner = constraint.at(1);
    if (type.isCollection()) {
        type.children.push_back(typeFromConstraint(inner));
        return type;
    }
    for (const Value& element : inner.elements())
        type.children.push_back(typeFromConstraint(element));
    for (const auto& [name, member] : inner.members())
        type.children.emplace_back(typeFromConstraint(member)).name = name;
    return type;
}

Type nestedIn(Type object, const Value& nestingMode, Type::Syntax syntax) {
    object.syntax = syntax;
    Type collection{.kind = typeKindNamed(nestingMode.text()), .syntax = syntax};
    if (!collection.isCollection())
        return object;
    collection.children.push_back(std::move(object));
    return collection;
}

Type typeFromBlock(const Value& block);

Type typeFromAttribute(const Value& attribute) {
    const Value& nested = attribute["nested_type"];
    Type type = nested.isObject()
                    ? nestedIn(typeFromBlock(nested), nested["nesting_mode"], Type::Syntax::NestedAttribute)
                    : typeFromConstraint(attribute["type"]);
    type.required = attribute["required"].isTrue();
    type.optional = attribute["optional"].isTrue();
    type.computed = attribute["computed"].isTrue();
    type.sensitive = attribute["sensitive"].isTrue();
    type.writeOnly = attribute["write_only"].isTrue();
    return type;
}

Type typeFromBlock(const Value& block) {
    Type type{.kind = Type::Kind::Object, .syntax = Type::Syntax::Block};
    for (const auto& [name, attribute] : block["attributes"].members())
        type.children.emplace_back(typeFromAttribute(attribute)).name = name;
    for (const auto& [name, nested] : block["block_types"].members()) {
        Type& child = type.children.emplace_back(
            nestedIn(typeFromBlock(nested["block"]), nested["nesting_mode"], Type::Syntax::Block));
        child.name = name;
        child.required = nested["min_items"].isNumber() && nested["min_items"].text() != "0";
        child.optional = !child.required;
        child.holdsAtMostOne = nested["max_items"].text() == "1";
    }
    std::ranges::sort(type.children, {}, &Type::name);
    return type;
}

} // namespace

Type typeFromSchema(const Value& schema) {
    Type type = typeFromBlock(schema["block"]);
    if (const Value& isLegacy = schema["legacy_type_system"]; !isLegacy.isUnset())
        type.sdk = isLegacy.isTrue() ? Sdk::Legacy : Sdk::Modern;
    return type;
}

const Type* Type::child(const Step& step) const {
    if (kind == Kind::Object)
        return step.isIndex() ? nullptr : member(step.name);
    if (kind == Kind::Tuple)
        return step.isIndex() && step.index < children.size() ? &children[step.index] : nullptr;
    return isCollection() && !children.empty() && step.isIndex() != (kind == Kind::Map) ? &children.front() : nullptr;
}

const Type* Type::member(std::string_view memberName) const {
    return kind == Kind::Object ? findByName(std::span(children), memberName) : nullptr;
}

const Type* Type::at(PathView path) const {
    const Type* type = this;
    for (const Step& step : path)
        if (type = type->child(step); !type)
            break;
    return type;
}

std::string Type::describe() const {
    const std::string_view kindName = typeKindNames.at(static_cast<std::size_t>(kind));
    if (syntax == Syntax::Block)
        return isCollection() ? fmt::format("{} of blocks", kindName) : "block";
    if (isCollection() && !children.empty())
        return fmt::format("{}({})", kindName, children.front().describe());
    return kind == Kind::Dynamic ? "any type" : std::string(kindName);
}

std::vector<std::string> Type::traits() const {
    const std::pair<bool, const char*> flags[] = {
        {required, "required"},         {optional, "optional"},
        {computed, "computed"},         {sensitive, "sensitive"},
        {writeOnly, "write-only"},      {apiReadOnly, "read-only"},
        {apiCreateOnly, "create-only"}, {apiWriteOnly, "write-only (CloudFormation)"},
    };
    std::vector<std::string> names;
    for (const auto& [isSet, label] : flags)
        if (isSet)
            names.emplace_back(label);
    return names;
}

} // namespace tfloupe
