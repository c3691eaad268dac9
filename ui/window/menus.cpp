#include "ui/window/menus.h"

#include "core/diff/row_text.h"
#include "ui/models/samples.h"
#include "ui/models/settings.h"
#include "ui/theme/strings.h"
#include "ui/views/inspector.h"
#include "ui/views/lesson_panel.h"
#include "ui/views/resource_pane.h"
#include "ui/views/widgets.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/help.h"
#include "ui/window/main_window.h"
#include "ui/window/project_tools.h"
#include "ui/window/top_bar.h"

#include <QLineEdit>
#include <QMenuBar>

namespace tfloupe {

Menus::Menus(MainWindow& window)
    : QObject(&window), window_(window), bench_(window.bench()),
      isOpen_([this] { return bool(bench_.session.bundle()); }),
      isPlan_([this] { return isOpen_() && !bench_.session.isState() && !bench_.session.isComparison(); }),
      hasEntry_([this] { return bool(bench_.session.entry()); }),
      hasRow_([this] { return bench_.session.row() != nullptr; }) {
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    QMenu* learn = window_.menuBar()->addMenu(tr("&Learn"));
    connect(learn, &QMenu::aboutToShow, this, [this, learn] {
        window_.lessons().fillMenu(*learn);
        learn->addAction(tr("Open a Lesson &Folder…"), this, [this] {
            window_.files().ask(tr("Open a lesson"), QFileDialog::Directory, {},
                                [this](const QStringList& paths) { window_.lessons().open(paths[0]); });
        });
    });
    addHelpMenu();
    window_.entryPage().diff().setRowActions(rowActions_);
    window_.resources().view().setNodeActions(nodeActions_);

    connect(&bench_.session, &Session::bundleChanged, this, &Menus::refresh);
    connect(&bench_.session, &Session::rowsChanged, this, &Menus::refresh);
    connect(&bench_.analysis, &Analysis::traced, this, &Menus::refresh);
    connect(&bench_.reviews, &Reviews::changed, this, &Menus::refresh);
    connect(&bench_.filters, &Filters::changed, this, &Menus::refresh);
    connect(&window_, &MainWindow::viewChanged, this, &Menus::refresh);
    connect(&window_.inspector(), &Inspector::offerChanged, this, &Menus::refresh);
    connect(&window_.tools(), &ProjectTools::undoChanged, this, &Menus::refresh);
    connect(&theme(), &Theme::changed, this, &Menus::refresh);
    refresh();
}

QAction* Menus::add(QMenu* menu, const char* id, const QString& text, const QList<QKeySequence>& keys,
                    std::function<void()> run, Condition applies) {
    QAction* action = menu->addAction(text);
    action->setObjectName(id);
    action->setShortcuts(keys);
    connect(action, &QAction::triggered, this, std::move(run));
    if (applies)
        enabledWhen_.emplace_back(action, std::move(applies));
    return action;
}

void Menus::makeCheckable(QAction* action, Condition isOn) {
    action->setCheckable(true);
    checkedWhen_.emplace_back(action, std::move(isOn));
}

void Menus::refresh() {
    for (const auto& [action, applies] : enabledWhen_)
        action->setEnabled(applies());
    for (const auto& [action, isOn] : checkedWhen_)
        action->setChecked(isOn());
}

void Menus::addFileMenu() {
    FileDialogs* files = &window_.files();
    QMenu* menu = window_.menuBar()->addMenu(tr("&File"));
    window_.topBar().addButton(*add(menu, "open", tr("&Open…"), {QKeySequence::Open}, [files] { files->open(); }),
                               tr("Open…"), true);
    add(menu, "openFolder", tr("Open &Folder…"), {}, [files] { files->openFolder(); });
    QMenu* recent = named(menu->addMenu(tr("Open &Recent")), "recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : settings::recentFiles())
            recent->addAction(toQt(printable(path.toStdString())).replace('&', "&&"), this,
                              [this, path] { bench_.opener.openFiles({path}); });
        const bool isEmpty = recent->isEmpty();
        recent->addSeparator();
        recent->addAction(tr("&Clear the List"), &settings::clearRecentFiles)->setEnabled(!isEmpty);
    });
    QMenu* sampleMenu = menu->addMenu(tr("Open S&ample"));
    for (const Sample& sample : samples())
        sampleMenu->addAction(sample.title, this, [this, sample] { bench_.opener.open(sample.opened()); });
    add(menu, "paste", tr("Open from Clip&board"), {QKeySequence::Paste}, [files] { files->paste(); });
    add(menu, "reload", tr("Re&load"), {Qt::Key_F5}, [this] { bench_.opener.reload(); }, isOpen_);
    window_.topBar().addButton(
        *add(
            menu, "compare", tr("Co&mpare with…"), {Qt::CTRL | Qt::Key_D}, [files] { files->compare(); }, isOpen_),
        tr("Compare with…"), true);
    menu->addSeparator();
    add(menu, "loadSchema", tr("Load &Schema…"), {}, [files] { files->chooseSchema(); }, isOpen_);
    add(
        menu, "schemaFromTerraform", tr("Load Schema from &Terraform…"), {},
        [this] { window_.tools().offerSchemaLoad(); },
        [this] { return isOpen_() && !bench_.session.opened().isBundled; });
    add(menu, "chooseSource", tr("Choose So&urce Folder…"), {}, [files] { files->chooseSource(); }, isOpen_);
    add(menu, "loadLog", tr("Load Appl&y Log…"), {}, [files] { files->chooseApplyLog(); }, isPlan_);
    add(menu, "loadPrevious", tr("Load &Previous Plan…"), {}, [files] { files->choosePreviousPlan(); }, isPlan_);
    menu->addSeparator();
    add(
        menu, "exportMarkdown", tr("&Export as Markdown…"), {},
        [files] { files->exportReport(ReportFormat::Markdown); }, isOpen_);
    add(menu, "exportHtml", tr("Export as &HTML…"), {}, [files] { files->exportReport(ReportFormat::Html); }, isOpen_);
    menu->addSeparator();
    add(menu, "close", tr("&Close"), {Qt::CTRL | Qt::Key_W}, [this] { bench_.opener.close(); }, isOpen_);
    add(menu, "quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { window_.close(); });
}

void Menus::addEditMenu() {
    Session* session = &bench_.session;
    Inspector* inspector = &window_.inspector();
    DiffView* diff = &window_.entryPage().diff();
    QMenu* menu = window_.menuBar()->addMenu(tr("&Edit"));
    add(
        menu, "undo", tr("&Undo Edit of Source"), {QKeySequence::Undo}, [this] { window_.tools().undo(); },
        [this] { return window_.tools().canUndo(); });
    menu->addSeparator();
    const auto isResource = [this, session] { return hasEntry_() && session->entry().entry->isResource(); };
    rowActions_ = {
        add(
            menu, "copyLifecycle", tr("Copy &lifecycle Block"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
            [=] { copyToClipboard(inspector->blockText(), diff); },
            [inspector] { return !inspector->blockText().isEmpty(); }),
        add(
            menu, "copyPath", tr("Copy &Path"), {QKeySequence::Copy},
            [=] { copyToClipboard(inspector->pathText(), diff); },
            [this, inspector] { return hasRow_() && !inspector->pathText().isEmpty(); }),
        add(
            menu, "copyValue", tr("Copy &Value"), {Qt::CTRL | Qt::ALT | Qt::Key_C},
            [=] {
                copyToClipboard(
                    toQt(contentText(*session->row(),
                                     session->row()->after.state > Side::State::Unknown ? &Row::after : &Row::before)),
                    diff);
            },
            hasRow_),
        add(
            menu, "textDiff", tr("Open as &Text Diff"), {Qt::CTRL | Qt::Key_T}, [diff] { diff->openTextDiff(); },
            hasRow_),
        add(
            menu, "reveal", tr("Reveal or &Hide Secret"), {Qt::CTRL | Qt::Key_R},
            [session] { session->toggleReveal(*session->row()); },
            [this, session] { return hasRow_() && session->row()->has(Mark::Sensitive); }),
        add(
            menu, "tryEntry", tr("Tr&y an Entry"), {Qt::CTRL | Qt::Key_E},
            [this, inspector] {
                window_.showView(MainWindow::View::Attribute);
                inspector->focusTrial();
            },
            isResource),
        add(
            menu, "hideAttribute", tr("Treat Attribute as N&oise"), {},
            [this, session] { bench_.filters.toggleNoisyAttribute(session->row()->attributePath()); },
            [this, isResource] { return isPlan_() && isResource() && hasRow_(); }),
    };
    QAction* silence = add(
        menu, "silence", tr("&Silence This Resource"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
        [this, session] {
            window_.showView(MainWindow::View::Attribute);
            session->selectRows({});
        },
        [this, isResource] { return isPlan_() && isResource(); });
    rowActions_ << silence;
    nodeActions_ = {silence, add(
                                 menu, "copyAddress", tr("Copy &Address"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A},
                                 [=] { copyToClipboard(toQt(session->entry().entry->address), diff); }, hasEntry_)};
    menu->addSeparator();
    addReviewActions(menu);
}

std::vector<EntryRef> Menus::entriesInHand() const {
    OutlineView& list = window_.resources().view();
    const OutlineNode* node =
        list.outline() && list.outline()->bundle() == bench_.session.bundle() ? list.currentNode() : nullptr;
    if (node && (list.hasFocus() || node->ref == bench_.session.entry()))
        return node->entries();
    return bench_.session.entry() ? std::vector{bench_.session.entry()} : std::vector<EntryRef>();
}

void Menus::addReviewActions(QMenu* menu) {
    const auto canReview = [this] { return bench_.reviews.overall().reviewable > 0; };
    QAction* tick = add(
        menu, "tick", tr("Mark as &Reviewed, or Not"), {Qt::Key_R}, [this] { bench_.reviews.toggle(entriesInHand()); },
        canReview);
    add(
        menu, "tickAndGo", tr("Mark as Reviewed and &Go On"), {Qt::SHIFT | Qt::Key_R},
        [this] {
            bench_.reviews.toggle(entriesInHand(), true);
            window_.resources().view().goToEntry(1);
        },
        canReview);
    QAction* note =
        add(menu, "note", tr("&Note…"), {Qt::Key_N}, [this] { window_.files().editNote(entriesInHand()); }, canReview);
    nodeActions_ = QList{tick, note} + nodeActions_;
}

void Menus::addViewMenu() {
    using View = MainWindow::View;
    QMenu* menu = window_.menuBar()->addMenu(tr("&View"));
    const auto addView = [&](const char* id, const QString& text, Qt::Key key, View view, Condition applies) {
        QAction* action =
            add(menu, id, text, {Qt::CTRL | key}, [this, view] { window_.toggleView(view); }, std::move(applies));
        makeCheckable(action, [this, view] { return window_.view() == view; });
        window_.topBar().addButton(*action, QString(text).remove('&'), false);
    };
    addView("overviewView", tr("&Overview"), Qt::Key_6, View::Overview,
            [this] { return isOpen_() && !bench_.session.isComparison(); });
    addView("idempotencyView", tr("&Idempotency"), Qt::Key_7, View::Idempotency, isPlan_);
    menu->addSeparator();
    const QStringList tabs{tr("&Attributes"), tr("&Text"), tr("&Causes"), tr("&Source"), tr("&JSON")};
    for (int i = 0; i < tabs.size(); ++i) {
        const auto tab = static_cast<EntryPage::Tab>(i);
        add(
            menu, "", tabs[i], {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i)},
            [this, tab] {
                window_.showTab(tab);
                window_.entryPage().focusTab();
            },
            tab == EntryPage::Tab::Causes ? isPlan_ : isOpen_);
    }
    menu->addSeparator();
    QMenu* grouping = menu->addMenu(tr("&Group"));
    connect(grouping, &QMenu::aboutToShow, this, [this, grouping] { window_.resources().fillGroupingMenu(*grouping); });
    QMenu* noise = menu->addMenu(tr("&Noise Filters"));
    connect(noise, &QMenu::aboutToShow, this, [this, noise] { window_.resources().fillNoiseMenu(*noise); });
    enabledWhen_.emplace_back(grouping->menuAction(), isOpen_);
    enabledWhen_.emplace_back(noise->menuAction(), isPlan_);
    Filters* filters = &bench_.filters;
    makeCheckable(add(
                      menu, "unreviewed", tr("&Unreviewed Only"), {Qt::CTRL | Qt::Key_U},
                      [filters] { filters->setUnreviewedOnly(!filters->unreviewedOnly()); }, isOpen_),
                  [filters] { return filters->unreviewedOnly(); });
    add(
        menu, "clearFilters", tr("Clear Search and &Filters"), {Qt::Key_Escape}, [filters] { filters->clear(); },
        [filters] { return filters->hidesChanges(); });
    menu->addSeparator();
    addAppearanceActions(menu);
}

void Menus::addAppearanceActions(QMenu* menu) {
    const auto apply = [](Theme::Mode mode, int zoom) {
        theme().apply(mode, zoom);
        settings::saveAppearance(mode, theme().zoomPercent());
    };
    QMenu* themes = menu->addMenu(tr("T&heme"));
    const std::tuple<const char*, QString, Theme::Mode> modes[] = {{"systemTheme", tr("&System"), Theme::Mode::System},
                                                                   {"lightTheme", tr("&Light"), Theme::Mode::Light},
                                                                   {"darkTheme", tr("&Dark"), Theme::Mode::Dark}};
    for (const auto& [id, text, mode] : modes)
        makeCheckable(add(themes, id, text, {}, [apply, mode = mode] { apply(mode, theme().zoomPercent()); }),
                      [mode = mode] { return theme().mode() == mode; });
    add(menu, "zoomIn", tr("&Larger Text"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        [apply] { apply(theme().mode(), theme().zoomPercent() + 15); });
    add(menu, "zoomOut", tr("S&maller Text"), {Qt::CTRL | Qt::Key_Minus},
        [apply] { apply(theme().mode(), theme().zoomPercent() - 15); });
    add(menu, "zoomReset", tr("No&rmal Text"), {Qt::CTRL | Qt::Key_0}, [apply] { apply(theme().mode(), 100); });
}

void Menus::goToChange(int direction) {
    const bool showsRows =
        window_.view() != MainWindow::View::Idempotency && window_.entryPage().tab() == EntryPage::Tab::Attributes;
    if (!showsRows || !window_.entryPage().diff().goToChange(direction))
        window_.resources().view().goToEntry(direction);
}

void Menus::addGoMenu() {
    Session* session = &bench_.session;
    OutlineView* list = &window_.resources().view();
    QLineEdit* search = &window_.topBar().search();
    QMenu* menu = window_.menuBar()->addMenu(tr("&Go"));
    add(
        menu, "back", tr("&Back"), {Qt::ALT | Qt::Key_Left, Qt::Key_Back}, [session] { session->go(-1); },
        [session] { return session->canGo(-1); });
    add(
        menu, "forward", tr("&Forward"), {Qt::ALT | Qt::Key_Right, Qt::Key_Forward}, [session] { session->go(1); },
        [session] { return session->canGo(1); });
    rowActions_ << add(
        menu, "goToOrigin", tr("Where This Value &Comes From"), {Qt::CTRL | Qt::Key_G},
        [this, session] { bench_.analysis.goToOrigin(*session->row()); },
        [this, session] { return hasRow_() && !bench_.analysis.originsOf(*session->row()).empty(); });
    menu->addSeparator();
    add(menu, "nextChange", tr("&Next Change"), {Qt::ALT | Qt::Key_Down}, [this] { goToChange(1); }, isOpen_);
    add(menu, "previousChange", tr("&Previous Change"), {Qt::ALT | Qt::Key_Up}, [this] { goToChange(-1); }, isOpen_);
    add(menu, "nextResource", tr("Next &Resource"), {Qt::Key_J}, [list] { list->goToEntry(1); }, isOpen_);
    add(menu, "previousResource", tr("Previous R&esource"), {Qt::Key_K}, [list] { list->goToEntry(-1); }, isOpen_);
    add(menu, "focusList", tr("Resource &List"), {Qt::CTRL | Qt::Key_L}, [list] { list->setFocus(); }, isOpen_);
    menu->addSeparator();
    add(
        menu, "find", tr("&Search"), {QKeySequence::Find, Qt::Key_Slash},
        [search] {
            search->setFocus();
            search->selectAll();
        },
        isOpen_);
    add(menu, "findNext", tr("Next &Match"), {Qt::Key_F3}, [list] { list->goToEntry(1, true); }, isOpen_);
    add(
        menu, "findPrevious", tr("Previous M&atch"), {Qt::SHIFT | Qt::Key_F3}, [list] { list->goToEntry(-1); },
        isOpen_);
    connect(search, &QLineEdit::returnPressed, this, [list] {
        if (!list->currentNode())
            list->goToEntry(1);
        list->setFocus();
    });
}

void Menus::addHelpMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&Help"));
    add(menu, "keys", tr("&Keys and Search"), {Qt::Key_F1}, [this] { showKeys(window_); });
    add(menu, "about", tr("&About tfloupe"), {}, [this] { showAbout(window_); });
}

} // namespace tfloupe
