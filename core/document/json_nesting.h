#pragma once

#include "core/value/json_spans.h"

namespace tfloupe {

/// Whether anything in the document lies deeper than `limits::nestingDepth`. Leaves it at its start.
/// Throws what simdjson throws.
bool isNestedTooDeep(simdjson::ondemand::document& document);

} // namespace tfloupe
