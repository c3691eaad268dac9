#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// Tells the format from the top-level members, or says what the JSON is instead and how to get the right file.
Result<Document::Format> recogniseFormat(const Document& document);

} // namespace tfloupe
