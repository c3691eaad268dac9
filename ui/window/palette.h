#pragma once

#include "ui/models/session.h"

#include <QDialog>

class QLineEdit;
class QMenuBar;
class QTreeWidget;

namespace tfloupe {

/// Finds any command of the menus, or any entry of the open file, by a few letters of its name.
class Palette : public QDialog {
    Q_OBJECT

public:
    Palette(const QMenuBar& menus, Bundle::Shared bundle, QWidget* window);

Q_SIGNALS:
    void entryRequested(tfloupe::EntryRef ref);

private:
    struct Choice {
        QString title;
        /// Its menu, or for an entry its action.
        QString place;
        QString keys;
        std::function<void()> run;
    };

    void gather(const QList<QAction*>& actions, const QString& place);
    void list(const QString& typed);
    void addEntries(const QStringList& words);
    void runCurrent();
    bool eventFilter(QObject* watched, QEvent* event) override;

    Bundle::Shared bundle_;
    std::vector<Choice> commands_;
    std::vector<Choice> listed_;
    QLineEdit* field_;
    QTreeWidget* list_;
};

} // namespace tfloupe
