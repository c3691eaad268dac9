#pragma once

#include "ui/window/workbench.h"

#include <QWidget>

class QAction;
class QGridLayout;
class QLineEdit;
class QPushButton;

namespace tfloupe {

/// Back and forward, the three purposes, the search box and the counts. With less room the counts take a second row,
/// and then the words get shorter.
class TopBar : public QWidget {
    Q_OBJECT

public:
    enum class Slot : std::uint8_t { Back, Forward, Review, Diagnose, Learn, List, Open, Palette };

    explicit TopBar(Workbench& bench);

    /// The slot's button runs the action and follows its state.
    void attach(Slot slot, QAction& action);
    QLineEdit& search() { return *search_; }
    /// `isNarrow`: the list is shown only on request. `showsList` is false on a page that has none.
    void fit(bool isNarrow, bool hasList, bool showsList);

private:
    bool event(QEvent* event) override;
    QSize minimumSizeHint() const override;
    QPushButton* button(Slot slot) const { return buttons_.at(static_cast<int>(slot)); }

    QGridLayout* grid_;
    QList<QPushButton*> buttons_;
    QWidget* controls_;
    QLineEdit* search_;
    QWidget* chips_;
    bool wrapped_ = false;
};

} // namespace tfloupe
