#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tfloupe::evaluation {

class Traced;

/// The type of a value in Terraform's language, or a variable's constraint.
struct ValueType {
    enum class Kind : std::uint8_t {
        Any,    ///< Terraform has no type for it either: a bare `null`, or `any`.
        Unsure, ///< Terraform has one, which the plan does not record.
        String,
        Number,
        Bool,
        List,
        Set,
        Map,
        Tuple,
        Object,
    };

    Kind kind = Kind::Any;
    /// A collection's one element type, a tuple's in order, or an object's members sorted by name.
    std::vector<ValueType> parts;
    /// A plan's arrays pass for tuples and its objects for objects, though either may be a collection.
    bool isAssumed = false;
    /// Decoded from a text that is unknown. Terraform has no type for it until it has the text.
    bool isDecoded = false;

    /// These three describe an object's member.
    std::string name;
    bool isOptional = false;
    std::shared_ptr<const Traced> fallback;

    bool isPrimitive() const { return kind == Kind::String || kind == Kind::Number || kind == Kind::Bool; }
    bool isCollection() const { return kind == Kind::List || kind == Kind::Set || kind == Kind::Map; }
    bool isKeyed() const { return kind == Kind::Map || kind == Kind::Object; }
    /// Here or in any part.
    bool holds(Kind wanted) const;
    bool isCertain() const;
};

using TypeKind = ValueType::Kind;

ValueType collectionOf(TypeKind kind, ValueType element);
bool isSameType(const ValueType& left, const ValueType& right);
/// Whether some value of `from` converts to `to`.
bool mayConvert(const ValueType& from, const ValueType& to);
/// The type that Terraform converts them all to. Nothing if there is none.
std::optional<ValueType> unify(const std::vector<ValueType>& types);

} // namespace tfloupe::evaluation
