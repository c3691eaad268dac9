#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// What the reader must know before trusting the document: it errored, or is incomplete.
std::vector<Prose> cautionsAbout(const Document& document);

} // namespace tfloupe
