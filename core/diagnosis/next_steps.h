#pragma once

#include "core/diagnosis/diagnosis.h"

namespace tfloupe {

class Assessor;

/// Adds what serves for any finding of its kind, `ignore_changes` among it, after the cures at the cause.
void addGeneralSteps(Finding& finding, const Assessor& risks);

} // namespace tfloupe
