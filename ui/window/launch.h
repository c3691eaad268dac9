#pragma once

#include <QStringList>

namespace tfloupe {

/// Opens the window as the command line asks, and returns the exit code.
int runWindow(const QStringList& arguments);

} // namespace tfloupe
