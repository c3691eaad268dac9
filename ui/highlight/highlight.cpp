#include "ui/highlight/highlight.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>

namespace tfloupe {
namespace {

/// KDE's Terraform definition does not know heredocs, and one quote in a script would colour the rest as a string.
QString withHeredocsBlanked(const QString& text) {
    static const QRegularExpression opener(R"(<<-?([A-Za-z_][\w-]*)(\s+#.*)?\s*$)");
    QStringList lines = text.split('\n');
    QString marker;
    for (QString& line : lines) {
        if (marker.isEmpty())
            marker = opener.match(line).captured(1);
        else if (line.trimmed().startsWith(marker))
            marker.clear();
        else
            line.clear();
    }
    return lines.join('\n');
}

QColor madeLegible(QColor colour, bool dark) {
    const QColor darkestWash = Theme::coloursFor(dark).removed.wash;
    for (int tries = 0; tries < 20 && contrastRatio(colour, darkestWash) < 4.8; ++tries)
        colour = dark ? colour.lighter(108) : colour.darker(108);
    return colour;
}

} // namespace

LineFormats highlight(QString text, Language language, bool dark) {
    if (language == Language::Plain)
        return {};
    // One for one, so that positions hold: XML cannot carry these.
    for (QChar& c : text)
        if ((c.unicode() < ' ' && c != '\n') || c.unicode() >= 0xfffe || c.isSurrogate())
            c = ' ';
    const bool isJson = language == Language::Json;
    LineFormats lines = highlightWithKde(isJson ? text : withHeredocsBlanked(text), isJson ? "JSON" : "Terraform",
                                         dark ? "GitHub Dark" : "GitHub Light");
    for (QList<FormatRange>& line : lines)
        for (FormatRange& range : line)
            range.colour = madeLegible(range.colour, dark);
    return lines;
}

} // namespace tfloupe
