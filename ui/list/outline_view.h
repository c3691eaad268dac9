#pragma once

#include "ui/models/filters.h"
#include "ui/models/outline_model.h"
#include "ui/models/reviews.h"
#include "ui/models/session.h"

#include <QTableView>

namespace tfloupe {

/// The tree of resources and sections.
class OutlineView : public QTableView {
    Q_OBJECT

public:
    OutlineView(Session& session, const Filters& filters, Reviews& reviews);

    /// Keeps the scroll position unless `afresh`.
    void showOutline(Outline::Shared outline, bool afresh);
    const Outline::Shared& outline() const { return model_->outline(); }
    /// The entry or group that keys act on.
    const OutlineNode* currentNode() const { return model_->nodeAt(currentIndex()); }
    /// The next entry in the list, inside closed groups too. A fold counts as one unless it is open.
    void goToEntry(int direction, bool wrap = false);
    void setNodeActions(const QList<QAction*>& actions) { nodeActions_ = actions; }

Q_SIGNALS:
    void entryPicked();
    /// The same, with the pointer.
    void entryClicked();
    /// Enter was pressed on an entry.
    void entered();

private:
    void followSession(bool opensGroups);
    void fitRows();
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    Session& session_;
    const Filters& filters_;
    Reviews& reviews_;
    OutlineModel* model_;
    QList<QAction*> nodeActions_;
    bool syncing_ = false;
    bool isPicked_ = false;
};

} // namespace tfloupe
