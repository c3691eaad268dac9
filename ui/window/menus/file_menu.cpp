#include "ui/models/samples.h"
#include "ui/models/settings.h"
#include "ui/theme/strings.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/menus/menus.h"
#include "ui/window/project_bar.h"
#include "ui/window/project_tools.h"
#include "ui/window/top_bar.h"

namespace tfloupe {
namespace {

void fillRecentMenu(QMenu& menu, Opener& opener) {
    menu.clear();
    for (const QString& path : settings::recentFiles())
        menu.addAction(toQt(printable(path.toStdString())).replace('&', "&&"), &opener,
                       [&opener, path] { opener.openFiles({path}); });
    const bool isEmpty = menu.isEmpty();
    menu.addSeparator();
    menu.addAction(Commands::tr("&Clear the List"), &settings::clearRecentFiles)->setEnabled(!isEmpty);
}

void addOpeningActions(QMenu* menu, MainWindow& window, Commands& commands) {
    FileDialogs* files = &window.files();
    Opener* opener = &window.bench().opener;
    QAction* open =
        commands.add(menu, "open", Commands::tr("&Open…"), {QKeySequence::Open}).runs([files] { files->open(); });
    commands.add(menu, "openFolder", Commands::tr("Open &Folder…")).runs([files] { files->openFolder(); });
    commands.add(menu, "openProject", Commands::tr("Open Pro&ject…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}).runs([files] {
        files->openProject();
    });
    commands.add(menu, "planProject", Commands::tr("Pla&n…"), {Qt::CTRL | Qt::Key_F5})
        .when([&window] { return window.bench().project.project() != nullptr; })
        .runs([&window] { window.projectBar().offerPlan(); });
    commands.addSubmenu(menu, "recent", Commands::tr("Open &Recent"),
                        [opener](QMenu& recent) { fillRecentMenu(recent, *opener); });
    QMenu* sampleMenu = menu->addMenu(Commands::tr("Open S&ample"));
    for (const Sample& sample : samples())
        sampleMenu->addAction(sample.title, opener, [&window, opener, sample] {
            window.bench().navigation.intend(sample.purpose);
            opener->open(sample.opened());
        });
    commands.add(menu, "paste", Commands::tr("Open from Clip&board"), {QKeySequence::Paste}).runs([files] {
        files->paste();
    });
    commands.add(menu, "reload", Commands::tr("Re&load"), {Qt::Key_F5}).when(commands.isOpen).runs([opener, &window] {
        if (window.bench().project.shownRound())
            return window.projectBar().offerPlan();
        opener->reload();
    });
    commands.add(menu, "compare", Commands::tr("Co&mpare with…"), {Qt::CTRL | Qt::Key_D})
        .when(commands.isOpen)
        .runs([files] { files->compare(); });
    window.topBar().attach(TopBar::Slot::Open, *open);
}

void addLoadingActions(QMenu* menu, MainWindow& window, Commands& commands) {
    FileDialogs* files = &window.files();
    const Session* session = &window.bench().session;
    commands.add(menu, "loadSchema", Commands::tr("Load &Schema…")).when(commands.isOpen).runs([files] {
        files->chooseSchema();
    });
    commands.add(menu, "schemaFromTerraform", Commands::tr("Load Schema from &Terraform…"))
        .when([session] { return session->bundle() && !session->opened().isBundled; })
        .runs([&window] { window.tools().offerSchemaLoad(); });
    commands.add(menu, "chooseSource", Commands::tr("Choose So&urce Folder…")).when(commands.isOpen).runs([files] {
        files->chooseSource();
    });
    commands.add(menu, "loadRules", Commands::tr("Load Team Rules…")).when(commands.isPlan).runs([files] {
        files->chooseRules();
    });
    commands.add(menu, "loadLog", Commands::tr("Load Appl&y Log…")).when(commands.isPlan).runs([files] {
        files->chooseApplyLog();
    });
    commands.add(menu, "loadPrevious", Commands::tr("Load &Previous Plan…")).when(commands.isPlan).runs([files] {
        files->choosePreviousPlan();
    });
}

} // namespace

void addFileMenu(MainWindow& window, Commands& commands) {
    FileDialogs* files = &window.files();
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&File"));
    addOpeningActions(menu, window, commands);
    menu->addSeparator();
    addLoadingActions(menu, window, commands);
    menu->addSeparator();
    commands.add(menu, "copyReport", Commands::tr("Copy as a Pull-Request Comme&nt"))
        .when(commands.isOpen)
        .runs([files] { files->copyReport(); });
    commands.add(menu, "exportMarkdown", Commands::tr("&Export as Markdown…")).when(commands.isOpen).runs([files] {
        files->exportReport(ReportFormat::Markdown);
    });
    commands.add(menu, "exportHtml", Commands::tr("Export as &HTML…")).when(commands.isOpen).runs([files] {
        files->exportReport(ReportFormat::Html);
    });
    menu->addSeparator();
    commands.add(menu, "close", Commands::tr("&Close"), {Qt::CTRL | Qt::Key_W}).when(commands.isOpen).runs([&window] {
        window.bench().opener.close();
    });
    commands.add(menu, "quit", Commands::tr("&Quit"), {Qt::CTRL | Qt::Key_Q}).runs([&window] { window.close(); });
}

} // namespace tfloupe
