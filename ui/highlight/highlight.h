#pragma once

#include <QColor>
#include <QList>
#include <QString>

namespace tfloupe {

enum class Language : std::uint8_t { Plain, Terraform, Json };

struct FormatRange {
    int start = 0;
    int length = 0;
    QColor colour;
};

/// One list for each line.
using LineFormats = QList<QList<FormatRange>>;

/// Colours by KDE syntax-highlighting, legible on the theme's backgrounds. Blocks, so call it off the UI thread.
LineFormats highlight(QString text, Language language, bool dark);

/// The part that differs between KDE's library and its program. Empty if neither is there.
LineFormats highlightWithKde(const QString& text, const QString& definition, const QString& themeName);

} // namespace tfloupe
