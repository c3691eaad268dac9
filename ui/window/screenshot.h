#pragma once

#include "core/value/result.h"

class QWidget;

namespace tfloupe {

Result<void> saveScreenshot(QWidget& window, const std::string& path);

} // namespace tfloupe
