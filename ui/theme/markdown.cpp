#include "ui/theme/markdown.h"

#include "core/value/text.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

namespace tfloupe::html {
namespace {

QString styledFragments(const QTextBlock& block) {
    QString out;
    for (auto at = block.begin(); !at.atEnd(); ++at) {
        const QTextCharFormat format = at.fragment().charFormat();
        const std::string content = at.fragment().text().toStdString();
        if (format.isImageFormat())
            continue;
        const bool isCode = format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies);
        const QString piece = of(isCode ? code(content) : Prose(content));
        out += format.fontWeight() > QFont::Normal ? bold(piece) : format.fontItalic() ? "<i>" + piece + "</i>" : piece;
    }
    return out;
}

} // namespace

QString fromMarkdown(const std::string& markdown, bool isLine) {
    QTextDocument document;
    document.setMarkdown(toQt(markdown), QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectCommonMark) |
                                             QTextDocument::MarkdownNoHTML);
    if (isLine)
        return styledFragments(document.begin());
    const auto isCodeLine = [](const QTextBlock& line) {
        return line.isValid() && line.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    QString out;
    std::string codeLines;
    for (QTextBlock line = document.begin(); line.isValid(); line = line.next()) {
        if (isCodeLine(line)) {
            codeLines += line.text().toStdString() + '\n';
            if (!isCodeLine(line.next()))
                out += block(std::exchange(codeLines, {}));
        } else if (const QTextList* list = line.textList()) {
            const bool numbered = list->format().style() == QTextListFormat::ListDecimal;
            out += paragraph((numbered ? list->itemText(line) + ' ' : "• ") + styledFragments(line), 4);
        } else {
            out += paragraph(styledFragments(line), 9);
        }
    }
    return out;
}

} // namespace tfloupe::html
