#pragma once

#include "core/value/result.h"
#include "core/value/value.h"

namespace tfloupe {

/// What a caller knows of a member, to spare work.
enum class JsonRole : std::uint8_t {
    Plain,
    Unwanted,
    /// Only where it is `true` matters. Whatever holds no `true` is absent.
    Marks,
    /// Mostly equal to the member before it, with which it then shares its parts.
    LikePrevious,
};
/// `depth` is 1 for a member of the outermost object.
using JsonRoles = JsonRole (*)(std::string_view name, std::size_t depth);

/// Decodes one JSON text, of any size of number.
Result<Value> parseJson(std::string_view json, JsonRoles roles = nullptr);

/// Compact JSON, with unknown and absent values as null. Nothing is masked: not for display.
std::string toJson(const Value& value);

/// A JSON string literal that is also safe to display.
std::string quoteJson(std::string_view text);

} // namespace tfloupe
