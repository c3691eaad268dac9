#include "ui/window/launch.h"

#include "ui/models/samples.h"
#include "ui/models/settings.h"
#include "ui/pages/lesson_panel.h"
#include "ui/theme/strings.h"
#include "ui/widgets/run_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/notice_bar.h"
#include "ui/window/screenshot.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include <cstdio>

namespace tfloupe {
namespace {

/// Carries out the flags, each when the window has settled from the one before.
class Launch {
    Q_DECLARE_TR_FUNCTIONS(Launch)

public:
    static void describe(QCommandLineParser& parser) {
        parser.setApplicationDescription(tr("Explore a Terraform or OpenTofu plan or state."));
        parser.addHelpOption();
        parser.addVersionOption();
        parser.addPositionalArgument("FILE", tr("Plans, a state, a folder of them or a project; - is standard input."),
                                     "[FILE...]");
        parser.addOptions({
            {"compare", tr("Compare with this later plan or state."), "FILE"},
            {"schema", tr("The output of `terraform providers schema -json`."), "FILE"},
            {"source", tr("The root module's folder. Default: beside the plan."), "DIR"},
            {"base", tr("The source as it was last applied: a folder or a git revision."), "DIR|REV"},
            {"log", tr("What a failed apply printed."), "FILE"},
            {"previous", tr("The plan that was applied before this one."), "FILE"},
            {"rules", tr("A team's file that adds, overrides and waives rules."), "FILE"},
            {"var-file", tr("A variable file to plan a project with. May be repeated."), "FILE"},
            {"workspace", tr("The workspace to plan a project in."), "NAME"},
            {"select", tr("The resource to show. Default: the most destructive change."), "ADDRESS"},
            {"attribute", tr("The attribute to select."), "PATH"},
            {"tab", tr("attributes, text, causes, source, json, verdict, edits or idempotency."), "NAME"},
            {"filter", tr("A search."), "QUERY"},
            {"group", tr("module, action, type, cause or change."), "NAME"},
            {"sample", tr("Open a sample: shop, ignored, token, taint or state."), "NAME"},
            {"lesson", tr("Start a lesson, by its name or its folder."), "LESSON"},
            {"theme", tr("light or dark."), "NAME"},
            {"size", tr("The window's size, such as 1280x720."), "SIZE"},
            {"screenshot", tr("Save the window once it is drawn, then exit."), "PNG"},
        });
    }

    Launch(const QCommandLineParser& parser, MainWindow& window)
        : parser_(parser), window_(window), bench_(window.bench()) {
        steps_ = {&Launch::compare, &Launch::filter, &Launch::select, &Launch::showTab, &Launch::takeScreenshot};
        QObject::connect(&timer_, &QTimer::timeout, [this] { proceed(); });
        timer_.start(2);
    }

    static Result<Opened> whatToOpen(const QCommandLineParser& parser) {
        OpenRequest request{.schemaFile = parser.value("schema").toStdString(),
                            .sourceDirectory = parser.value("source").toStdString()};
        if (!parser.isSet("sample"))
            return Opener::describeFiles(parser.positionalArguments(), std::move(request));
        for (const Sample& sample : samples())
            if (sample.id == parser.value("sample"))
                return sample.opened();
        return failure(Error{tr("There is no such sample. See --help.").toStdString()});
    }

private:
    bool isReady() const {
        const Analysis& analysis = bench_.analysis;
        if (window_.view() != View::Overview || parser_.isSet("attribute") || parser_.isSet("group") ||
            parser_.isSet("filter"))
            return window_.isSettled();
        // The verdict does not wait for the entry behind it, nor for the diagnosis.
        return window_.isDrawn() && !((awaitsVerdict_ || analysis.isQuick()) && analysis.isSurveying());
    }

    void proceed() {
        while (!steps_.empty() && isReady()) {
            if (window_.notices().isFailure()) {
                if (parser_.isSet("screenshot"))
                    giveUp(window_.notices().message());
                return timer_.stop();
            }
            (this->*steps_.takeFirst())();
        }
        if (steps_.empty())
            timer_.stop();
    }

    void giveUp(const QString& message) {
        std::fprintf(stderr, "tfloupe: %s\n", escaped(message.toStdString(), Escaping::Block).c_str());
        steps_.clear();
        QApplication::exit(1);
    }

    void complain(const QString& message) { window_.notices().post(Tone::Old, message); }

    void compare() {
        if (parser_.isSet("compare"))
            bench_.opener.compareWith(parser_.value("compare"));
        if (parser_.isSet("base"))
            bench_.analysis.useBase(parser_.value("base").toStdString());
        if (parser_.isSet("log"))
            bench_.analysis.loadApplyLog(parser_.value("log"));
        if (parser_.isSet("previous"))
            bench_.analysis.loadPreviousPlan(parser_.value("previous"));
    }

    void filter() {
        if (parser_.isSet("filter"))
            bench_.filters.setSearch(parser_.value("filter"));
        if (!parser_.isSet("group"))
            return;
        for (const Grouping grouping : allGroupings)
            if (toQt(titleOf(grouping)).compare(parser_.value("group"), Qt::CaseInsensitive) == 0)
                return bench_.filters.setGrouping(grouping);
        complain(tr("--group takes module, action, type, cause or change."));
    }

    void select() {
        const Session& session = bench_.session;
        if (!session.bundle() || (!parser_.isSet("select") && !parser_.isSet("attribute")))
            return;
        const Result<EntryRef> ref =
            parser_.isSet("select") ? session.bundle()->find(parser_.value("select").toStdString()) : session.entry();
        const Result<Path> path =
            parser_.isSet("attribute") ? parsePath(parser_.value("attribute").toStdString()) : Path();
        if (!ref || !path)
            return window_.notices().report(ref ? path.error() : ref.error());
        window_.goTo(*ref, *path);
        if (!path->empty())
            steps_.prepend(&Launch::checkAttribute);
    }

    void checkAttribute() {
        const Row* row = bench_.session.row();
        const bool stopsAtSecret = row && row->has(Mark::Sensitive);
        if (!row ||
            (row->path().size() != parsePath(parser_.value("attribute").toStdString())->size() && !stopsAtSecret))
            complain(tr("This resource has no attribute %1.").arg(parser_.value("attribute")));
    }

    void showTab() {
        const QString name = parser_.value("tab").toLower().replace("verdict", "overview");
        const bool isPlan = bench_.session.isPlan();
        if (name == "overview" || (name == "idempotency" && isPlan))
            window_.showView(name == "overview" ? View::Overview : View::Idempotency);
        else if (name == "edits" && isPlan)
            window_.showView(View::Edits);
        else if (const std::optional<EntryPage::Tab> tab = EntryPage::tabNamed(name))
            window_.showTab(*tab);
        else if (!name.isEmpty())
            complain(tr("--tab takes attributes, text, causes, source, json, verdict or, for a plan, idempotency."));
        awaitsVerdict_ = name == "overview";
        if (parser_.isSet("group") || parser_.isSet("filter"))
            window_.awaitAnalysis();
    }

    void takeScreenshot() {
        if (!parser_.isSet("screenshot"))
            return;
        if (const Result<void> written = saveScreenshot(window_, parser_.value("screenshot").toStdString()))
            QApplication::exit(0);
        else
            giveUp(toQt(written.error().message));
    }

    const QCommandLineParser& parser_;
    MainWindow& window_;
    Workbench& bench_;
    QList<void (Launch::*)()> steps_;
    bool awaitsVerdict_ = false;
    QTimer timer_;
};

/// The offscreen platform says this at every change of layout.
void dropSizeHintWarnings() {
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.contains("propagateSizeHints"))
                usual(type, context, message);
        });
}

int failToLaunch(const std::string& message) {
    std::fprintf(stderr, "tfloupe: %s\n", message.c_str());
    return 1;
}

} // namespace

int runWindow(int argc, char** argv) {
    // These need no display.
    for (const std::string_view argument : std::span(argv, argc).subspan(1))
        if (argument == "--version" || argument == "--help" || argument == "-h")
            qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    QApplication::setApplicationName("tfloupe");
    QApplication::setApplicationVersion(TFLOUPE_VERSION);
    QApplication::setDesktopFileName("org.tfloupe.tfloupe");
    dropSizeHintWarnings();
    QCommandLineParser parser;
    Launch::describe(parser);
    parser.process(arguments);
    const QString themeName = parser.value("theme");
    if (parser.isSet("theme") && themeName != "light" && themeName != "dark")
        return failToLaunch(Launch::tr("--theme takes light or dark.").toStdString());
    const Result<Opened> opened = Launch::whatToOpen(parser);
    if (!opened)
        return failToLaunch(opened.error().message);

    // The file is read while the window is being built.
    Workbench bench;
    std::vector<std::string> ruleFiles;
    for (const QString& path : parser.values("rules"))
        ruleFiles.push_back(path.toStdString());
    bench.analysis.useRuleFiles(std::move(ruleFiles));
    ProjectOptions options{parser.value("workspace").toStdString()};
    for (const QString& file : parser.values("var-file"))
        options.variableFiles.push_back(QFileInfo(file).absoluteFilePath().toStdString());
    if (const Result<void> set = bench.project.setOptions(options); !set)
        return failToLaunch(set.error().message);
    if (!opened->request.paths.empty())
        bench.opener.open(*opened);
    theme().choose(themeName.isEmpty()   ? settings::themeMode()
                   : themeName == "dark" ? Theme::Mode::Dark
                                         : Theme::Mode::Light,
                   settings::zoomPercent());
    if (!parser.isSet("screenshot"))
        QApplication::setWindowIcon(QIcon(":/icons/tfloupe.svg"));
    MainWindow window(bench);
    theme().styleWidgets();
    if (const QStringList size = parser.value("size").split('x'); size.size() == 2)
        window.resize(size[0].toInt(), size[1].toInt());
    else if (parser.isSet("screenshot"))
        window.resize(MainWindow::usualSize);
    if (parser.isSet("lesson"))
        window.lessons().open(parser.value("lesson"));
    window.show();
    const Launch launch(parser, window);
    const int exitCode = QApplication::exec();

    // Terraform must be stopped and its scratch copy removed. Nothing else is worth waiting for: a read from
    // standard input may never end, and freeing a large plan piece by piece takes a while.
    Reviews::flush();
    RunDialog::stopAll(window);
    std::fflush(nullptr);
    std::_Exit(exitCode);
}

} // namespace tfloupe
