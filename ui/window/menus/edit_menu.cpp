#include "core/diff/row_text.h"
#include "core/refactoring/state_blocks.h"
#include "ui/advice/inspector.h"
#include "ui/entry/header.h"
#include "ui/list/resource_pane.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/menus/menus.h"
#include "ui/window/moves_dialog.h"
#include "ui/window/project_tools.h"

namespace tfloupe {
namespace {

/// The entries that a review key acts on: those of the list's current node, or the one shown.
std::vector<EntryRef> entriesInHand(MainWindow& window) {
    const Session& session = window.bench().session;
    OutlineView& list = window.resources().view();
    const OutlineNode* node =
        list.outline() && list.outline()->bundle() == session.bundle() ? list.currentNode() : nullptr;
    if (node && (list.hasFocus() || node->ref == session.entry()))
        return node->entries();
    return session.entry() ? std::vector{session.entry()} : std::vector<EntryRef>();
}

QString valueToCopy(const Row& row) {
    return toQt(contentText(row, row.after.state > Side::State::Unknown ? &Row::after : &Row::before));
}

void addRowActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Session* session = &window.bench().session;
    Inspector* inspector = &window.inspector();
    DiffView* diff = &window.entryPage().diff();
    commands.forRow = {
        commands.add(menu, "copyLifecycle", Commands::tr("Copy &lifecycle Block"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C})
            .when([inspector] { return !inspector->blockText().isEmpty(); })
            .runs([=] { copyToClipboard(inspector->blockText(), diff); }),
        commands.add(menu, "copyPath", Commands::tr("Copy &Path"), {QKeySequence::Copy})
            .when([=] { return session->row() && !inspector->pathText().isEmpty(); })
            .runs([=] { copyToClipboard(inspector->pathText(), diff); }),
        commands.add(menu, "copyValue", Commands::tr("Copy &Value"), {Qt::CTRL | Qt::ALT | Qt::Key_C})
            .when(commands.hasRow)
            .runs([=] { copyToClipboard(valueToCopy(*session->row()), diff); }),
        commands.add(menu, "textDiff", Commands::tr("Open as &Text Diff"), {Qt::CTRL | Qt::Key_T})
            .when(commands.hasRow)
            .runs([diff] { diff->openTextDiff(); }),
        commands.add(menu, "reveal", Commands::tr("Reveal or &Hide Secret"), {Qt::CTRL | Qt::Key_R})
            .when([session] { return session->row() && session->row()->has(Mark::Sensitive); })
            .runs([session] { session->toggleReveal(*session->row()); }),
        commands.add(menu, "tryEntry", Commands::tr("Tr&y an Entry"), {Qt::CTRL | Qt::Key_E})
            .when(commands.hasResource)
            .runs([&window] {
                window.showView(View::Attribute);
                window.setInspecting(true);
                window.inspector().focusTrial();
            }),
        commands.add(menu, "hideAttribute", Commands::tr("Treat Attribute as N&oise"))
            .when([&commands] { return commands.isPlan() && commands.hasResource() && commands.hasRow(); })
            .runs([&window, session] { window.bench().filters.toggleNoisyAttribute(session->row()->attributePath()); }),
    };
}

void addEntryActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Session* session = &window.bench().session;
    QAction* silence =
        commands.add(menu, "silence", Commands::tr("&Silence This Resource"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S})
            .when([&commands] { return commands.isPlan() && commands.hasResource(); })
            .runs([&window, session] {
                window.showView(View::Attribute);
                session->selectRows({});
            });
    QAction* copy =
        commands.add(menu, "copyAddress", Commands::tr("Copy &Address"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A})
            .when(commands.hasEntry)
            .runs([&window, session] { copyToClipboard(toQt(session->entry().entry->address), &window.entryPage()); });
    commands.forRow << silence;
    commands.forNode << silence << copy;
}

void addRefactoringActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Session* session = &window.bench().session;
    QAction* find =
        commands.add(menu, "findMoves", Commands::tr("Find Rena&mes…")).when(commands.isPlan).runs([&window, session] {
            (new MovesDialog(*session, window.tools(), &window))->open();
        });
    QObject::connect(&window.entryPage().header(), &EntryHeader::movesRequested, find, &QAction::trigger);
    const auto fill = [&window](QMenu& blocks) {
        for (const BlockKind kind : allBlockKinds)
            blocks.addAction(Commands::tr("%1 Blocks").arg(toQt(nameOf(kind))), &window, [&window, kind] {
                const StateBlocks made = stateBlocksFor(kind, entriesInHand(window));
                if (!made.text.empty())
                    copyToClipboard(toQt(made.text) + '\n', &window.entryPage());
                window.notices().post(Tone::New, toQt(made.explanation.plain()));
            });
    };
    commands.forNode << commands.addSubmenu(menu, "copyBlocks", Commands::tr("&Copy As"), fill)
                            .when([session] { return session->isState(); })
                            .action;
}

void addReviewActions(QMenu* menu, MainWindow& window, Commands& commands) {
    Reviews* reviews = &window.bench().reviews;
    const auto canReview = [reviews] { return reviews->overall().reviewable > 0; };
    QAction* tick = commands.add(menu, "tick", Commands::tr("Mark as &Reviewed, or Not"), {Qt::Key_R})
                        .when(canReview)
                        .runs([&window, reviews] { reviews->toggle(entriesInHand(window)); });
    commands.add(menu, "tickAndGo", Commands::tr("Mark as Reviewed and &Go On"), {Qt::SHIFT | Qt::Key_R})
        .when(canReview)
        .runs([&window, reviews] {
            reviews->toggle(entriesInHand(window), true);
            window.resources().view().goToEntry(1);
        });
    QAction* note = commands.add(menu, "note", Commands::tr("&Note…"), {Qt::Key_N}).when(canReview).runs([&window] {
        window.files().editNote(entriesInHand(window));
    });
    commands.forNode = QList{tick, note} + commands.forNode;
}

} // namespace

void addEditMenu(MainWindow& window, Commands& commands) {
    ProjectTools* tools = &window.tools();
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&Edit"));
    commands.add(menu, "undo", Commands::tr("&Undo Edit of Source"), {QKeySequence::Undo})
        .when([tools] { return tools->canUndo(); })
        .runs([tools] { tools->undo(); });
    menu->addSeparator();
    addRowActions(menu, window, commands);
    addEntryActions(menu, window, commands);
    addRefactoringActions(menu, window, commands);
    menu->addSeparator();
    addReviewActions(menu, window, commands);
}

} // namespace tfloupe
