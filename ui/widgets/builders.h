#pragma once

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

// Shorthand for putting widgets together.
namespace tfloupe {

/// `role` selects a look in the style sheet.
template <class Widget>
Widget* styled(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    widget->setAttribute(Qt::WA_StyledBackground);
    return widget;
}

/// `id` is how tests find it; `label` is what a screen reader says.
template <class Widget>
Widget* named(Widget* widget, const char* id, const QString& label = {}) {
    widget->setObjectName(id);
    widget->setAccessibleName(label);
    return widget;
}

template <class OnClick>
QPushButton* makeButton(const char* id, const QString& text, QObject* context, OnClick onClick) {
    auto* button = named(new QPushButton(text), id);
    button->setAutoDefault(false);
    // A click leaves the keys where they were.
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, context, std::move(onClick));
    return button;
}

/// Shows whatever it is given as plain text.
QLabel* makePlainLabel(const QString& text = {});

/// A null widget is a stretch.
QBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, QMargins margins = {}, int spacing = 6);
QBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets, QMargins margins = {}, int spacing = 0);
QWidget* wrapLayout(QLayout* layout);

/// Hides the other widgets of the layout. Unlike those of a `QStackedLayout`, they then cost nothing to lay out.
void showOnly(QLayout& layout, int index);

/// Gives the focus to the panel's main part: its list or text, or else its first control.
void focusInside(QWidget& panel, Qt::FocusReason reason);

/// A context menu at the pointer, or at the current row if a key asked for it.
void popUpActions(const QList<QAction*>& actions, QAbstractItemView& view, const QContextMenuEvent& event);

/// Puts `text` on the clipboard and says so at the pointer or beside `near`.
void copyToClipboard(const QString& text, QWidget* near);

} // namespace tfloupe
