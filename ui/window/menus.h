#pragma once

#include "core/diff/bundle.h"

#include <QKeySequence>
#include <QObject>

class QAction;
class QMenu;

namespace tfloupe {

class MainWindow;
class Workbench;

/// Every command of the window, with its keys and when it applies.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

private:
    using Condition = std::function<bool()>;

    /// `id` is how tests find it.
    QAction* add(QMenu* menu, const char* id, const QString& text, const QList<QKeySequence>& keys,
                 std::function<void()> run, Condition applies = {});
    void makeCheckable(QAction* action, Condition isOn);
    void refresh();

    void addFileMenu();
    void addEditMenu();
    void addReviewActions(QMenu* menu);
    void addViewMenu();
    void addAppearanceActions(QMenu* menu);
    void addGoMenu();
    void addHelpMenu();

    void goToChange(int direction);
    /// The entries that a review key acts on: those of the list's current node, or the one shown.
    std::vector<EntryRef> entriesInHand() const;

    MainWindow& window_;
    Workbench& bench_;
    std::vector<std::pair<QAction*, Condition>> enabledWhen_;
    std::vector<std::pair<QAction*, Condition>> checkedWhen_;
    QList<QAction*> rowActions_;
    QList<QAction*> nodeActions_;
    const Condition isOpen_;
    const Condition isPlan_;
    const Condition hasEntry_;
    const Condition hasRow_;
};

} // namespace tfloupe
