#pragma once

#include "core/diff/secrets.h"
#include "core/document/document.h"
#include "core/schema/schema_set.h"

namespace tfloupe {

/// Adds whatever the document marks, its schemas call sensitive or write-only, or a name gives away: from
/// changes, drift, outputs, the prior state, variables and the configuration's constants.
void gatherSecrets(const Document& document, const SchemaSet& schemas, Secrets& secrets);

} // namespace tfloupe
