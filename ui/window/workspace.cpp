#include "ui/window/workspace.h"

#include "ui/models/settings.h"
#include "ui/widgets/builders.h"

#include <QScrollArea>
#include <QSplitter>

namespace tfloupe {
namespace {

// Lengths at normal text size.
constexpr int narrowerThan = 800;
constexpr int usualListWidth = 330;
constexpr int lessonWidth = 390;
constexpr int leastEntryHeight = 300;
constexpr int usualInspectorHeight = 260;

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<QWidget*> widgets, int growing) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* widget : widgets)
        splitter->addWidget(widget);
    splitter->setStretchFactor(growing, 1);
    return splitter;
}

} // namespace

Workspace::Workspace(const Session& session, Navigation& navigation, const Panels& panels)
    : session_(session), navigation_(navigation), panels_(panels),
      side_(wrapLayout(makeColumn({makeViewButtons(), panels.list}))),
      left_(makeSplitter(Qt::Vertical, {side_, panels.lesson}, 1)),
      down_(named(makeSplitter(Qt::Vertical, {panels.entry, panels.inspector}, 0), "down")),
      entryArea_(named(new QScrollArea, "entryArea")),
      views_(wrapLayout(makeColumn({entryArea_, panels.verdict, panels.diagnosis, panels.edits}))),
      listWidth_(usualListWidth) {
    QBoxLayout* entry = makeColumn({down_, panels.inspectorHint});
    entry->setStretchFactor(down_, 1);
    entryArea_->setWidget(wrapLayout(entry));
    entryArea_->setWidgetResizable(true);
    entryArea_->setFrameShape(QFrame::NoFrame);
    entryArea_->setFocusPolicy(Qt::NoFocus);
    showOnly(*styled(views_, "page")->layout(), shown_);
    across_ = makeSplitter(Qt::Horizontal, {left_, views_}, 1);
    setLayout(makeColumn({across_}));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);

    if (across_->restoreState(settings::layout("across")))
        listWidth_ = 0;
    if (!down_->restoreState(settings::layout("down")))
        down_->setSizes({theme().zoomed(leastEntryHeight), theme().zoomed(usualInspectorHeight)});
    connect(across_, &QSplitter::splitterMoved, this, [this](int position) {
        if (!isTeaching_)
            listWidth_ = position * 100 / theme().zoomPercent();
    });
    connect(&navigation_, &Navigation::changed, this, [this] {
        if (navigation_.view() > View::Edits)
            return;
        shown_ = static_cast<int>(navigation_.view());
        showOnly(*views_->layout(), shown_);
        if (navigation_.view() != View::Attribute)
            setListShown(false);
    });
    connect(&theme(), &Theme::changed, this, [this] {
        arrange();
        shareRoom();
    });
}

QWidget* Workspace::makeViewButtons() {
    QBoxLayout* row = makeRow({}, {6, 5, 6, 0}, 4);
    QWidget* bar = styled(wrapLayout(row), "strip");
    for (const auto& [id, view] : {std::pair("verdictButton", View::Overview), std::pair("editsButton", View::Edits),
                                   std::pair("diagnosisButton", View::Idempotency)}) {
        QPushButton* button = styled(makeButton(id, {}, this,
                                                [this, view = view] {
                                                    navigation_.show(view);
                                                    setListShown(false);
                                                    focusInside(currentView(), Qt::OtherFocusReason);
                                                }),
                                     "choice");
        button->setCheckable(true);
        row->addWidget(button, 1);
        const auto follow = [this, button, view = view] {
            const bool suitsPurpose =
                isTeaching_ || (view == View::Idempotency) == (navigation_.purpose() == Purpose::Diagnose);
            button->setText(view == View::Edits         ? tr("Edits")
                            : view == View::Idempotency ? tr("Causes and cures")
                            : session_.isPlan()         ? tr("Verdict")
                                                        : tr("Overview"));
            button->setVisible(session_.isPlan() ? suitsPurpose : view == View::Overview && !session_.isComparison());
            button->setChecked(navigation_.view() == view);
        };
        connect(&navigation_, &Navigation::changed, button, follow);
        connect(button, &QPushButton::clicked, button, follow);
    }
    return bar;
}

int Workspace::leastWidthForBoth() {
    return theme().zoomed(narrowerThan);
}

void Workspace::setListShown(bool shown) {
    if (std::exchange(wantsList_, shown) != shown)
        arrange();
}

void Workspace::setTeaching(bool isTeaching) {
    isTeaching_ = isTeaching;
    arrange();
    shareRoom();
}

void Workspace::setInspectorShown(bool shown) {
    panels_.inspector->setVisible(shown);
    arrange();
}

QWidget& Workspace::currentView() const {
    return *views_->layout()->itemAt(shown_)->widget();
}

QList<QWidget*> Workspace::panelsShown() const {
    QList<QWidget*> panels{panels_.list,    panels_.lesson,    panels_.entry, panels_.inspector,
                           panels_.verdict, panels_.diagnosis, panels_.edits};
    panels.removeIf([](const QWidget* panel) { return !panel->isVisible(); });
    return panels;
}

void Workspace::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    // What was stored is in pixels, and shows only once the splitter has its size.
    if (listWidth_ == 0)
        listWidth_ = across_->sizes().front() * 100 / theme().zoomPercent();
    arrange();
    shareRoom();
}

void Workspace::arrange() {
    isNarrow_ = width() < leastWidthForBoth();
    side_->setVisible(showsList());
    left_->setVisible(showsList() || isTeaching_);
    views_->setVisible(!isNarrow_ || !wantsList_);
    // Better to scroll than to squeeze both the rows and the advice.
    const bool squeezes = height() < theme().zoomed(leastEntryHeight + usualInspectorHeight / 2);
    const bool isInspecting = !panels_.inspector->isHidden();
    panels_.entry->setMinimumHeight(squeezes ? theme().zoomed(leastEntryHeight - (isInspecting ? 40 : 80)) : 0);
    panels_.inspector->setMinimumHeight(squeezes ? theme().zoomed(usualInspectorHeight) : 0);
    Q_EMIT rearranged();
}

void Workspace::shareRoom() {
    const int wanted = theme().zoomed(isTeaching_ ? lessonWidth : listWidth_);
    const int column = std::min(wanted, isTeaching_ && !isNarrow_ ? width() / 3 : width() * 2 / 5);
    if (listWidth_ > 0)
        across_->setSizes({column, width() - column});
    // With large text the lesson needs the height more than the list does.
    const int list = std::clamp(height() - theme().zoomed(400), 1, theme().zoomed(220));
    left_->setSizes({list, height() - list});
}

void Workspace::saveLayout() const {
    if (!isNarrow_ && !isTeaching_ && isVisible())
        settings::saveLayout("across", across_->saveState());
    settings::saveLayout("down", down_->saveState());
}

} // namespace tfloupe
