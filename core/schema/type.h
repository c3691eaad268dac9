#pragma once

#include "core/value/path.h"

namespace tfloupe {

/// How the name of a write-only argument ends, in every provider.
inline constexpr std::string_view writeOnlySuffix = "_wo";

/// What a resource type is built on. Terraform applies ignores to a legacy provider's plan too.
enum class Sdk : std::uint8_t { Unstated, Legacy, Modern };

/// A provider's description of a resource, of one attribute or block in it, or of a collection's elements.
struct Type {
    enum class Kind : std::uint8_t { Dynamic, String, Number, Bool, List, Set, Map, Tuple, Object };
    /// How it is written: `name = …` with a type of its own, with attributes that have flags, or `name { … }`.
    enum class Syntax : std::uint8_t { Plain, NestedAttribute, Block };

    /// Empty for a resource and for elements.
    std::string name;
    Kind kind = Kind::Dynamic;
    Syntax syntax = Syntax::Plain;
    /// Of a resource, where the provider itself was asked.
    Sdk sdk = Sdk::Unstated;
    bool required = false;
    bool optional = false;
    bool computed = false;
    bool sensitive = false;
    /// Terraform's own: the value is in neither plan nor state.
    bool writeOnly = false;
    /// CloudFormation's, behind `awscc_*`: the API never returns it, takes it only at creation, or only returns it.
    bool apiWriteOnly = false;
    bool apiCreateOnly = false;
    bool apiReadOnly = false;
    /// Of a collection of blocks: there is never a second.
    bool holdsAtMostOne = false;
    /// An object's members sorted by name, a tuple's in order, or a collection's one element type.
    std::vector<Type> children;

    bool isCollection() const { return kind == Kind::List || kind == Kind::Set || kind == Kind::Map; }
    /// The provider alone decides its value.
    bool isComputedOnly() const { return computed && !optional && !required; }
    /// Null where the schema does not go on, as below a dynamic type.
    const Type* child(const Step& step) const;
    const Type* member(std::string_view memberName) const;
    const Type* at(PathView path) const;

    /// `map(string)`, `list of blocks`.
    std::string describe() const;
    /// `optional`, `computed`, `write-only` and so on.
    std::vector<std::string> traits() const;
};

/// Reads one resource type's schema. The catalogue's generator adds `legacy_type_system` to what Terraform prints.
Type typeFromSchema(const Value& schema);

} // namespace tfloupe
