#include "ui/window/main_window.h"

#include "core/report/summary_report.h"
#include "ui/advice/inspector.h"
#include "ui/entry/causes_tab.h"
#include "ui/entry/header.h"
#include "ui/entry/source_tab.h"
#include "ui/list/resource_pane.h"
#include "ui/models/settings.h"
#include "ui/pages/edits_page.h"
#include "ui/pages/idempotency_page.h"
#include "ui/pages/lesson_panel.h"
#include "ui/pages/lessons_page.h"
#include "ui/pages/start_page.h"
#include "ui/pages/verdict_page.h"
#include "ui/theme/html.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/focus_ring.h"
#include "ui/window/cure_tools.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/menus/menus.h"
#include "ui/window/project_tools.h"
#include "ui/window/status_line.h"
#include "ui/window/top_bar.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QScreen>
#include <QWindow>

namespace tfloupe {
namespace {

/// More than this are grouped by change, which folds identical ones across modules.
constexpr std::size_t mostChangesByModule = 200;

} // namespace

MainWindow::MainWindow(Workbench& bench)
    : bench_(bench), notices_(new NoticeBar), cautions_(named(new Callout, "cautions", tr("About this file"))),
      topBar_(new TopBar(bench_)), start_(new StartPage(bench_.navigation)), lessonList_(new LessonsPage),
      resources_(new ResourcePane(bench_.session, bench_.analysis, bench_.filters, bench_.reviews)),
      entryPage_(new EntryPage(bench_.session, bench_.analysis, bench_.filters, bench_.reviews)),
      inspector_(new Inspector(bench_.session, bench_.analysis)),
      inspectorHint_(styled(named(new RichLabel, "inspectorHint"), "panel")),
      verdict_(new VerdictPage(bench_.session, bench_.analysis, bench_.filters, bench_.reviews)),
      idempotency_(new IdempotencyPage(bench_.session, bench_.analysis, bench_.cures, bench_.project)),
      edits_(new EditsPage(bench_.session, bench_.analysis)), lessons_(new LessonPanel(bench_.session, bench_.opener)),
      files_(new FileDialogs(bench_, *notices_, this)), tools_(new ProjectTools(bench_, *notices_, this)),
      projectBar_(new ProjectBar(bench_, *notices_)) {
    setAcceptDrops(true);
    layOut();
    wire();
    wireStart();
    addMenus(*this);
    wireLessons();
    new FocusRing(this);
    QApplication::instance()->installEventFilter(this);
    showBundle(false);
}

void MainWindow::layOut() {
    inspectorHint_->setContentsMargins(16, 6, 16, 6);
    workspace_ =
        new Workspace(bench_.session, bench_.navigation,
                      {resources_, lessons_, entryPage_, inspector_, inspectorHint_, verdict_, idempotency_, edits_});
    body_ = wrapLayout(makeColumn({workspace_, start_, lessonList_}));
    QBoxLayout* column = makeColumn({topBar_, projectBar_, notices_, cautions_, body_});
    column->setStretchFactor(body_, 1);
    setCentralWidget(wrapLayout(column));
    setStatusBar(new StatusLine(bench_));

    setMinimumSize(640, 420);
    if (!restoreGeometry(settings::layout("window")))
        resize(usualSize.boundedTo(screen()->availableSize() * 0.92));
}

void MainWindow::wire() {
    connect(&bench_.session, &Session::bundleChanged, this, &MainWindow::showBundle);
    connect(&bench_.analysis, &Analysis::failed, this, [this](const Error& error) { notices_->report(error); });
    connect(
        &settings::troubles(), &settings::Troubles::notSaved, this,
        [this](const Error& error) { notices_->report(error); }, Qt::QueuedConnection);
    connect(&jobFailures(), &JobFailures::occurred, this, [this](const Error& error) { notices_->report(error); });
    connect(&bench_.reviews, &Reviews::failed, this, [this](const Error& error) { notices_->report(error); });

    connect(&bench_.navigation, &Navigation::changed, this, &MainWindow::followNavigation);
    connect(&bench_.opener.job(), &Job::runningChanged, this, &MainWindow::followNavigation, Qt::QueuedConnection);
    connect(workspace_, &Workspace::rearranged, this, &MainWindow::followNavigation);
    connect(entryPage_, &EntryPage::tabChanged, &bench_.navigation, &Navigation::showTab);

    connect(verdict_, &VerdictPage::entryRequested, this, [this](EntryRef ref, const Path& path) {
        goTo(ref, path);
        setInspecting(false);
    });
    connect(verdict_, &VerdictPage::copyRequested, files_, &FileDialogs::copyReport);
    connect(&resources_->view(), &OutlineView::entryPicked, this, [this] { showView(View::Attribute); });
    connect(&resources_->view(), &OutlineView::entryClicked, this, [this] { workspace_->setListShown(false); });
    connect(&topBar_->search(), &QLineEdit::textEdited, this, [this] { workspace_->setListShown(true); });
    connect(&resources_->view(), &OutlineView::entered, this, [this] {
        showTab(entryPage_->tab());
        entryPage_->focusTab();
    });
    connect(&entryPage_->diff(), &DiffView::rowPicked, this, [this] { setInspecting(true); });
    connect(&entryPage_->header(), &EntryHeader::diagnosisRequested, this, [this] { showView(View::Idempotency); });
    connect(&entryPage_->header(), &EntryHeader::noteRequested, this,
            [this] { files_->editNote({bench_.session.entry()}); });
    connect(&entryPage_->causes(), &CausesTab::exportRequested, this,
            [this](const QString& format) { files_->exportGraph(entryPage_->causes().graph(), format); });
    connect(&entryPage_->source(), &SourceTab::folderRequested, files_, &FileDialogs::chooseSource);
    connect(&entryPage_->source(), &SourceTab::editRequested, tools_, &ProjectTools::offerEdit);

    connect(inspector_, &Inspector::editRequested, tools_, &ProjectTools::offerEdit);
    connect(inspector_, &Inspector::verifyRequested, tools_, &ProjectTools::offerVerification);
    connect(inspector_, &Inspector::sourceRequested, this, [this](int line) {
        showTab(EntryPage::Tab::Source);
        entryPage_->source().goToLine(line);
    });
    connect(tools_, &ProjectTools::sourceWanted, files_, &FileDialogs::chooseSource);

    connect(&bench_.analysis, &Analysis::editRequested, this, [this](const Unit* unit, std::size_t position) {
        showView(View::Edits);
        edits_->goToEdit(unit, position);
        edits_->setFocus();
    });
    connect(edits_, &EditsPage::entryRequested, this, &MainWindow::goTo);
    connect(edits_, &EditsPage::folderRequested, files_, &FileDialogs::chooseBase);
    connect(edits_, &EditsPage::failed, this, [this](const Error& error) { notices_->report(error); });

    new CureTools(bench_, *idempotency_, *projectBar_, *notices_, this);
    connect(projectBar_, &ProjectBar::diagnosisWanted, this, [this] { showView(View::Idempotency); });
    connect(idempotency_, &IdempotencyPage::entryRequested, this, &MainWindow::goTo);
    connect(idempotency_, &IdempotencyPage::logRequested, files_, &FileDialogs::chooseApplyLog);
    connect(idempotency_, &IdempotencyPage::previousPlanRequested, files_, &FileDialogs::choosePreviousPlan);
}

void MainWindow::wireStart() {
    connect(start_, &StartPage::browseRequested, files_, &FileDialogs::open);
    connect(start_, &StartPage::projectRequested, files_, &FileDialogs::openProject);
    connect(start_, &StartPage::pasteRequested, files_, &FileDialogs::paste);
    connect(start_, &StartPage::fileRequested, this, [this](const QString& path) { bench_.opener.openFiles({path}); });
    connect(start_, &StartPage::sampleRequested, this,
            [this](const Sample& sample) { bench_.opener.open(sample.opened()); });
}

void MainWindow::wireLessons() {
    connect(start_, &StartPage::lessonRequested, lessons_, &LessonPanel::open);
    connect(lessonList_, &LessonsPage::lessonRequested, lessons_, &LessonPanel::open);
    connect(lessonList_, &LessonsPage::folderRequested, findChild<QAction*>("openLesson"), &QAction::trigger);
    connect(inspector_, &Inspector::lessonRequested, lessons_, &LessonPanel::open);
    connect(&bench_.session, &Session::lessonRequested, lessons_, &LessonPanel::open);
    connect(lessons_, &LessonPanel::begun, this, [this] {
        viewBeforeLesson_ = view();
        searchBeforeLesson_ = bench_.filters.searchText();
        workspace_->setTeaching(true);
    });
    connect(lessons_, &LessonPanel::returned, this, [this] {
        bench_.filters.setSearch(searchBeforeLesson_);
        if (viewBeforeLesson_ == View::Lessons)
            pursue(Purpose::Learn);
        else if (viewBeforeLesson_ != View::Start)
            showView(viewBeforeLesson_);
    });
    // The advice would give the answer away.
    connect(lessons_, &LessonPanel::askingChanged, this, [this](bool isAsking) {
        isAsking_ = isAsking;
        setInspecting(isInspecting_);
    });
    connect(lessons_, &LessonPanel::ended, this, [this] { workspace_->setTeaching(false); });
    connect(lessons_, &LessonPanel::placeRequested, this, &MainWindow::goTo);
    connect(lessons_, &LessonPanel::exported, this,
            [this](const QString& path) { notices_->post(Tone::New, tr("The lesson is in %1.").arg(path)); });
    connect(lessons_, &LessonPanel::failed, this, [this](const Error& error) { notices_->report(error); });
}

void MainWindow::showBundle(bool placeKept) {
    const Session& session = bench_.session;
    const Bundle::Shared& bundle = session.bundle();
    setWindowTitle(bundle ? tr("%1 — tfloupe").arg(QString(session.opened().name).replace("[*]", "[*][*]"))
                          : "tfloupe");
    cautions_->compose(
        bundle && bundle->counts().errored ? Tone::Old : Tone::Update,
        [cautions = bundle ? cautionsAbout(*bundle) : std::vector<Prose>()](Links&) {
            constexpr std::size_t mostShown = 4;
            QStringList lines;
            for (std::size_t i = 0; i < std::min(cautions.size(), mostShown); ++i)
                lines << html::of(cautions[i]);
            if (cautions.size() > mostShown)
                lines << html::message(
                    tr("And %1 more: `tfloupe-cli summary` lists them.").arg(cautions.size() - mostShown));
            return lines.join("<br>");
        });
    if (!placeKept || notices_->isComplaint())
        notices_->dismiss();
    if (placeKept)
        return;
    bench_.filters.clear();
    const Counts counts = bundle ? bundle->counts() : Counts();
    const std::size_t changes = counts.resources - counts.of(Action::NoOp);
    bench_.filters.suggestGrouping(session.isPlan() && changes > mostChangesByModule ? Grouping::Change
                                                                                     : Grouping::Module,
                                   bundle && !session.isPlan());
    workspace_->setListShown(false);
    bench_.navigation.begin(lessons_->isTeaching());
    setInspecting(lessons_->isTeaching() ||
                  (view() == View::Attribute && bench_.navigation.purpose() == Purpose::Diagnose));
    if (bundle && !lessons_->isTeaching())
        focusNextPanel(0);
}

void MainWindow::followNavigation() {
    const bool hasList = view() < View::Start;
    // A file that is on its way would only let the start page flash by.
    const bool awaitsFile = view() == View::Start && bench_.opener.job().isRunning() && !start_->isVisible();
    showOnly(*body_->layout(), awaitsFile ? -1 : hasList ? 0 : view() == View::Start ? 1 : 2);
    entryPage_->showTab(static_cast<EntryPage::Tab>(bench_.navigation.tab()));
    topBar_->fit(width() < Workspace::leastWidthForBoth(), hasList, workspace_->showsList());
}

QWidget& MainWindow::wholePage() {
    return view() == View::Start ? *start_ : static_cast<QWidget&>(*lessonList_);
}

void MainWindow::pursue(Purpose purpose) {
    if (purpose != Purpose::Learn && lessons_->isTeaching())
        lessons_->leave();
    bench_.navigation.pursue(purpose);
    workspace_->setListShown(false);
    focusInside(view() < View::Start ? workspace_->currentView() : wholePage(), Qt::OtherFocusReason);
}

void MainWindow::focusNextPanel(int direction) {
    const QList<QWidget*> panels = view() < View::Start ? workspace_->panelsShown() : QList{&wholePage()};
    if (panels.isEmpty())
        return resources_->view().setFocus();
    const auto current = std::ranges::find_if(panels, [](const QWidget* panel) {
        return panel == QApplication::focusWidget() || panel->isAncestorOf(QApplication::focusWidget());
    });
    const qsizetype next =
        direction == 0 || current == panels.end() ? 0 : current - panels.begin() + direction + panels.size();
    focusInside(*panels.at(next % panels.size()), direction == 0 ? Qt::OtherFocusReason : Qt::TabFocusReason);
}

void MainWindow::setInspecting(bool inspecting) {
    isInspecting_ = inspecting;
    workspace_->setInspectorShown(inspecting && !isAsking_);
    inspectorHint_->compose([this](Links& links) {
        return isInspecting_ || isAsking_
                   ? QString()
                   : html::muted(html::text(tr("Click an attribute for its type and path, or "))) +
                         links.to(html::text(tr("see what ignore_changes can do")), [this] { setInspecting(true); });
    });
}

void MainWindow::showTab(EntryPage::Tab tab) {
    showView(View::Attribute);
    workspace_->setListShown(false);
    entryPage_->showTab(tab);
}

void MainWindow::goTo(EntryRef ref, const Path& path) {
    if (!ref)
        return;
    showView(View::Attribute);
    workspace_->setListShown(false);
    if (!path.empty()) {
        entryPage_->showTab(EntryPage::Tab::Attributes);
        setInspecting(true);
    }
    bench_.session.select(ref, path);
}

bool MainWindow::isSettled() {
    const Analysis& analysis = bench_.analysis;
    const bool needsAnalysis = awaitsAnalysis_ || analysis.isQuick() || view() == View::Idempotency ||
                               view() == View::Edits || entryPage_->tab() == EntryPage::Tab::Causes;
    const auto isAwaited = [&](const Job* job) {
        return job->isRunning() && (needsAnalysis || job->parent() != &analysis);
    };
    return std::ranges::none_of(findChildren<Job*>() + bench_.findChildren<Job*>(), isAwaited) &&
           std::ranges::none_of(findChildren<CodeView*>(), &CodeView::isFilling) && !verdict_->isFilling() &&
           !(needsAnalysis && analysis.isBusy());
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const Qt::MouseButton button = event->type() == QEvent::MouseButtonPress && watched == windowHandle()
                                       ? static_cast<QMouseEvent*>(event)->button()
                                       : Qt::NoButton;
    if ((button != Qt::BackButton && button != Qt::ForwardButton) || QApplication::activeModalWidget())
        return false;
    bench_.navigation.go(button == Qt::BackButton ? -1 : 1);
    return true;
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    followNavigation();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    settings::saveLayout("window", saveGeometry());
    workspace_->saveLayout();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QMimeData* data = event->mimeData();
    if (!event->source() && (std::ranges::any_of(data->urls(), &QUrl::isLocalFile) || data->hasText())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(bench_.opener.openDropped(*event->mimeData()));
}

} // namespace tfloupe
