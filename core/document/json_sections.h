#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// Adds what there is little of, once the resources are indexed: actions, outputs, variables and checks.
void indexSmallSections(Document& document);

} // namespace tfloupe
