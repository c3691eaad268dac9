#include "ui/window/menus/menus.h"

#include "ui/advice/inspector.h"
#include "ui/list/resource_pane.h"
#include "ui/pages/lesson_panel.h"
#include "ui/theme/strings.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/help.h"
#include "ui/window/project_tools.h"
#include "ui/window/workspace.h"

namespace tfloupe {
namespace {

void addLearnMenu(MainWindow& window, Commands& commands) {
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&Learn"));
    commands.add(menu, "allLessons", Commands::tr("&All Lessons")).runs([&window] { window.pursue(Purpose::Learn); });
    QAction* below = menu->addSeparator();
    commands.add(menu, "openLesson", Commands::tr("Open a Lesson &Folder…")).runs([&window] {
        window.files().ask(Commands::tr("Open a lesson"), QFileDialog::Directory, {},
                           [&window](const QStringList& paths) { window.lessons().open(paths[0]); });
    });
    const auto addTopics = [&window, menu, below] {
        QMenu* topic = nullptr;
        for (const LessonSummary& lesson : builtInLessons()) {
            if (!topic || topic->title() != toQt(lesson.topic))
                menu->insertMenu(below, topic = new QMenu(toQt(lesson.topic), menu));
            topic->addAction(toQt(lesson.title), &window,
                             [&window, id = toQt(lesson.id)] { window.lessons().open(id); });
        }
    };
    QObject::connect(menu, &QMenu::aboutToShow, menu, addTopics, Qt::SingleShotConnection);
}

void addHelpMenu(MainWindow& window, Commands& commands) {
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&Help"));
    commands.add(menu, "keys", Commands::tr("&Keys and Search"), {Qt::Key_F1}).runs([&window] { showKeys(window); });
    commands.add(menu, "about", Commands::tr("&About tfloupe")).runs([&window] { showAbout(window); });
}

} // namespace

void addMenus(MainWindow& window) {
    Workbench& bench = window.bench();
    auto* commands = new Commands(bench.session, &window);
    addFileMenu(window, *commands);
    addEditMenu(window, *commands);
    addViewMenu(window, *commands);
    addGoMenu(window, *commands);
    addLearnMenu(window, *commands);
    addHelpMenu(window, *commands);
    window.entryPage().diff().setRowActions(commands->forRow);
    window.resources().view().setNodeActions(commands->forNode);

    const auto refreshOn = [commands](auto* sender, auto signal) {
        QObject::connect(sender, signal, commands, &Commands::refresh);
    };
    refreshOn(&bench.session, &Session::bundleChanged);
    refreshOn(&bench.session, &Session::rowsChanged);
    refreshOn(&bench.analysis, &Analysis::traced);
    refreshOn(&bench.project, &ProjectModel::changed);
    refreshOn(&bench.reviews, &Reviews::changed);
    refreshOn(&bench.filters, &Filters::changed);
    refreshOn(&bench.navigation, &Navigation::changed);
    refreshOn(&window.workspace(), &Workspace::rearranged);
    refreshOn(&window.inspector(), &Inspector::offerChanged);
    refreshOn(&window.tools(), &ProjectTools::undoChanged);
    refreshOn(&theme(), &Theme::changed);
    commands->refresh();
}

} // namespace tfloupe
