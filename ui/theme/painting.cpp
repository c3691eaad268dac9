#include "ui/theme/painting.h"

#include <QPainter>

namespace tfloupe {
namespace {

QFont pillFont() {
    return theme().font(0.82, QFont::DemiBold);
}

/// Maps a position in the whole text to one in `shown`, which has an ellipsis in place of a part.
qsizetype positionAfterEliding(qsizetype position, const QString& whole, const QString& shown) {
    const qsizetype cut = std::ranges::mismatch(shown, whole).in1 - shown.begin();
    return position <= cut ? position : std::max(cut + 1, position - (whole.size() - shown.size()));
}

} // namespace

QList<Highlight> searchHits(const QString& text, const QStringList& terms) {
    QList<Highlight> hits;
    for (const QString& term : terms)
        for (qsizetype at = 0; !term.isEmpty() && (at = text.indexOf(term, at, Qt::CaseInsensitive)) >= 0;
             at += term.size())
            hits.append({at, term.size(), colours().searchHit});
    return hits;
}

int LinePainter::widthOf(const Pill& pill) {
    return QFontMetrics(pillFont()).horizontalAdvance(pill.text) + theme().zoomed(18);
}

void LinePainter::text(const QString& text, const QFont& font, const QColor& ink, const QList<Highlight>& highlights,
                       Qt::TextElideMode elide, int reserved) {
    const QFontMetrics metrics(font);
    const int room = std::max(rest_.width() - reserved, rest_.width() / 3);
    const QString shown = metrics.horizontalAdvance(text) <= room ? text : metrics.elidedText(text, elide, room);
    const int height = std::min(metrics.height(), rest_.height());
    for (const Highlight& highlight : highlights) {
        const auto edge = [&](qsizetype position) {
            return rest_.left() + metrics.horizontalAdvance(shown.left(positionAfterEliding(position, text, shown)));
        };
        const int left = edge(highlight.start);
        painter_.fillRect(left, rest_.top() + (rest_.height() - height) / 2,
                          edge(highlight.start + highlight.length) - left, height, highlight.colour);
    }
    painter_.setFont(font);
    painter_.setPen(ink);
    painter_.drawText(rest_, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextForceLeftToRight, shown);
    gap(metrics.horizontalAdvance(shown));
}

void LinePainter::pill(const Pill& pill) {
    const QFontMetrics metrics(pillFont());
    const int width = std::min(widthOf(pill) - theme().zoomed(6), rest_.width());
    if (width < metrics.height())
        return;
    const int height = metrics.height() + theme().zoomed(3);
    const QRectF box(rest_.left() + 0.5, rest_.top() + ((rest_.height() - height) >> 1) + 0.5, width - 1, height - 1);
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(pill.fill.isValid() ? QPen(pill.fill) : QPen(pill.ink, 1, Qt::DashLine));
    painter_.setBrush(pill.fill.isValid() ? QBrush(pill.fill) : QBrush());
    painter_.drawRoundedRect(box, 3.5, 3.5);
    painter_.setPen(pill.ink);
    painter_.setFont(pillFont());
    painter_.drawText(box, Qt::AlignCenter, metrics.elidedText(pill.text, Qt::ElideRight, width - 4));
    painter_.restore();
    gap(widthOf(pill));
}

void paintDisclosure(QPainter& painter, const QPointF& centre, bool open) {
    const qreal size = theme().zoomed(35) / 10.0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.rotate(open ? 90 : 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().muted);
    painter.drawPolygon(QPolygonF({{-0.7 * size, -size}, {size, 0}, {-0.7 * size, size}}));
    painter.restore();
}

} // namespace tfloupe
