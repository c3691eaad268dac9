#pragma once

#include "core/project/history.h"

#include <QString>

namespace tfloupe {

/// Rich text: a line for each of fixed, kept and added that has any.
QString describeDelta(const PlanDelta& delta);

} // namespace tfloupe
