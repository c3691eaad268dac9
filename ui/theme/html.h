#pragma once

#include "core/value/prose.h"

#include <QColor>
#include <QString>

/// Rich text for Qt's labels and browsers. Users' text gets in only through `Prose`, which is escaped here.
namespace tfloupe::html {

QString of(const Prose& prose);
/// A translated string.
QString text(const QString& plain);

QString coloured(const QString& content, const QColor& ink);
QString muted(const QString& content);
/// `scale` is 1 for ordinary text.
QString sized(const QString& content, qreal scale);
QString small(const QString& content);
QString bold(const QString& content);
QString paragraph(const QString& content, int spaceAbove = 6);
QString heading(const QString& content, const QColor& ink, int spaceAbove = 6);
/// One line of code, with its spaces.
QString mono(std::string_view line);
/// Lines of code in a box.
QString block(std::string_view code);
/// Always taken as rich text, and so shown as written.
QString toolTip(const QString& plain);

/// Plain text of several lines, in which `backticks` set code apart, as in an error.
QString message(const QString& plain);

} // namespace tfloupe::html
