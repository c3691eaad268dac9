#include "ui/entry/diff_view.h"

#include "ui/entry/diff_delegate.h"
#include "ui/entry/text_diff_dialog.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tfloupe {
namespace {

/// More rows than this are not opened unasked: the view lays out every open row at once.
constexpr int mostRowsOpened = 1500;
constexpr std::size_t longValueBytes = 40;

bool isLongValue(const Row& row) {
    const auto isLong = [](const Side& side) { return side.text.size() > longValueBytes || !side.encoding.empty(); };
    return isLong(row.before) || isLong(row.after);
}

std::string idOfNode(const DiffModel& model, const QModelIndex& index) {
    const Row* row = model.rowAt(index);
    return row ? row->id() : "fold:" + model.rowAt(model.index(0, 0, index))->id();
}

} // namespace

DiffView::DiffView(Session& session, const Analysis& analysis, Filters& filters)
    : session_(session), analysis_(analysis), filters_(filters), model_(new DiffModel(this)),
      delegate_(new DiffDelegate(*model_, this)) {
    named(this, "attributes", tr("Attributes"));
    setModel(model_);
    setItemDelegate(delegate_);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setMouseTracking(true);
    setSelectionMode(ExtendedSelection);
    setExpandsOnDoubleClick(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setTextElideMode(Qt::ElideRight);
    header()->setSectionsMovable(false);

    connect(&session_, &Session::entryChanged, this, &DiffView::showEntry);
    connect(&session_, &Session::rowsChanged, this, &DiffView::followSession);
    const auto refresh = [this] {
        showEntry(true);
        followSession();
    };
    connect(&filters_, &Filters::rowsAffected, this, refresh);
    connect(&analysis_, &Analysis::traced, this, [this, refresh] {
        if (!filters_.options().noise.empty())
            refresh();
    });
    connect(&analysis_, &Analysis::digested, this, [this, refresh] {
        if (!analysis_.assessment().risks.empty() || !analysis_.assessment().meanings.empty())
            refresh();
    });
    connect(&theme(), &Theme::changed, this, refresh);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &DiffView::steerSession);
    connect(this, &QTreeView::doubleClicked, this, &DiffView::activate);
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        const Row* row = model_->rowAt(index);
        if (!row)
            return activate(index);
        Q_EMIT rowPicked();
    });
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(this, signal, this, [this](const QModelIndex& index) {
            if (!syncing_)
                openedByUser_[idOfNode(*model_, index)] = isExpanded(index);
        });
    connect(header(), &QHeaderView::sectionResized, this, [this](int section, int, int size) {
        if (!syncing_ && section == DiffModel::Attribute && QApplication::mouseButtons() != Qt::NoButton) {
            nameShare_ = static_cast<double>(size) / std::max(1, viewport()->width());
            shareWidth();
        }
    });
}

void DiffView::showEntry(bool sameEntry) {
    const QScopedValueRollback guard(syncing_, true);
    if (!sameEntry)
        openedByUser_.clear();
    if (model_->tree())
        scrollPosition_ = verticalScrollBar()->value();

    const QStringList titles = session_.columnTitles();
    DiffModel::Content content{session_.tree(), session_.drift(), titles[0], titles[1]};
    content.assessment = analysis_.assessment();
    const OutlineOptions& options = filters_.options();
    if (options.query.seeksSomething())
        content.isSought = [query = options.query](const Row& row) { return query.matches(row); };
    if (!options.noise.empty() && session_.entry() && !analysis_.mayLeadToDestroy(session_.entry()))
        content.isNoise = [noise = options.noise, entry = *session_.entry().entry](const Row& row) {
            return noise.hides(entry, row);
        };
    delegate_->setSearchTerms(filters_.searchTerms());
    model_->setContent(std::move(content));
    setIndentation(theme().zoomed(16));
    setColumnHidden(DiffModel::Recorded, !model_->hasRecordedValues());
    setColumnHidden(DiffModel::Before, session_.tree() && session_.tree()->isSnapshot());
    int budget = mostRowsOpened;
    openAtFirst({}, budget);
    measureNames();
    shareWidth();
    keepsScroll_ = sameEntry;
    if (sameEntry && session_.tree()) {
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrollPosition_);
    }
}

void DiffView::openAtFirst(const QModelIndex& parent, int& budget) {
    for (int i = 0; i < model_->rowCount(parent); ++i) {
        const QModelIndex index = model_->index(i, 0, parent);
        if (!model_->hasChildren(index))
            continue;
        const auto chosen = openedByUser_.empty() ? openedByUser_.end() : openedByUser_.find(idOfNode(*model_, index));
        const bool opens = chosen != openedByUser_.end()
                               ? chosen->second
                               : model_->opensAtFirst(index) && (model_->rowAt(index)->holdsCause ||
                                                                 model_->judged(*model_->rowAt(index)).riskInside ||
                                                                 model_->rowCount(index) <= budget);
        if (opens) {
            budget -= model_->rowCount(index);
            expand(index);
            openAtFirst(index, budget);
        }
    }
}

void DiffView::followSession() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    const int scrolled = verticalScrollBar()->value();
    clearSelection();
    for (const Row* row : session_.rows()) {
        if (const QModelIndex index = model_->indexOf(*row); index.isValid()) {
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
            scrollTo(index);
        }
    }
    if (std::exchange(keepsScroll_, false))
        verticalScrollBar()->setValue(scrolled);
}

void DiffView::steerSession() {
    viewport()->update();
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    std::vector<const Row*> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int i = range.top(); i <= range.bottom(); ++i)
            if (const Row* row = model_->rowAt(model_->index(i, 0, range.parent())))
                rows.push_back(row);
    session_.selectRows(std::move(rows));
    Q_EMIT rowPicked();
}

bool DiffView::goToChange(int direction) {
    const auto step = [&](const QModelIndex& index) { return direction > 0 ? indexBelow(index) : indexAbove(index); };
    QModelIndex index = currentIndex().siblingAtColumn(0);
    for (index = index.isValid() ? step(index)
                 : direction > 0 ? model_->index(0, 0)
                                 : index;
         index.isValid(); index = step(index)) {
        const Row* row = model_->rowAt(index);
        // What comes or goes as a whole is one change.
        const bool isInsideOne = row && row->parent->parent && row->parent->difference != Difference::Changed &&
                                 model_->indexOf(*row->parent).isValid();
        if (row && row->prominent && row->differs() && !isInsideOne &&
            (!isExpanded(index) || row->difference != Difference::Changed)) {
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
            return true;
        }
    }
    return false;
}

void DiffView::openTextDiff() {
    const Row* row = session_.row();
    if (row && row->kind == Row::Kind::Line)
        row = row->parent;
    if (row)
        (new TextDiffDialog(session_.tree(), *row, session_.columnTitles(), this))->open();
}

void DiffView::activate(const QModelIndex& index) {
    const Row* row = model_->rowAt(index);
    const bool onValue = index.column() != DiffModel::Attribute || !model_->hasChildren(index.siblingAtColumn(0));
    if (row && onValue && row->has(Mark::Sensitive) && (!row->revealed || !isLongValue(*row)))
        session_.toggleReveal(*row);
    else if (row && onValue && (isLongValue(*row) || row->kind == Row::Kind::Line))
        openTextDiff();
    else
        setExpanded(index.siblingAtColumn(0), !isExpanded(index.siblingAtColumn(0)));
}

void DiffView::setOrigins(std::function<QString(const Row&)> originOf) {
    delegate_->originOf = std::move(originOf);
    viewport()->update();
}

const Row* DiffView::originLinkAt(const QPoint& point) const {
    const QModelIndex index = indexAt(point).siblingAtColumn(DiffModel::After);
    const Row* row = model_->rowAt(index);
    return row && model_->judged(*row).meaning.isEmpty() &&
                   delegate_->originLink(visualRect(index), *row).contains(point)
               ? row
               : nullptr;
}

void DiffView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(originLinkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QTreeView::mouseMoveEvent(event);
}

void DiffView::mouseReleaseEvent(QMouseEvent* event) {
    QTreeView::mouseReleaseEvent(event);
    if (const Row* row = originLinkAt(event->pos()); row && event->button() == Qt::LeftButton)
        Q_EMIT originClicked(*row);
}

void DiffView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        activate(currentIndex().siblingAtColumn(0));
    else if (event->text() == "/" || event->matches(QKeySequence::Copy))
        event->ignore();
    else
        QTreeView::keyPressEvent(event);
}

void DiffView::focusInEvent(QFocusEvent* event) {
    QTreeView::focusInEvent(event);
    // Or the first Down would pass over the first row.
    const bool byKey = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    if (const Row* first = model_->rowAt(model_->index(0, 0)); first && byKey && !selectionModel()->hasSelection())
        session_.selectRows({first});
}

void DiffView::contextMenuEvent(QContextMenuEvent* event) {
    popUpActions(rowActions_, *this, *event);
}

} // namespace tfloupe
