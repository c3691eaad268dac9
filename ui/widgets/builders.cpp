#include "ui/widgets/builders.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QToolTip>

#include <algorithm>

namespace tfloupe {
namespace {

QBoxLayout* filledLayout(QBoxLayout* layout, std::initializer_list<QWidget*> widgets, QMargins margins, int spacing) {
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

QLabel* makePlainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, QMargins margins, int spacing) {
    return filledLayout(new QHBoxLayout, widgets, margins, spacing);
}

QBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets, QMargins margins, int spacing) {
    return filledLayout(new QVBoxLayout, widgets, margins, spacing);
}

QWidget* wrapLayout(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void showOnly(QLayout& layout, int index) {
    QWidget* wanted = index < 0 ? nullptr : layout.itemAt(index)->widget();
    bool hadFocus = false;
    for (int i = 0; i < layout.count(); ++i)
        if (QWidget* other = layout.itemAt(i)->widget(); other != wanted) {
            hadFocus =
                hadFocus || other == QApplication::focusWidget() || other->isAncestorOf(QApplication::focusWidget());
            other->hide();
        }
    if (wanted)
        wanted->show();
    if (wanted && hadFocus)
        focusInside(*wanted, Qt::OtherFocusReason);
}

void focusInside(QWidget& panel, Qt::FocusReason reason) {
    QList<QWidget*> parts = QList{&panel} + panel.findChildren<QWidget*>();
    parts.removeIf([](const QWidget* part) { return !part->isVisible() || !(part->focusPolicy() & Qt::TabFocus); });
    const auto main =
        std::ranges::find_if(parts, [](QWidget* part) { return qobject_cast<QAbstractScrollArea*>(part); });
    if (!parts.isEmpty())
        (main == parts.end() ? parts.first() : *main)->setFocus(reason);
}

void popUpActions(const QList<QAction*>& actions, QAbstractItemView& view, const QContextMenuEvent& event) {
    auto* menu = named(new QMenu(&view), "contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions);
    const QPoint atRow = view.viewport()->mapToGlobal(view.visualRect(view.currentIndex()).bottomLeft());
    menu->popup(event.reason() == QContextMenuEvent::Keyboard ? atRow : event.globalPos());
}

void copyToClipboard(const QString& text, QWidget* near) {
    constexpr int noticeMilliseconds = 1200;
    QApplication::clipboard()->setText(text);
    const QPoint place = near->underMouse() ? QCursor::pos() : near->mapToGlobal(near->rect().center());
    QToolTip::showText(place, QApplication::translate("Clipboard", "Copied"), nullptr, {}, noticeMilliseconds);
}

} // namespace tfloupe
