#pragma once

#include "core/value/result.h"
#include "core/value/value.h"

namespace tfloupe {

/// Decodes one JSON text, of any size of number.
Result<Value> parseJson(std::string_view json);

/// Compact JSON, with unknown and absent values as null. Nothing is masked: not for display.
std::string toJson(const Value& value);

/// A JSON string literal that is also safe to display.
std::string quoteJson(std::string_view text);

} // namespace tfloupe
