#include "core/system/process.h"
#include "ui/highlight/highlight.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace tfloupe {

LineFormats highlightWithKde(const QString& text, const QString& definition, const QString& themeName) {
    const Result<ProcessOutput> output =
        runProcess({.program = "kate-syntax-highlighter",
                    .arguments = {"--stdin", "--syntax", definition.toStdString(), "--theme", themeName.toStdString()},
                    .environment = {{"LC_ALL", "C.UTF-8"}},
                    .input = text.toStdString()});
    const std::size_t begin = output ? output->out.find("<pre>") : std::string::npos;
    if (begin == std::string::npos)
        return {};

    static const QRegularExpression foreground("(?:^|;)color:(#[0-9a-f]{6})");
    QXmlStreamReader reader(QByteArray::fromStdString(output->out.substr(begin)));
    LineFormats lines(1);
    QColor colour;
    int column = 0;
    // The page puts a newline of its own after <pre>.
    bool pastFirstNewline = false;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement() || reader.isEndElement())
            colour = QColor::fromString(foreground.match(reader.attributes().value("style").toString()).captured(1));
        if (!reader.isCharacters())
            continue;
        const QList<QStringView> pieces = reader.text().split('\n');
        for (qsizetype i = 0; i < pieces.size(); ++i) {
            if (i > 0 && std::exchange(pastFirstNewline, true)) {
                lines.emplaceBack();
                column = 0;
            }
            const auto length = static_cast<int>(pieces[i].size());
            if (colour.isValid() && length > 0)
                lines.last().append({column, length, colour});
            column += length;
        }
    }
    return lines;
}

} // namespace tfloupe
