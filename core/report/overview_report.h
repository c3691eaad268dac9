#pragma once

#include "core/analysis/overview.h"

namespace tfloupe {

/// With the bundle's summary.
std::string overviewJson(const Bundle& bundle, const Overview& overview);

} // namespace tfloupe
