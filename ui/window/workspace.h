#pragma once

#include "ui/models/navigation.h"

#include <QWidget>

class QAction;
class QScrollArea;
class QSplitter;

namespace tfloupe {

/// Arranges the list, a lesson and the view of an open file. Where there is no room for the list beside the view, as
/// with large text, it shows one at a time.
class Workspace : public QWidget {
    Q_OBJECT

public:
    struct Panels {
        QWidget* list;
        QWidget* lesson;
        QWidget* entry;
        QWidget* inspector;
        QWidget* inspectorHint;
        QWidget* verdict;
        QWidget* diagnosis;
        QWidget* edits;
    };

    Workspace(const Session& session, Navigation& navigation, const Panels& panels);

    static int leastWidthForBoth();
    bool isNarrow() const { return isNarrow_; }
    bool showsList() const { return !isNarrow_ || wantsList_; }
    /// Matters only while it is narrow.
    void setListShown(bool shown);
    void setTeaching(bool isTeaching);
    void setInspectorShown(bool shown);
    QWidget& currentView() const;
    /// Those in sight, in reading order.
    QList<QWidget*> panelsShown() const;
    void saveLayout() const;

Q_SIGNALS:
    void rearranged();

private:
    void resizeEvent(QResizeEvent* event) override;
    QSize minimumSizeHint() const override { return {}; }
    QWidget* makeViewButtons();
    void arrange();
    void shareRoom();

    const Session& session_;
    Navigation& navigation_;
    Panels panels_;
    QWidget* side_;
    QSplitter* left_;
    QSplitter* down_;
    QSplitter* across_;
    QScrollArea* entryArea_;
    /// In the order of `View`.
    QWidget* views_;
    int shown_ = 0;
    /// At normal text size, as the user left it.
    int listWidth_;
    bool isNarrow_ = false;
    bool wantsList_ = false;
    bool isTeaching_ = false;
};

} // namespace tfloupe
