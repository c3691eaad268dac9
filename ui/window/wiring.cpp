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
#include "ui/window/cure_tools.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/main_window.h"
#include "ui/window/project_tools.h"
#include "ui/window/top_bar.h"
#include "ui/window/workspace.h"

#include <QAction>
#include <QLineEdit>

// What each panel's signals lead to.
namespace tfloupe {

void MainWindow::wireModels() {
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
}

void MainWindow::wirePanels() {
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

} // namespace tfloupe
