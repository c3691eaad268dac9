#pragma once

#include "core/document/document.h"
#include "core/schema/schema_set.h"

namespace tfloupe {

/// Console text prints a single block like a list of one. Where the schema knows it for single, this takes the list
/// away.
void unwrapSingleBlocks(Document& text, const SchemaSet& schemas);

} // namespace tfloupe
