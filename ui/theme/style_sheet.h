#pragma once

#include "ui/theme/theme.h"

namespace tfloupe {

/// Widgets opt in through a `role` property: "primary", "flat", "panel", "bar", "muted".
QString styleSheetFor(const Theme& theme);

} // namespace tfloupe
