#pragma once

#include "ui/window/workbench.h"

#include <QWidget>

class QAction;
class QGridLayout;
class QLineEdit;

namespace tfloupe {

/// The buttons, the search box and the counts. The counts move to a second row when there is no room.
class TopBar : public QWidget {
    Q_OBJECT

public:
    explicit TopBar(Workbench& bench);

    /// A button that follows the action's state.
    void addButton(QAction& action, const QString& text, bool beforeSearch);
    QLineEdit& search() { return *search_; }

private:
    bool event(QEvent* event) override;
    QSize minimumSizeHint() const override;

    QGridLayout* grid_;
    QWidget* controls_;
    QLineEdit* search_;
    QWidget* chips_;
    bool wrapped_ = false;
};

} // namespace tfloupe
