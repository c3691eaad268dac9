#pragma once

#include "ui/entry/page.h"
#include "ui/window/workbench.h"

#include <QMainWindow>

namespace tfloupe {

class Callout;
class EditsPage;
class FileDialogs;
class IdempotencyPage;
class Inspector;
class LessonPanel;
class LessonsPage;
class NoticeBar;
class ProjectBar;
class ProjectTools;
class ResourcePane;
class RichLabel;
class StartPage;
class TopBar;
class VerdictPage;
class Workspace;

/// Lays the panels out and wires them together. It does no work of its own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Where the screen has room for it.
    static constexpr QSize usualSize{1440, 860};

    explicit MainWindow(Workbench& bench);

    Workbench& bench() { return bench_; }
    NoticeBar& notices() { return *notices_; }
    TopBar& topBar() { return *topBar_; }
    ResourcePane& resources() { return *resources_; }
    EntryPage& entryPage() { return *entryPage_; }
    Inspector& inspector() { return *inspector_; }
    LessonPanel& lessons() { return *lessons_; }
    FileDialogs& files() { return *files_; }
    ProjectBar& projectBar() { return *projectBar_; }
    ProjectTools& tools() { return *tools_; }

    Workspace& workspace() { return *workspace_; }

    View view() const { return bench_.navigation.view(); }
    void showView(View view) { bench_.navigation.show(view); }
    /// Shows where it starts, with the focus there. A lesson is left for the user's own file.
    void pursue(Purpose purpose);
    void focusNextPanel(int direction);
    void showTab(EntryPage::Tab tab);
    /// With a path, the inspector opens on it.
    void goTo(EntryRef ref, const Path& path);
    /// Otherwise it is one line.
    void setInspecting(bool inspecting);
    /// No panel in sight is waiting for its own work.
    bool isDrawn();
    /// No panel is waiting for anything. The analysis of a large plan counts only if a view needs it.
    bool isSettled();
    void awaitAnalysis() { awaitsAnalysis_ = true; }

private:
    void layOut();
    // wiring.cpp
    void wireModels();
    void wirePanels();
    void wireStart();
    void wireLessons();

    void showBundle(bool placeKept);
    void followNavigation();
    /// For the views that have no list beside them.
    QWidget& wholePage();
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Workbench& bench_;
    bool awaitsAnalysis_ = false;
    NoticeBar* notices_;
    Callout* cautions_;
    TopBar* topBar_;
    StartPage* start_;
    LessonsPage* lessonList_;
    ResourcePane* resources_;
    EntryPage* entryPage_;
    Inspector* inspector_;
    RichLabel* inspectorHint_;
    VerdictPage* verdict_;
    IdempotencyPage* idempotency_;
    EditsPage* edits_;
    LessonPanel* lessons_;
    FileDialogs* files_;
    ProjectTools* tools_;
    ProjectBar* projectBar_;
    QWidget* body_;
    Workspace* workspace_;
    QString searchBeforeLesson_;
    View viewBeforeLesson_ = View::Start;
    bool isInspecting_ = false;
    bool isAsking_ = false;
};

} // namespace tfloupe
