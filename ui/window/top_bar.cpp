#include "ui/window/top_bar.h"

#include "ui/theme/theme.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/count_chips.h"

#include <QAction>
#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>

namespace tfloupe {

TopBar::TopBar(Workbench& bench)
    : grid_(new QGridLayout(this)), search_(named(new QLineEdit, "search", tr("Search"))),
      chips_(new CountChips(bench.session, bench.filters)) {
    styled(this, "bar");
    for (const char* role : {"flat", "flat", "purpose", "purpose", "purpose", "", "", "flat"}) {
        buttons_ << styled(new QPushButton, role);
        buttons_.last()->setFocusPolicy(Qt::TabFocus);
    }
    button(Slot::Back)->setText(tr("←"));
    button(Slot::Forward)->setText(tr("→"));
    button(Slot::Learn)->setText(tr("Learn"));
    button(Slot::List)->setText(tr("List"));
    button(Slot::Open)->setText(tr("Open…"));
    search_->setClearButtonEnabled(true);
    QBoxLayout* row = makeRow({wrapLayout(makeRow({button(Slot::Back), button(Slot::Forward), button(Slot::Review),
                                                   button(Slot::Diagnose), button(Slot::Learn)},
                                                  {0, 0, 8, 0}, 2)),
                               button(Slot::List), button(Slot::Open), search_, button(Slot::Palette), nullptr});
    row->setStretchFactor(search_, 100);
    controls_ = wrapLayout(row);
    grid_->setContentsMargins(8, 3, 12, 6);
    grid_->setSizeConstraint(QLayout::SetNoConstraint);
    grid_->addWidget(controls_, 0, 0);
    grid_->addWidget(chips_, 0, 1);
    grid_->setColumnStretch(0, 1);

    connect(search_, &QLineEdit::textChanged, &bench.filters, &Filters::setSearch);
    connect(&bench.filters, &Filters::changed, this, [this, &bench] {
        if (search_->text() != bench.filters.searchText())
            search_->setText(bench.filters.searchText());
    });
}

void TopBar::attach(Slot slot, QAction& action) {
    QPushButton* control = button(slot);
    control->setObjectName(action.objectName() + "Button");
    control->setAccessibleName(action.iconText());
    control->setToolTip(tr("%1 (%2)").arg(action.iconText(), action.shortcut().toString(QKeySequence::NativeText)));
    const auto follow = [control, &action] {
        control->setEnabled(action.isEnabled());
        control->setCheckable(action.isCheckable());
        control->setChecked(action.isChecked());
    };
    connect(control, &QPushButton::clicked, &action, &QAction::trigger);
    connect(control, &QPushButton::clicked, this, follow);
    connect(&action, &QAction::changed, control, follow);
    follow();
}

void TopBar::fit(bool isNarrow, bool hasList, bool showsList) {
    button(Slot::Review)->setText(isNarrow ? tr("Review") : tr("Review a plan"));
    button(Slot::Diagnose)->setText(isNarrow ? tr("Diagnose") : tr("End a perpetual diff"));
    button(Slot::Palette)->setText(isNarrow ? tr("Ctrl+K") : hasList ? tr("Commands") : tr("Commands (Ctrl+K)"));
    button(Slot::List)->setVisible(isNarrow && hasList);
    button(Slot::Open)->setVisible(!isNarrow || !hasList);
    search_->setPlaceholderText(isNarrow ? tr("Search") : tr("Search (Ctrl+F)"));
    search_->setMaximumWidth(theme().zoomed(460));
    search_->setVisible(hasList);
    chips_->setVisible(hasList && showsList);
}

QSize TopBar::minimumSizeHint() const {
    return {0, grid_->minimumSize().height()};
}

bool TopBar::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        const int needed = controls_->minimumSizeHint().width() + chips_->sizeHint().width() + theme().zoomed(130);
        if (const bool wraps = needed > width(); wraps != std::exchange(wrapped_, wraps)) {
            grid_->removeWidget(chips_);
            grid_->addWidget(chips_, wraps ? 1 : 0, wraps ? 0 : 1, Qt::AlignLeft);
        }
    }
    return QWidget::event(event);
}

} // namespace tfloupe
