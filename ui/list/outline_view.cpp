#include "ui/list/outline_view.h"

#include "ui/list/outline_delegate.h"
#include "ui/theme/theme.h"
#include "ui/widgets/builders.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tfloupe {
namespace {

/// Beyond this, all rows have one height: sizing each would hold up a keystroke.
constexpr int mostFittedRows = 1500;

bool showsAnEntry(const OutlineNode& node) {
    return node.kind == OutlineNode::Kind::Entry || node.kind == OutlineNode::Kind::Fold;
}

/// The next node in display order, or the previous, as if every group were open.
const OutlineNode* neighbourOf(const OutlineNode& node, int direction, const OutlineModel& model) {
    const auto enters = [&](const OutlineNode& at) {
        return !at.children.empty() && (!showsAnEntry(at) || model.isOpen(at));
    };
    const OutlineNode* at = &node;
    if (direction > 0) {
        if (!at->parent || enters(*at))
            return at->children.empty() ? nullptr : &at->children.front();
        while (at->parent && at->row + 1 == at->parent->children.size())
            at = at->parent;
        return at->parent ? &at->parent->children[at->row + 1] : nullptr;
    }
    if (!at->parent || at->row == 0)
        return at->parent;
    for (at = &at->parent->children[at->row - 1]; enters(*at);)
        at = &at->children.back();
    return at;
}

} // namespace

OutlineView::OutlineView(Session& session, const Filters& filters, Reviews& reviews)
    : session_(session), filters_(filters), reviews_(reviews), model_(new OutlineModel(this)) {
    styled(named(this, "resources", tr("Resources")), "panel");
    model_->reviewStateOf = [&reviews](const OutlineNode& node) {
        const Reviews::Standing standing = reviews.standingOf(node);
        QStringList words;
        if (standing.isDone())
            words << tr("reviewed");
        if (standing.hasNote)
            words << tr("has a note");
        return words;
    };
    setModel(model_);
    setItemDelegate(new OutlineDelegate(*model_, filters, reviews, this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setMouseTracking(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);

    // The entry that a file opens on leaves the groups closed, whether it is ready before the list or after.
    connect(&session_, &Session::bundleChanged, this, [this] { isPicked_ = false; });
    connect(&session_, &Session::entryPicked, this, [this] { isPicked_ = true; });
    connect(&session_, &Session::entryChanged, this, [this] { followSession(isPicked_); });
    connect(&reviews_, &Reviews::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&theme(), &Theme::changed, this, &OutlineView::fitRows);
    connect(model_, &QAbstractItemModel::rowsInserted, this, &OutlineView::fitRows);
}

void OutlineView::showOutline(Outline::Shared outline, bool afresh) {
    const int scrolled = afresh ? 0 : verticalScrollBar()->value();
    const bool keepsEntry = currentNode() && showsAnEntry(*currentNode()) && outline &&
                            (!afresh || outline->bundle() == this->outline()->bundle());
    const std::string heading =
        !afresh && currentNode() && !currentNode()->children.empty() ? currentNode()->key() : "";
    {
        const QScopedValueRollback guard(syncing_, true);
        if (afresh)
            model_->forgetChoices();
        model_->setOutline(std::move(outline), filters_.options().query.seeksSomething());
        fitRows();
        updateGeometries();
    }
    followSession(keepsEntry);
    // A group that was just ticked stays current.
    for (int row = 0; !heading.empty() && row < model_->rowCount(); ++row) {
        if (const OutlineNode* node = model_->nodeAt(model_->index(row));
            !node->children.empty() && node->key() == heading) {
            const QScopedValueRollback guard(syncing_, true);
            setCurrentIndex(model_->index(row));
            break;
        }
    }
    if (!afresh)
        verticalScrollBar()->setValue(scrolled);
}

void OutlineView::fitRows() {
    verticalHeader()->setDefaultSectionSize(OutlineDelegate::heightFor(true));
    if (model_->rowCount() <= mostFittedRows)
        for (int row = 0; row < model_->rowCount(); ++row)
            setRowHeight(row, OutlineDelegate::heightFor(!model_->nodeAt(model_->index(row))->detail.empty()));
}

void OutlineView::followSession(bool opensGroups) {
    const bool sameBundle = outline() && outline()->bundle() == session_.bundle();
    if (syncing_ || !sameBundle ||
        (currentNode() && showsAnEntry(*currentNode()) && currentNode()->ref == session_.entry()))
        return;
    const QScopedValueRollback guard(syncing_, true);
    const OutlineNode* node = session_.entry() ? outline()->find(session_.entry()) : nullptr;
    // A closed fold stands for its first entry.
    if (node && node->parent->kind == OutlineNode::Kind::Fold && !model_->isOpen(*node->parent) &&
        node->parent->ref == node->ref)
        node = node->parent;
    const bool mayOpen = opensGroups || (node && node->parent->kind >= OutlineNode::Kind::Section);
    setCurrentIndex(!node ? QModelIndex() : mayOpen ? model_->bringIntoSight(*node) : model_->indexOf(*node));
    scrollTo(currentIndex());
}

void OutlineView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    const OutlineNode* node = model_->nodeAt(current);
    if (syncing_ || !node || !showsAnEntry(*node) || outline()->bundle() != session_.bundle())
        return;
    session_.select(node->ref);
    Q_EMIT entryPicked();
}

void OutlineView::goToEntry(int direction, bool wrap) {
    if (!outline())
        return;
    const OutlineNode* node = currentNode() ? currentNode() : &outline()->root();
    do {
        node = neighbourOf(*node, direction, *model_);
        if (!node && std::exchange(wrap, false))
            node = &outline()->root();
    } while (node && (!node->parent || !showsAnEntry(*node) || model_->isOpen(*node)));
    if (node)
        setCurrentIndex(model_->bringIntoSight(*node));
}

void OutlineView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const OutlineNode* node = model_->nodeAt(index);
    if (!node)
        return;
    const bool wasCurrent = index == currentIndex();
    const bool onTick = OutlineDelegate::tickArea(visualRect(index)).contains(event->pos());
    setCurrentIndex(index);
    if (event->button() != Qt::LeftButton)
        return;
    if (onTick && reviews_.standingOf(*node).reviewable > 0)
        reviews_.toggle(node->entries());
    else if (node->kind != OutlineNode::Kind::Fold || wasCurrent || event->pos().x() < theme().zoomed(80))
        model_->setOpen(*node, !model_->isOpen(*node));
    if (!showsAnEntry(*node))
        return;
    Q_EMIT entryPicked();
    if (!onTick)
        Q_EMIT entryClicked();
}

void OutlineView::keyPressEvent(QKeyEvent* event) {
    const OutlineNode* node = currentNode();
    const int key = event->key();
    if (node && key == Qt::Key_Left && !model_->isOpen(*node) && node->parent->parent)
        setCurrentIndex(model_->indexOf(*node->parent));
    else if (node && (key == Qt::Key_Left || key == Qt::Key_Right))
        model_->setOpen(*node, key == Qt::Key_Right);
    else if (node && (key == Qt::Key_Return || key == Qt::Key_Enter) && !node->children.empty())
        model_->setOpen(*node, !model_->isOpen(*node));
    else if (node && (key == Qt::Key_Return || key == Qt::Key_Enter))
        Q_EMIT entered();
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        setCurrentIndex(model_->index(key == Qt::Key_Home ? 0 : model_->rowCount() - 1));
    else if (event->matches(QKeySequence::Copy))
        event->ignore();
    else
        QTableView::keyPressEvent(event);
}

void OutlineView::contextMenuEvent(QContextMenuEvent* event) {
    popUpActions(nodeActions_, *this, *event);
}

} // namespace tfloupe
