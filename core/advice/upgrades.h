#pragma once

#include "core/advice/advice.h"
#include "core/forecast/divergence.h"

namespace tfloupe::lifecycle {

/// Its text is empty unless the change looks like one that a release ended, and the input shows an older provider.
Alternative providerUpgradeFor(const Situation& situation, const Divergence& divergence, PathView target);

} // namespace tfloupe::lifecycle
