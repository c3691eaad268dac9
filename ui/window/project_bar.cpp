#include "ui/window/project_bar.h"

#include "ui/theme/html.h"
#include "ui/widgets/builders.h"
#include "ui/window/task_dialog.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

namespace tfloupe {
namespace {

QString describePlanErrors(std::span<const PlanError> errors, std::size_t most) {
    QStringList parts;
    for (const PlanError& error : errors.first(std::min(errors.size(), most))) {
        const QString message = toQt(elided(error.message, 500));
        QString part = html::bold(html::text(message.section('\n', 0, 0))) + ' ' +
                       html::text(message.section('\n', 1).simplified());
        if (!error.file.empty())
            part += "<br>" + html::mono(fmt::format("{}:{}  {}", error.file, error.line,
                                                    elided(trimmed(error.sourceLine), 160)));
        parts << part;
    }
    if (errors.size() > most)
        parts << html::text(
            ProjectBar::tr("And %L1 more: the output of the plan lists them.").arg(errors.size() - most));
    return parts.join("<br>");
}

struct PlanTask {
    Project project;
    Initialising initialising;

    std::vector<Prose> description() const { return project.description(initialising); }
    std::vector<Invocation> commands() const { return project.commands(initialising); }
};

} // namespace

ProjectBar::ProjectBar(Workbench& bench, NoticeBar& notices)
    : model_(bench.project), notices_(notices), about_(named(new RichLabel, "project", tr("Project"))),
      rounds_(named(new QComboBox, "rounds", tr("The plans so far"))),
      plan_(styled(makeButton("plan", {}, this, [this] { offerPlan(); }), "primary")),
      news_(named(new Callout, "projectNews", tr("About the project"))) {
    QBoxLayout* row =
        makeRow({about_, rounds_, makeButton("planOptions", tr("Variables…"), this, [this] { offerOptions(); }), plan_},
                {14, 5, 10, 5});
    row->setStretchFactor(about_, 1);
    plan_->setToolTip(tr("Shows the commands and asks first (Ctrl+F5)"));
    rounds_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setLayout(makeColumn({styled(wrapLayout(row), "head"), news_}));
    connect(rounds_, &QComboBox::activated, this, [this](int round) {
        awaitsDiagnosis_ = true;
        model_.showRound(round);
    });
    connect(&model_, &ProjectModel::changed, this, &ProjectBar::refresh);
    connect(&model_, &ProjectModel::planWanted, this, &ProjectBar::offerPlan, Qt::QueuedConnection);
    connect(&bench.analysis, &Analysis::diagnosed, this, [this, &bench] {
        const Diagnosis& diagnosis = *bench.analysis.diagnosis();
        const PlanHistory::Round* round = model_.shownRound();
        const bool isNews = std::exchange(awaitsDiagnosis_, false) && round &&
                            (round->delta || diagnosis.perpetualChanges + diagnosis.doubtfulChanges > 0);
        if (isNews || bench.session.bundle()->isForetold)
            Q_EMIT diagnosisWanted();
    });
    refresh();
}

QString ProjectBar::describeProject() const {
    const Project& project = *model_.project();
    QStringList facts{toQt(printable(project.programName())),
                      tr("workspace %1").arg(toQt(printable(project.workspace())))};
    for (const std::string& file : project.options().variableFiles)
        facts << toQt(printable(file.substr(file.rfind('/') + 1)));
    if (const PlanHistory::Round* round = model_.shownRound(); round && round->delta)
        facts << tr("%L1 fixed, %L2 kept, %L3 added")
                     .arg(round->delta->fixed.size())
                     .arg(round->delta->kept.size())
                     .arg(round->delta->added.size());
    return html::bold(html::of(QFileInfo(toQt(project.directory())).fileName().toStdString())) + "&nbsp; " +
           html::muted(html::text(facts.join(" · ")));
}

void ProjectBar::refresh() {
    setVisible(model_.project() != nullptr);
    if (!model_.project())
        return about_->compose({});
    about_->compose([this](Links&) { return describeProject(); });
    rounds_->clear();
    for (const PlanHistory::Round& round : model_.history().rounds()) {
        rounds_->addItem(
            (round.followsApply ? tr("Plan %1, after an apply") : tr("Plan %1")).arg(rounds_->count() + 1));
        if (&round == model_.shownRound())
            rounds_->setCurrentIndex(rounds_->count() - 1);
    }
    rounds_->setVisible(rounds_->count() > 1);
    plan_->setText(model_.history().latest() ? tr("Plan again…") : tr("Plan…"));
    if (model_.isOutdated())
        return news_->compose(Tone::Update, [this](Links& links) {
            return html::text(tr("The source has changed since the last plan.")) + "&nbsp; " +
                   links.to(html::bold(html::text(tr("Plan again…"))), [this] { offerPlan(); });
        });
    news_->compose(Tone::Old, [this](Links&) { return describePlanErrors(model_.errors(), 2); });
}

void ProjectBar::offerPlan() {
    if (model_.project())
        offerPlanWith(model_.project()->needsInit() ? Initialising::First : Initialising::No);
}

void ProjectBar::offerPlanWith(Initialising initialising) {
    const PlanTask task{*model_.project(), initialising};
    const std::vector<PlanHistory::Round>& rounds = model_.history().rounds();
    const auto conclude = [this, initialising](const ProjectPlan& plan) {
        awaitsDiagnosis_ = plan.bundle != nullptr;
        model_.take(plan);
        if (!plan.needsInit || initialising == Initialising::First)
            return describePlanErrors(plan.errors, 3);
        QTimer::singleShot(0, this, [this] { offerPlanWith(Initialising::First); });
        return QString();
    };
    const auto work = [task, conclude, earlier = rounds.empty() ? nullptr : rounds.back().plan.bundle](
                          const Progress& progress, const OutputListener& listener) {
        return task.project.plan(task.initialising, earlier.get(), progress, asLines(listener))
            .map([&](const ProjectPlan& plan) { return RunDialog::Ending{Tone::Old, [=] { return conclude(plan); }}; });
    };
    makeRunDialog(initialising == Initialising::First ? tr("Initialise and plan") : tr("Plan"), task, work, window())
        ->open();
}

void ProjectBar::offerOptions() {
    const Project& project = *model_.project();
    auto* dialog = named(new QDialog(window()), "optionsDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Workspace and variables"));
    auto* workspace = named(new QLineEdit(toQt(project.options().workspace)), "workspace", tr("Workspace"));
    workspace->setPlaceholderText(tr("The selected one"));
    auto* files = styled(named(new QPlainTextEdit, "variableFiles", tr("Variable files")), "boxed");
    files->setPlainText(toQt(joined(project.options().variableFiles, "\n")));
    files->setPlaceholderText(tr("One on each line. terraform.tfvars and *.auto.tfvars are read anyway."));
    files->setTabChangesFocus(true);
    const QDir folder(toQt(project.directory()));
    QPushButton* browse = makeButton("browse", tr("&Add a file…"), dialog, [dialog, files, folder] {
        for (const QString& file : QFileDialog::getOpenFileNames(dialog, tr("Choose variable files"), folder.path()))
            files->appendPlainText(file);
    });
    QPushButton* keep = styled(makeButton("keep", tr("OK"), dialog, [dialog] { dialog->accept(); }), "primary");
    auto* form = new QFormLayout;
    form->addRow(tr("&Workspace"), workspace);
    form->addRow(tr("Variable &files"), files);
    QPushButton* cancel = makeButton("cancel", tr("Cancel"), dialog, [dialog] { dialog->reject(); });
    dialog->setLayout(
        makeColumn({wrapLayout(form), wrapLayout(makeRow({browse, nullptr, keep, cancel}))}, {14, 14, 14, 12}, 10));
    dialog->resize(theme().zoomed(620), theme().zoomed(260));
    keep->setDefault(true);
    connect(dialog, &QDialog::accepted, this, [this, workspace, files, folder] {
        ProjectOptions options{workspace->text().trimmed().toStdString()};
        for (const QString& line : files->toPlainText().split('\n'))
            if (!line.trimmed().isEmpty())
                options.variableFiles.push_back(folder.absoluteFilePath(line.trimmed()).toStdString());
        if (const Result<void> done = model_.setOptions(options); !done)
            notices_.report(done.error());
    });
    dialog->open();
}

} // namespace tfloupe
