#include "ui/window/menus/commands.h"

#include "ui/models/session.h"
#include "ui/widgets/builders.h"

#include <QMenu>

namespace tfloupe {

Commands::Commands(const Session& session, QObject* parent)
    : QObject(parent), isOpen([&session] { return bool(session.bundle()); }),
      isPlan([&session] { return session.isPlan(); }), hasEntry([&session] { return bool(session.entry()); }),
      hasResource([&session] { return session.entry() && session.entry().entry->isResource(); }),
      hasRow([&session] { return session.row() != nullptr; }) {}

Commands::Draft Commands::add(QMenu* menu, const char* id, const QString& text, const QList<QKeySequence>& keys) {
    QAction* action = menu->addAction(text);
    action->setObjectName(id);
    action->setShortcuts(keys);
    return {*this, action};
}

Commands::Draft Commands::addSubmenu(QMenu* menu, const char* id, const QString& text,
                                     std::function<void(QMenu&)> fill) {
    QMenu* submenu = named(menu->addMenu(text), id);
    connect(submenu, &QMenu::aboutToShow, this, [submenu, fill = std::move(fill)] { fill(*submenu); });
    return {*this, submenu->menuAction()};
}

void Commands::refresh() {
    for (const auto& [action, applies] : enabledWhen_)
        action->setEnabled(applies());
    for (const auto& [action, isOn] : tickedWhen_)
        action->setChecked(isOn());
}

Commands::Draft Commands::Draft::when(Condition applies) const {
    commands.enabledWhen_.emplace_back(action, std::move(applies));
    return *this;
}

Commands::Draft Commands::Draft::tickedIf(Condition isOn) const {
    action->setCheckable(true);
    commands.tickedWhen_.emplace_back(action, std::move(isOn));
    return *this;
}

QAction* Commands::Draft::runs(std::function<void()> run) const {
    connect(action, &QAction::triggered, &commands, std::move(run));
    return action;
}

} // namespace tfloupe
