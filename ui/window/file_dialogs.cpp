#include "ui/window/file_dialogs.h"

#include "core/input/binary_plan.h"
#include "core/system/safe_write.h"
#include "ui/entry/graph_painter.h"
#include "ui/models/settings.h"
#include "ui/theme/strings.h"
#include "ui/widgets/run_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMimeData>

namespace tfloupe {

FileDialogs::FileDialogs(Workbench& bench, NoticeBar& notices, QWidget* window)
    : QObject(window), bench_(bench), notices_(notices), window_(window) {
    connect(&bench_.opener, &Opener::failed, this, &FileDialogs::explainFailure);
}

QString FileDialogs::startFolder() const {
    const Opened& opened = bench_.session.opened();
    const QString near = opened.isBundled || opened.request.paths.empty() ? settings::recentFiles().value(0)
                                                                          : toQt(opened.request.paths.front());
    return near.isEmpty() ? QDir::currentPath() : QFileInfo(near).path();
}

void FileDialogs::ask(const QString& title, QFileDialog::FileMode mode, const QString& filter,
                      std::function<void(const QStringList&)> then) {
    auto* dialog = new QFileDialog(window_, title, startFolder(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    // Where the desktop has no dialog of its own, Qt's would clip its columns of details.
    dialog->setViewMode(QFileDialog::List);
    if (mode == QFileDialog::AnyFile) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(filter.section("*.", 1).section(')', 0, 0));
    }
    connect(dialog, &QFileDialog::filesSelected, this, std::move(then));
    dialog->open();
}

void FileDialogs::open() {
    ask(tr("Open a plan or state"), QFileDialog::ExistingFiles, {},
        [this](const QStringList& paths) { bench_.opener.openFiles(paths); });
}

void FileDialogs::openFolder() {
    ask(tr("Open a folder of plans"), QFileDialog::Directory, {},
        [this](const QStringList& paths) { bench_.opener.openFiles(paths); });
}

void FileDialogs::openProject() {
    ask(tr("Open a root module, or a Terragrunt unit or stack"), QFileDialog::Directory, {},
        [this](const QStringList& paths) {
            if (const Result<void> opened = bench_.project.open(paths[0].toStdString()); !opened)
                notices_.report(opened.error());
        });
}

void FileDialogs::paste() {
    if (const QMimeData* data = QApplication::clipboard()->mimeData(); !data || !bench_.opener.openDropped(*data))
        notices_.post(Tone::Old, tr("The clipboard holds no text. Copy a plan's console text or JSON first."));
}

void FileDialogs::compare() {
    ask(tr("Compare with a later plan or state"), QFileDialog::ExistingFile, {},
        [this](const QStringList& paths) { bench_.opener.compareWith(paths[0]); });
}

void FileDialogs::chooseSchema() {
    ask(tr("Open the output of “terraform providers schema -json”"), QFileDialog::ExistingFile, {},
        [this](const QStringList& paths) { useSchema(paths[0].toStdString()); });
}

void FileDialogs::useSchema(const std::string& path) {
    bench_.opener.reload([&](OpenRequest& request) {
        request.schemaFile = path;
        request.schemas.reset();
    });
}

void FileDialogs::chooseSource() {
    ask(tr("Choose the root module's folder"), QFileDialog::Directory, {}, [this](const QStringList& paths) {
        bench_.opener.reload([&](OpenRequest& request) { request.sourceDirectory = paths[0].toStdString(); });
    });
}

void FileDialogs::chooseBase() {
    ask(tr("Choose the root module's folder as it was last applied"), QFileDialog::Directory, {},
        [this](const QStringList& paths) { bench_.analysis.useBase(paths[0].toStdString()); });
}

void FileDialogs::chooseApplyLog() {
    ask(tr("Open what the failed apply printed"), QFileDialog::ExistingFile, {},
        [this](const QStringList& paths) { bench_.analysis.loadApplyLog(paths[0]); });
}

void FileDialogs::choosePreviousPlan() {
    ask(tr("Open the plan that was applied before this one"), QFileDialog::ExistingFile, {},
        [this](const QStringList& paths) { bench_.analysis.loadPreviousPlan(paths[0]); });
}

void FileDialogs::chooseRules() {
    ask(tr("Open your team's rules"), QFileDialog::ExistingFile, {},
        [this](const QStringList& paths) { bench_.analysis.useRuleFiles({paths[0].toStdString()}); });
}

std::function<Result<std::string>(const Progress&)> FileDialogs::reportWriter(ReportFormat format) const {
    const ReportOptions options{.format = format,
                                .filter = bench_.filters.searchText().toStdString(),
                                .review = bench_.reviews.review(),
                                .noise = bench_.filters.options().noise};
    return [options, digest = bench_.analysis.digest(),
            build = bench_.analysis.digestBuilder()](const Progress& progress) {
        return (digest ? digest : build(progress)).and_then([&](const Digest::Shared& whole) {
            return buildReport(whole, options, progress);
        });
    };
}

void FileDialogs::copyReport() {
    job_.start(reportWriter(ReportFormat::Markdown), [this](const Result<std::string>& report) {
        if (!report)
            return notices_.report(report.error());
        QGuiApplication::clipboard()->setText(toQt(*report));
        notices_.post(Tone::New, tr("Copied, as a comment in Markdown. It holds no secret that tfloupe knows of."));
    });
}

void FileDialogs::exportReport(ReportFormat format) {
    const QString filter = format == ReportFormat::Html ? tr("A web page (*.html)") : tr("Markdown (*.md)");
    ask(tr("Export a report"), QFileDialog::AnyFile, filter, [this, format](const QStringList& paths) {
        notices_.post(Tone::New, tr("Writing the report…"), {{tr("Cancel"), [this] { job_.cancel(); }}});
        job_.start(
            [write = reportWriter(format), path = paths[0]](const Progress& progress) {
                return write(progress).and_then(
                    [&](const std::string& report) { return writeFile(path.toStdString(), report); });
            },
            [this, path = paths[0]](const Result<void>& written) {
                if (written)
                    notices_.post(Tone::New,
                                  tr("The report is in %1. It holds no secret that tfloupe knows of.").arg(path));
                else
                    notices_.report(written.error());
            });
    });
}

void FileDialogs::exportGraph(const CauseGraph& graph, const QString& format) {
    ask(tr("Export the graph"), QFileDialog::AnyFile, tr("%1 image (*.%2)").arg(format.toUpper(), format),
        [this, graph](const QStringList& paths) {
            if (const Result<void> written = tfloupe::exportGraph(graph, paths[0]); !written)
                notices_.report(written.error());
            else
                notices_.post(Tone::New, tr("The graph is in %1.").arg(paths[0]));
        });
}

void FileDialogs::editNote(std::vector<EntryRef> entries) {
    const Review::Shared review = bench_.reviews.review();
    if (!review || entries.empty())
        return;
    auto* dialog = new QInputDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Note"));
    const std::string first = review->note(entries.front()).text;
    const bool adds = std::ranges::any_of(entries, [&](EntryRef ref) { return review->note(ref).text != first; });
    dialog->setLabelText(
        entries.size() == 1 ? tr("A note on this resource. An empty one removes it.")
        : adds
            ? tr("A note for these %L1 resources. It is added to the notes that some of them have.").arg(entries.size())
            : tr("One note for these %L1 resources. An empty one removes theirs.").arg(entries.size()));
    dialog->setTextValue(adds ? QString() : toQt(first));
    dialog->resize(theme().zoomed(560), 0);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, adds, bundle = bench_.session.bundle(), entries = std::move(entries)](const QString& text) mutable {
                // The file may have been read again while the note was typed.
                for (EntryRef& ref : entries)
                    ref = counterpartIn(*bench_.session.bundle(), ref);
                std::erase(entries, EntryRef());
                bench_.reviews.setNote(entries, text, adds);
            });
    dialog->open();
}

void FileDialogs::explainFailure(const Error& error, const Opened& attempted, bool unasked) {
    if (unasked)
        return notices_.post(
            Tone::Update, tr("The file changed, but cannot be read as it is now, so this is still the earlier one. %1")
                              .arg(toQt(error.message)));
    // The command line's advice on these two names its flags.
    const std::vector<std::string>& paths = attempted.request.paths;
    if (error.kind == Error::Kind::BinaryPlan && !paths.empty())
        return notices_.post(Tone::Old,
                             tr("This is a binary plan, which only Terraform or OpenTofu can decode, with `terraform "
                                "show -json` in its working directory."),
                             {{tr("Convert it…"), [this, attempted] { offerConversion(attempted); }}});
    if (error.kind == Error::Kind::Other && paths.size() == 1 && Project::isProject(paths.front())) {
        if (const Result<void> opened = bench_.project.open(paths.front()); !opened)
            notices_.report({error.message + ' ' + opened.error().message});
        return;
    }
    if (error.kind != Error::Kind::ProviderSchema || paths.size() != 1)
        return notices_.report(error);
    const QString what = tr("This is a provider schema, not a plan or state.");
    if (!bench_.session.bundle())
        return notices_.post(Tone::Old, what + ' ' + tr("Open a plan first, then choose File › Load Schema."));
    notices_.post(Tone::Old, what, {{tr("Use it as the schema"), [this, path = paths.front()] { useSchema(path); }}});
}

void FileDialogs::offerConversion(const Opened& attempted) {
    std::vector<std::string> commands;
    for (const std::string& path : attempted.request.paths) {
        const Result<Invocation> conversion = binaryPlanConversion(path, attempted.request.sourceDirectory);
        if (!conversion)
            return notices_.report(conversion.error(),
                                   {{tr("Choose its working directory…"), [this, attempted] {
                                         ask(tr("Choose the folder where the plan was made"), QFileDialog::Directory,
                                             {}, [this, again = attempted](const QStringList& paths) mutable {
                                                 again.request.sourceDirectory = paths[0].toStdString();
                                                 offerConversion(again);
                                             });
                                     }}});
        commands.push_back(
            fmt::format("cd {}\n{}", printable(quoteShell(conversion->directory)), conversion->commandLine()));
    }
    Opened allowed = attempted;
    allowed.request.mayRunTerraform = true;
    const auto convert = [opener = &bench_.opener, allowed](const Progress& progress, const OutputListener&) {
        return openBundle(allowed.request, progress).map([&](const Bundle::Shared& bundle) {
            return RunDialog::Ending{.conclude = [opener, converted = allowed, bundle]() mutable {
                converted.bundle = bundle;
                opener->adopt(converted);
                return QString();
            }};
        });
    };
    (new RunDialog(tr("Convert a binary plan"),
                   tr("Only Terraform can read this file. The command starts the providers installed in that folder, "
                      "and changes nothing."),
                   joined(commands, "\n"), convert, window_))
        ->open();
}

} // namespace tfloupe
