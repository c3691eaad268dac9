#include "ui/theme/html.h"

#include "core/value/text.h"
#include "ui/theme/strings.h"
#include "ui/theme/theme.h"

namespace tfloupe::html {
namespace {

QString codeStyle() {
    const QFont font = theme().codeFont();
    return QStringLiteral("font-family:'%1';font-size:%2pt;white-space:pre-wrap")
        .arg(font.family())
        .arg(font.pointSizeF());
}

} // namespace

QString of(const Prose& prose) {
    QString out;
    for (const Prose::Span& span : prose.spans()) {
        const QString content = text(toQt(span.text));
        out += span.isCode ? "<span style=\"" + codeStyle() + "\">" + content + "</span>" : content;
    }
    return out;
}

QString text(const QString& plain) {
    return plain.toHtmlEscaped();
}

QString coloured(const QString& content, const QColor& ink) {
    return "<span style=\"color:" + ink.name() + "\">" + content + "</span>";
}

QString muted(const QString& content) {
    return coloured(content, colours().muted);
}

QString sized(const QString& content, qreal scale) {
    return QStringLiteral("<span style=\"font-size:%1pt\">").arg(theme().font(scale).pointSizeF()) + content +
           "</span>";
}

QString small(const QString& content) {
    return sized(content, 0.88);
}

QString bold(const QString& content) {
    return "<span style=\"font-weight:700\">" + content + "</span>";
}

QString paragraph(const QString& content, int spaceAbove) {
    if (content.isEmpty())
        return {};
    return QStringLiteral("<p style=\"margin:%1px 0 0 0;line-height:115%\">").arg(theme().zoomed(spaceAbove)) +
           content + "</p>";
}

QString heading(const QString& content, const QColor& ink, int spaceAbove) {
    return paragraph(sized(bold(coloured(content, ink)), 1.08), spaceAbove);
}

QString mono(std::string_view line) {
    return "<span style=\"" + codeStyle() + "\">" + text(toQt(escaped(line, Escaping::Block))) + "</span>";
}

QString block(std::string_view code) {
    const QString table =
        QStringLiteral("<table width=100% cellspacing=0 cellpadding=7 bgcolor=\"%1\" style=\"margin-top:5px\">");
    return table.arg(colours().neutral.fill.name()) + "<tr><td><div style=\"" + codeStyle() + "\">" +
           text(toQt(escaped(trimmed(code), Escaping::Block))) + "</div></td></tr></table>";
}

QString message(const QString& plain) {
    const QStringList parts = toQt(escaped(plain.toStdString(), Escaping::Block)).split('`');
    QString out;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const bool isCode = i % 2 == 1 && i + 1 < parts.size();
        out += isCode ? "<span style=\"" + codeStyle() + "\">" + text(parts[i]) + "</span>"
                      : (i % 2 == 1 ? "`" : "") + text(parts[i]);
    }
    return out.replace('\n', "<br>");
}

QString toolTip(const QString& plain) {
    return plain.isEmpty() ? QString() : "<qt><p style=\"white-space:pre-wrap\">" + text(plain) + "</p></qt>";
}

} // namespace tfloupe::html
