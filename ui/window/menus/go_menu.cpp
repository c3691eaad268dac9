#include "ui/list/resource_pane.h"
#include "ui/window/menus/menus.h"
#include "ui/window/palette.h"
#include "ui/window/top_bar.h"
#include "ui/window/workspace.h"

#include <QLineEdit>

namespace tfloupe {
namespace {

void goToNearestChange(MainWindow& window, int direction) {
    const bool showsRows = window.view() == View::Attribute && window.entryPage().tab() == EntryPage::Tab::Attributes;
    if (!showsRows || !window.entryPage().diff().goToChange(direction))
        window.resources().view().goToEntry(direction);
}

void addJumpActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Session* session = &window.bench().session;
    const Analysis* analysis = &window.bench().analysis;
    Navigation* navigation = &window.bench().navigation;
    const auto addStep = [&](const char* id, const QString& text, const QList<QKeySequence>& keys, int steps) {
        window.topBar().attach(
            steps < 0 ? TopBar::Slot::Back : TopBar::Slot::Forward,
            *commands.add(menu, id, text, keys).when([=] { return navigation->canGo(steps); }).runs([=] {
                navigation->go(steps);
            }));
    };
    addStep("back", Commands::tr("&Back"), {Qt::ALT | Qt::Key_Left, Qt::Key_Back}, -1);
    addStep("forward", Commands::tr("&Forward"), {Qt::ALT | Qt::Key_Right, Qt::Key_Forward}, 1);
    commands.forRow << commands
                           .add(menu, "goToOrigin", Commands::tr("Where This Value &Comes From"),
                                {Qt::CTRL | Qt::Key_G})
                           .when([=] { return session->row() && !analysis->originsOf(*session->row()).empty(); })
                           .runs([=] { analysis->goToOrigin(*session->row()); });
    commands.forRow << commands
                           .add(menu, "goToEdit", Commands::tr("The Edit Behind This &Value"),
                                {Qt::CTRL | Qt::SHIFT | Qt::Key_G})
                           .when([=] { return session->row() && !analysis->editsBehind(*session->row()).empty(); })
                           .runs([=] {
                               Q_EMIT analysis->editRequested(session->entry().unit,
                                                              analysis->editsBehind(*session->row()).front());
                           });
}

void addPanelActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Workspace* workspace = &window.workspace();
    QAction* toList = commands.add(menu, "focusList", Commands::tr("Resource &List"), {Qt::CTRL | Qt::Key_L})
                          .when(commands.isOpen)
                          .tickedIf([workspace] { return workspace->isNarrow() && workspace->showsList(); })
                          .runs([&window, &commands, workspace] {
                              if (window.view() >= View::Start)
                                  window.showView(View::Attribute);
                              workspace->setListShown(!workspace->showsList());
                              window.focusNextPanel(0);
                              commands.refresh();
                          });
    window.topBar().attach(TopBar::Slot::List, *toList);
    commands.add(menu, "nextPanel", Commands::tr("Next Pane&l"), {Qt::Key_F6}).runs([&window] {
        window.focusNextPanel(1);
    });
    commands.add(menu, "previousPanel", Commands::tr("Previous Panel"), {Qt::SHIFT | Qt::Key_F6}).runs([&window] {
        window.focusNextPanel(-1);
    });
}

void addPaletteAction(QMenu* menu, MainWindow& window, Commands& commands) {
    QAction* action =
        commands.add(menu, "palette", Commands::tr("Any C&ommand, Lesson or Resource…"), {Qt::CTRL | Qt::Key_K})
            .runs([&window] {
                auto* palette = new Palette(*window.menuBar(), window.bench().session.bundle(), &window);
                QObject::connect(palette, &Palette::entryRequested, &window, [&window](EntryRef ref) {
                    // The file may have been read again meanwhile.
                    if (const Bundle::Shared& bundle = window.bench().session.bundle())
                        window.goTo(counterpartIn(*bundle, ref), {});
                });
                palette->show();
            });
    window.topBar().attach(TopBar::Slot::Palette, *action);
}

} // namespace

void addGoMenu(MainWindow& window, Commands& commands) {
    OutlineView* list = &window.resources().view();
    QLineEdit* search = &window.topBar().search();
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&Go"));
    const auto add = [&](const char* id, const QString& text, const QList<QKeySequence>& keys) {
        return commands.add(menu, id, text, keys).when(commands.isOpen);
    };
    addPaletteAction(menu, window, commands);
    menu->addSeparator();
    addJumpActions(menu, window, commands);
    menu->addSeparator();
    add("nextChange", Commands::tr("&Next Change"), {Qt::ALT | Qt::Key_Down}).runs([&window] {
        goToNearestChange(window, 1);
    });
    add("previousChange", Commands::tr("&Previous Change"), {Qt::ALT | Qt::Key_Up}).runs([&window] {
        goToNearestChange(window, -1);
    });
    add("nextResource", Commands::tr("Next &Resource"), {Qt::Key_J}).runs([list] { list->goToEntry(1); });
    add("previousResource", Commands::tr("Previous R&esource"), {Qt::Key_K}).runs([list] { list->goToEntry(-1); });
    addPanelActions(menu, window, commands);
    menu->addSeparator();
    add("find", Commands::tr("&Search"), {QKeySequence::Find, Qt::Key_Slash}).runs([&window, search] {
        if (window.view() >= View::Start)
            window.showView(View::Attribute);
        search->setFocus();
        search->selectAll();
    });
    add("findNext", Commands::tr("Next &Match"), {Qt::Key_F3}).runs([list] { list->goToEntry(1, true); });
    add("findPrevious", Commands::tr("Previous M&atch"), {Qt::SHIFT | Qt::Key_F3}).runs([list] {
        list->goToEntry(-1);
    });
    QObject::connect(search, &QLineEdit::returnPressed, &commands, [list] {
        if (!list->currentNode())
            list->goToEntry(1);
        list->setFocus();
    });
}

} // namespace tfloupe
