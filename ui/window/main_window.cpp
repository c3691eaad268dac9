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
#include "ui/pages/verdict_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/theme/html.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/focus_ring.h"
#include "ui/window/cure_tools.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/menus/menus.h"
#include "ui/window/project_tools.h"
#include "ui/window/status_line.h"
#include "ui/window/top_bar.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QSplitter>

namespace tfloupe {
namespace {

/// More than this are grouped by change, which folds identical ones across modules.
constexpr std::size_t mostChangesByModule = 200;

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<QWidget*> widgets, int growing) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* widget : widgets)
        splitter->addWidget(widget);
    splitter->setStretchFactor(growing, 1);
    return splitter;
}

QStackedWidget* makeStack(std::initializer_list<QWidget*> widgets) {
    auto* stack = new QStackedWidget;
    for (QWidget* widget : widgets)
        stack->addWidget(widget);
    return stack;
}

} // namespace

MainWindow::MainWindow(Workbench& bench)
    : bench_(bench), notices_(new NoticeBar), cautions_(named(new Callout, "cautions", tr("About this file"))),
      topBar_(new TopBar(bench_)), welcome_(new WelcomePage),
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
    addMenus(*this);
    new FocusRing(this);
    showBundle(false);
}

void MainWindow::layOut() {
    down_ = named(makeSplitter(Qt::Vertical, {entryPage_, inspector_}, 0), "down");
    QBoxLayout* entry = makeColumn({down_, inspectorHint_});
    entry->setStretchFactor(down_, 1);
    inspectorHint_->setContentsMargins(16, 6, 16, 6);
    // In the order of `View`.
    right_ = makeStack({wrapLayout(entry), verdict_, idempotency_, edits_});
    left_ = makeSplitter(Qt::Vertical, {resources_, lessons_}, 1);
    across_ = makeSplitter(Qt::Horizontal, {left_, right_}, 1);
    body_ = makeStack({welcome_, across_});
    QBoxLayout* column = makeColumn({topBar_, projectBar_, notices_, cautions_, body_});
    column->setStretchFactor(body_, 1);
    setCentralWidget(wrapLayout(column));
    setStatusBar(new StatusLine(bench_));

    if (!restoreGeometry(settings::layout("window")))
        resize(1440, 860);
    if (!across_->restoreState(settings::layout("across")))
        across_->setSizes({330, 1110});
    if (!down_->restoreState(settings::layout("down")))
        down_->setSizes({height(), 280});
}

void MainWindow::wire() {
    connect(&bench_.session, &Session::bundleChanged, this, &MainWindow::showBundle);
    connect(&bench_.analysis, &Analysis::failed, this, [this](const Error& error) { notices_->report(error); });
    connect(
        &settings::troubles(), &settings::Troubles::notSaved, this,
        [this](const Error& error) { notices_->report(error); }, Qt::QueuedConnection);
    connect(&jobFailures(), &JobFailures::occurred, this, [this](const Error& error) { notices_->report(error); });
    connect(&bench_.reviews, &Reviews::failed, this, [this](const Error& error) { notices_->report(error); });

    connect(welcome_, &WelcomePage::browseRequested, files_, &FileDialogs::open);
    connect(welcome_, &WelcomePage::fileRequested, this,
            [this](const QString& path) { bench_.opener.openFiles({path}); });
    connect(welcome_, &WelcomePage::sampleRequested, this,
            [this](const Sample& sample) { bench_.opener.open(sample.opened()); });

    connect(verdict_, &VerdictPage::entryRequested, this, [this](EntryRef ref, const Path& path) {
        goTo(ref, path);
        setInspecting(false);
    });
    connect(verdict_, &VerdictPage::copyRequested, files_, &FileDialogs::copyReport);
    connect(&bench_.session, &Session::entryChanged, this, [this](bool sameEntry) {
        const EntryRef former = std::exchange(underVerdict_, bench_.session.entry());
        if (view_ == View::Overview && !sameEntry && former && underVerdict_)
            showView(View::Attribute);
    });
    connect(&resources_->view(), &OutlineView::entryPicked, this, [this] { showView(View::Attribute); });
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
    connect(inspector_, &Inspector::lessonRequested, lessons_, &LessonPanel::open);
    connect(idempotency_, &IdempotencyPage::lessonRequested, lessons_, &LessonPanel::open);
    connect(&entryPage_->header(), &EntryHeader::lessonRequested, lessons_, &LessonPanel::open);
    connect(lessons_, &LessonPanel::begun, this, [this] {
        acrossBeforeLesson_ = across_->saveState();
        searchBeforeLesson_ = bench_.filters.searchText();
        fitLesson();
    });
    connect(lessons_, &LessonPanel::returned, this, [this] { bench_.filters.setSearch(searchBeforeLesson_); });
    // The advice would give the answer away.
    connect(lessons_, &LessonPanel::askingChanged, this, [this](bool isAsking) {
        isAsking_ = isAsking;
        setInspecting(isInspecting_);
    });
    connect(lessons_, &LessonPanel::ended, this, [this] { across_->restoreState(acrossBeforeLesson_); });
    connect(&theme(), &Theme::changed, this, [this] {
        if (lessons_->isTeaching())
            fitLesson();
    });
    connect(lessons_, &LessonPanel::placeRequested, this, &MainWindow::goTo);
    connect(lessons_, &LessonPanel::exported, this,
            [this](const QString& path) { notices_->post(Tone::New, tr("The lesson is in %1.").arg(path)); });
    connect(lessons_, &LessonPanel::failed, this, [this](const Error& error) { notices_->report(error); });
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
    connect(welcome_, &WelcomePage::projectRequested, files_, &FileDialogs::openProject);
    connect(idempotency_, &IdempotencyPage::entryRequested, this, &MainWindow::goTo);
    connect(idempotency_, &IdempotencyPage::logRequested, files_, &FileDialogs::chooseApplyLog);
    connect(idempotency_, &IdempotencyPage::previousPlanRequested, files_, &FileDialogs::choosePreviousPlan);
}

void MainWindow::showBundle(bool placeKept) {
    const Session& session = bench_.session;
    const Bundle::Shared& bundle = session.bundle();
    setWindowTitle(bundle ? tr("%1 — tfloupe").arg(QString(session.opened().name).replace("[*]", "[*][*]"))
                          : "tfloupe");
    body_->setCurrentWidget(bundle ? static_cast<QWidget*>(across_) : welcome_);
    topBar_->search().setVisible(bool(bundle));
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
    const bool isPlan = !session.isState() && !session.isComparison();
    bench_.filters.suggestGrouping(isPlan && changes > mostChangesByModule ? Grouping::Change : Grouping::Module,
                                   !isPlan);
    // A question that quotes its configuration asks for the advice, not for a review.
    const auto source = bundle && !bundle->units.empty() ? bundle->units.front()->source() : nullptr;
    const bool wantsAdvice = lessons_->isTeaching() || session.isConfiguration() || (source && source->isExcerpt());
    showView(bundle && isPlan && !wantsAdvice ? View::Overview : View::Attribute);
    setInspecting(wantsAdvice);
    if (!lessons_->isTeaching())
        (bundle ? static_cast<QWidget*>(&resources_->view()) : welcome_)->setFocus();
}

void MainWindow::fitLesson() {
    const int column = std::min(theme().zoomed(390), width() / 3);
    across_->setSizes({column, width() - column});
    // With large text the lesson needs the height more than the list does.
    const int list = std::clamp(body_->height() - theme().zoomed(400), 1, theme().zoomed(190));
    left_->setSizes({list, body_->height() - list});
}

void MainWindow::showView(View view) {
    view_ = view;
    right_->setCurrentIndex(static_cast<int>(view));
    Q_EMIT viewChanged();
}

void MainWindow::setInspecting(bool inspecting) {
    isInspecting_ = inspecting;
    inspector_->setVisible(inspecting && !isAsking_);
    inspectorHint_->compose([this](Links& links) {
        return isInspecting_ || isAsking_
                   ? QString()
                   : html::muted(html::text(tr("Click an attribute for its type and path, or "))) +
                         links.to(html::text(tr("see what ignore_changes can do")), [this] { setInspecting(true); });
    });
}

void MainWindow::toggleView(View view) {
    showView(view_ == view ? View::Attribute : view);
    if (view_ != View::Attribute)
        right_->currentWidget()->setFocus();
}

void MainWindow::showTab(EntryPage::Tab tab) {
    showView(View::Attribute);
    entryPage_->showTab(tab);
}

void MainWindow::goTo(EntryRef ref, const Path& path) {
    showView(View::Attribute);
    if (!path.empty()) {
        entryPage_->showTab(EntryPage::Tab::Attributes);
        setInspecting(true);
    }
    bench_.session.select(ref, path);
}

bool MainWindow::isSettled() {
    const Analysis& analysis = bench_.analysis;
    const bool needsAnalysis = awaitsAnalysis_ || analysis.isQuick() || view_ == View::Idempotency ||
                               view_ == View::Edits || entryPage_->tab() == EntryPage::Tab::Causes;
    const auto isAwaited = [&](const Job* job) {
        return job->isRunning() && (needsAnalysis || job->parent() != &analysis);
    };
    return std::ranges::none_of(findChildren<Job*>() + bench_.findChildren<Job*>(), isAwaited) &&
           std::ranges::none_of(findChildren<CodeView*>(), &CodeView::isFilling) &&
           !(needsAnalysis && analysis.isBusy());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    settings::saveLayout("window", saveGeometry());
    settings::saveLayout("across", lessons_->isTeaching() ? acrossBeforeLesson_ : across_->saveState());
    settings::saveLayout("down", down_->saveState());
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
