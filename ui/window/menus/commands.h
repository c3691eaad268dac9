#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMenu;

namespace tfloupe {

class Session;

/// Keeps the window's actions enabled and ticked as their conditions say.
class Commands : public QObject {
    Q_OBJECT

public:
    using Condition = std::function<bool()>;

    /// An action being described: `commands.add(…).when(…).runs(…)`.
    struct Draft {
        Draft when(Condition applies) const;
        Draft tickedIf(Condition isOn) const;
        QAction* runs(std::function<void()> run) const;

        Commands& commands;
        QAction* action;
    };

    Commands(const Session& session, QObject* parent);

    /// `id` is how tests find it.
    Draft add(QMenu* menu, const char* id, const QString& text, const QList<QKeySequence>& keys = {});
    /// A submenu that `fill` makes anew each time it opens.
    Draft addSubmenu(QMenu* menu, const char* id, const QString& text, std::function<void(QMenu&)> fill);
    void refresh();

    const Condition isOpen;
    const Condition isPlan;
    const Condition hasEntry;
    const Condition hasResource;
    const Condition hasRow;

    /// The context menus of an attribute, and of a line in the resource list.
    QList<QAction*> forRow;
    QList<QAction*> forNode;

private:
    std::vector<std::pair<QAction*, Condition>> enabledWhen_;
    std::vector<std::pair<QAction*, Condition>> tickedWhen_;
};

} // namespace tfloupe
