// The widths of the diff's columns, and how a row is drawn across them.
#include "ui/entry/diff_delegate.h"
#include "ui/entry/diff_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QResizeEvent>
#include <QScopedValueRollback>

namespace tfloupe {

void DiffView::measureNames() {
    constexpr int mostMeasured = 60;
    widestName_ = 0;
    QModelIndex index = model_->index(0, 0);
    for (int i = 0; i < mostMeasured && index.isValid(); ++i, index = indexBelow(index)) {
        int indent = 0;
        for (QModelIndex above = index; above.isValid(); above = above.parent())
            indent += indentation();
        if (const Row* row = model_->rowAt(index))
            widestName_ = std::max(widestName_,
                                   indent + delegate_->widthOfName(*row, index.data().toString(), isExpanded(index)));
    }
}

void DiffView::shareWidth() {
    const QScopedValueRollback guard(syncing_, true);
    const int values = DiffModel::ColumnCount - 1 - header()->hiddenSectionCount();
    const double needed = (widestName_ + 1.0) / std::max(1, viewport()->width());
    const double share = nameShare_ > 0 ? nameShare_
                         : values == 3  ? std::clamp(needed, 0.28, 0.46)
                                        : std::clamp(needed, 0.34, 0.58);
    const int nameWidth = static_cast<int>(viewport()->width() * share);
    setColumnWidth(DiffModel::Attribute, nameWidth);
    for (const int column : {DiffModel::Recorded, DiffModel::Before, DiffModel::After})
        setColumnWidth(column, (viewport()->width() - nameWidth) / values);
}

void DiffView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    const QModelIndex first = index.siblingAtColumn(0);
    const bool isFold = !model_->rowAt(first);
    if (isFold)
        painter->fillRect(whole, colours().neutral.wash);
    const bool selected = selectionModel()->isSelected(first);
    if (selected && hasFocus())
        painter->fillRect(0, whole.top(), columnWidth(0), whole.height(), colours().selection);

    // The style would paint its own selection over the tints, so the cells are laid out here.
    QStyleOptionViewItem cell = option;
    cell.state.setFlag(QStyle::State_Selected, selected);
    const QString meaning = isFold || isExpanded(first) ? QString() : model_->judged(*model_->rowAt(first)).meaning;
    if (!meaning.isEmpty())
        DiffDelegate::paintMeaning(*painter, whole.adjusted(columnWidth(0), 0, 0, 0), *model_->rowAt(first), meaning);
    for (int column = 0; column < (isFold || !meaning.isEmpty() ? 1 : DiffModel::ColumnCount); ++column) {
        if (isColumnHidden(column))
            continue;
        cell.rect = visualRect(first.siblingAtColumn(column));
        if (isFold)
            cell.rect.setRight(whole.right());
        if (column == 0 && model_->hasChildren(first))
            paintDisclosure(*painter, QPointF(cell.rect.left() - indentation() / 2.0, whole.center().y() + 1),
                            isExpanded(first));
        delegate_->paint(painter, cell, first.siblingAtColumn(column));
    }
    if (selected)
        for (const int y : {whole.top(), whole.bottom()})
            painter->fillRect(0, y, whole.width(), 1, colours().accent);
}

void DiffView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    shareWidth();
    // The heading above grows as the analysis comes in.
    const QRect row = visualRect(currentIndex());
    if (selectionModel()->hasSelection() && row.top() < event->oldSize().height() &&
        row.bottom() > event->size().height())
        scrollTo(currentIndex());
}

} // namespace tfloupe
