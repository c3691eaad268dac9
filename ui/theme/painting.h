#pragma once

#include "ui/theme/theme.h"

#include <QRect>

class QPainter;

namespace tfloupe {

/// A short label in a rounded box.
struct Pill {
    QString text;
    QColor ink;
    /// Invalid for a dashed outline.
    QColor fill;
};

/// A stretch of a string with a background.
struct Highlight {
    qsizetype start = 0;
    qsizetype length = 0;
    QColor colour;
};

/// Where `text` has one of `terms`, in any case.
QList<Highlight> searchHits(const QString& text, const QStringList& terms);

/// Lays pieces out from left to right on one line, shortening what does not fit.
class LinePainter {
public:
    LinePainter(QPainter& painter, const QRect& area) : painter_(painter), rest_(area) {}

    /// The room that `pill` takes.
    static int widthOf(const Pill& pill);

    /// `reserved` pixels are kept for what follows.
    void text(const QString& text, const QFont& font, const QColor& ink, const QList<Highlight>& highlights = {},
              Qt::TextElideMode elide = Qt::ElideRight, int reserved = 0);
    void pill(const Pill& pill);
    void gap(int pixels) { rest_.setLeft(rest_.left() + pixels); }
    int remaining() const { return rest_.width(); }

private:
    QPainter& painter_;
    QRect rest_;
};

/// The triangle that opens and closes a tree's row.
void paintDisclosure(QPainter& painter, const QPointF& centre, bool open);

} // namespace tfloupe
