#include "ui/list/outline_delegate.h"

#include "core/causes/headline.h"
#include "core/report/risk_report.h"
#include "ui/theme/painting.h"
#include "ui/theme/strings.h"

#include <QPainter>

namespace tfloupe {
namespace {

int depthOf(const OutlineNode& node) {
    return node.parent && node.parent->parent ? 1 + depthOf(*node.parent) : 0;
}

void paintGlyph(QPainter& painter, const QRect& box, const Entry& entry) {
    const Swatch& swatch = colours().of(toneOf(entry));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(swatch.fill);
    painter.drawRoundedRect(box, 3.5, 3.5);
    painter.setPen(swatch.ink);
    painter.setFont(theme().codeFont(0.92, QFont::Bold));
    painter.drawText(box, Qt::AlignCenter, toQt(glyphOf(entry)));
}

} // namespace

int OutlineDelegate::heightFor(bool twoLines) {
    return QFontMetrics(theme().font()).height() + (twoLines ? QFontMetrics(theme().font(0.87)).height() : 0) +
           theme().zoomed(9);
}

QRect OutlineDelegate::tickArea(const QRect& row) {
    const int width = theme().zoomed(26);
    return {row.right() - width, row.top(), width, std::min(row.height(), heightFor(false))};
}

void OutlineDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const OutlineNode& node = *model_.nodeAt(index);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    painter->save();
    painter->fillRect(option.rect, selected ? colours().selection : hovered ? colours().chrome : colours().panel);
    if (selected && option.widget->hasFocus())
        painter->fillRect(option.rect.left(), option.rect.top(), 3, option.rect.height(), colours().accent);

    const int lineHeight = QFontMetrics(theme().font()).height();
    const int top =
        option.rect.top() + (option.rect.height() - heightFor(!node.detail.empty()) + theme().zoomed(9)) / 2;
    QRect line(option.rect.left() + theme().zoomed(8 + 11 * depthOf(node)), top, 0, lineHeight);
    const bool isHeading = node.kind != OutlineNode::Kind::Entry && node.kind != OutlineNode::Kind::Fold;
    if (!isHeading) {
        paintGlyph(*painter, QRect(line.left(), top, theme().zoomed(28), lineHeight + 1), *node.ref.entry);
        line.setLeft(line.left() + theme().zoomed(35));
    }
    if (!node.children.empty()) {
        paintDisclosure(*painter, QPointF(line.left() + theme().zoomed(4), line.center().y() + 1), model_.isOpen(node));
        line.setLeft(line.left() + theme().zoomed(12));
    }
    const Reviews::Standing standing = reviews_.standingOf(node);
    const bool showsTick = standing.reviewable > 0 && (selected || hovered || standing.reviewed > 0);
    line.setRight(showsTick ? tickArea(option.rect).left() : option.rect.right() - theme().zoomed(6));
    if (showsTick)
        paintTick(*painter, tickArea(option.rect), standing);

    const QStringList terms = filters_.searchTerms();
    const QString title = toQt(node.title);
    const QFont small = theme().font(0.87);
    const bool isClosedGroup = node.kind == OutlineNode::Kind::Group && !model_.isOpen(node);
    const QString count = isClosedGroup ? QStringLiteral("  %L1").arg(node.count) : QString();
    LinePainter first(*painter, line);
    // An open group's risks show on its own lines.
    const auto paintRisk = [&](LinePainter& where) {
        if (node.risk && !(isHeading && model_.isOpen(node)))
            where.text(QStringLiteral("▲ %1  ").arg(toQt(nameOf(*node.risk))), theme().font(0.87, QFont::Bold),
                       colours().of(toneOf(*node.risk)).ink);
    };
    if (node.detail.empty())
        paintRisk(first);
    first.text(title, theme().font(1, isHeading ? QFont::DemiBold : QFont::Normal),
               standing.isDone() ? colours().muted : colours().text, searchHits(title, terms), Qt::ElideMiddle,
               QFontMetrics(small).horizontalAdvance(count) + 1);
    first.text(count, small, colours().muted);
    LinePainter below(*painter, QRect(line.left(), line.bottom() + 1, option.rect.right() - line.left() - 6,
                                      QFontMetrics(small).height()));
    const QString detail = toQt(elided(node.detail, 300));
    const QString noted = standing.hasNote ? tr("has a note") : QString();
    if (!detail.isEmpty())
        paintRisk(below);
    below.text(detail, small, colours().muted, searchHits(detail, terms), Qt::ElideRight,
               QFontMetrics(small).horizontalAdvance(noted) * 5 / 4);
    if (!detail.isEmpty() && standing.hasNote)
        below.text(" · " + noted, small, colours().accent);
    painter->restore();
}

void OutlineDelegate::paintTick(QPainter& painter, const QRect& area, const Reviews::Standing& standing) {
    const qreal radius = theme().zoomed(13) / 2.0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(area).center());
    painter.setPen(QPen(standing.reviewed > 0 ? colours().accent : colours().muted, 1.2));
    painter.setBrush(standing.isDone() ? QBrush(colours().accent) : QBrush());
    painter.drawEllipse(QPointF(), radius, radius);
    painter.setPen(QPen(standing.isDone() ? colours().onAccent : colours().accent, 1.6, Qt::SolidLine, Qt::RoundCap));
    if (standing.isDone())
        painter.drawPolyline(
            QPolygonF({{-0.5 * radius, 0}, {-0.1 * radius, 0.4 * radius}, {0.5 * radius, -0.35 * radius}}));
    else if (standing.reviewed > 0)
        painter.drawLine(QLineF(-0.45 * radius, 0, 0.45 * radius, 0));
    painter.restore();
}

} // namespace tfloupe
