#pragma once

#include "core/value/json_spans.h"

#include <optional>

namespace tfloupe {

struct OutlinedMember : JsonMember {
    /// The objects and arrays directly inside it.
    std::vector<std::string_view> parts;
};

/// An object's members, found in one pass over its quotes and brackets. simdjson would first list every token, which
/// takes as much memory as the text, and one core. The text must lie in `Bytes`.
/// Nothing if its strings or brackets are damaged or nested too deep, or on a processor without SSE2. What is inside
/// the members is not checked further.
std::optional<std::vector<OutlinedMember>> outlineJsonObject(std::string_view json);

} // namespace tfloupe
