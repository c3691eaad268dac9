#pragma once

#include "core/analysis/diagnosis.h"

namespace tfloupe {

/// What to do about a finding, best first. `error` is the apply's error for the resource, or null.
std::vector<NextStep> nextStepsFor(const Finding& finding, const ApplyError* error = nullptr);

} // namespace tfloupe
