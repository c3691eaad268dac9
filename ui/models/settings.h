#pragma once

#include "ui/theme/theme.h"

#include <QStringList>

/// What the window remembers between runs: paths and layout, never anything from inside a file.
namespace tfloupe::settings {

QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

Theme::Mode themeMode();
int zoomPercent();
void saveAppearance(Theme::Mode mode, int zoomPercent);

QByteArray layout(const QString& part);
void saveLayout(const QString& part, const QByteArray& state);

} // namespace tfloupe::settings
