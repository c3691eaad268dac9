#include "ui/window/cure_tools.h"

#include "core/report/diagnosis_report.h"
#include "ui/pages/idempotency_page.h"
#include "ui/pages/plan_delta.h"
#include "ui/theme/html.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/code_view.h"
#include "ui/window/task_dialog.h"

#include <QListWidget>

namespace tfloupe {
namespace {

/// Every cure that is an edit, with the safe ones ticked, above what the ticked ones change.
class FixAllDialog : public QDialog {
public:
    FixAllDialog(std::shared_ptr<const Diagnosis> diagnosis, const Treatment& treatment, QWidget* parent)
        : QDialog(parent), diagnosis_(std::move(diagnosis)),
          list_(styled(named(new QListWidget, "cures", CureTools::tr("Cures")), "boxed")),
          diff_(styled(named(new CodeView, "curesDiff", CureTools::tr("The edits")), "boxed")),
          write_(styled(makeButton("write", CureTools::tr("&Write and plan again…"), this, [this] { accept(); }),
                        "primary")) {
        named(this, "fixAllDialog")->setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(CureTools::tr("Fix all"));
        const std::vector<Cure> safe = safeCuresOf(*diagnosis_);
        std::set<Cure> ticked(safe.begin(), safe.end());
        ticked.insert(treatment.added().begin(), treatment.added().end());
        for (const Finding& finding : diagnosis_->findings)
            for (const NextStep& step : finding.steps)
                if (!step.edit.empty() && diagnosis_->needsOwnCure(finding))
                    addCure({&finding, &step}, ticked.contains({&finding, &step}), treatment.has({&finding, &step}));
        list_->setWordWrap(true);
        list_->setSpacing(2);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        QLabel* question =
            makePlainLabel(CureTools::tr("These edits will be written to your files. Those that would "
                                         "hide or give up something are not ticked. Nothing is applied."));
        question->setWordWrap(true);
        QPushButton* cancel = makeButton("cancel", CureTools::tr("Cancel"), this, [this] { reject(); });
        setLayout(
            makeColumn({question, list_, diff_, wrapLayout(makeRow({nullptr, write_, cancel}))}, {14, 14, 14, 12}, 10));
        resize(QSize(theme().zoomed(860), theme().zoomed(640)).boundedTo(parent->size()));
        connect(list_, &QListWidget::itemChanged, this, &FixAllDialog::showDiff);
        showDiff();
        question->setBuddy(list_);
        list_->setCurrentRow(0);
        list_->setFocus();
    }

    std::vector<Cure> chosen() const {
        std::vector<Cure> cures;
        for (int row = 0; row < list_->count(); ++row)
            if (list_->item(row)->checkState() == Qt::Checked)
                cures.push_back(offered_[row]);
        return cures;
    }

private:
    void addCure(Cure cure, bool isTicked, bool isAdded) {
        const std::string& unit = cure.finding->ref.unit->document().name;
        QString text = toQt(printable((unit.empty() ? "" : unit + ": ") + cure.finding->ref.entry->address) + ": " +
                            cure.step->text.plain());
        if (!cure.step->caution.empty())
            text += "\n! " + toQt(cure.step->caution.plain());
        auto* item = new QListWidgetItem(text, list_);
        item->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
        if (isAdded)
            item->setFlags(item->flags() & ~Qt::ItemIsEnabled);
        offered_.push_back(cure);
    }

    void showDiff() {
        const std::vector<Cure> cures = chosen();
        const Result<std::string> diff = Treatment::diffOf(cures);
        diff_->showLines(diff ? tonedDiff(*diff) : StyledText{{diff.error().message, Tone::Old}}, Language::Plain);
        write_->setEnabled(diff && !cures.empty());
    }

    std::shared_ptr<const Diagnosis> diagnosis_;
    std::vector<Cure> offered_;
    QListWidget* list_;
    CodeView* diff_;
    QPushButton* write_;
};

} // namespace

CureTools::CureTools(Workbench& bench, IdempotencyPage& page, ProjectBar& bar, NoticeBar& notices, QWidget* window)
    : QObject(window), bench_(bench), bar_(bar), notices_(notices), window_(window) {
    connect(&page, &IdempotencyPage::addRequested, this, [this](Cure cure) { report(bench_.cures.add({&cure, 1})); });
    connect(&page, &IdempotencyPage::undoRequested, this, [this](Cure cure) { report(bench_.cures.remove(cure)); });
    connect(&page, &IdempotencyPage::undoEarlierRequested, this, [this] { report(bench_.cures.undoEarlier()); });
    connect(&page, &IdempotencyPage::verifyRequested, this, [this](Cure cure) { offerTrial({cure}); });
    connect(&page, &IdempotencyPage::fixAllRequested, this, &CureTools::offerFixAll);
}

void CureTools::report(const Result<void>& outcome) {
    if (!outcome)
        notices_.report(outcome.error());
}

void CureTools::offerTrial(std::vector<Cure> cures) {
    const Result<CureTrial> trial = CureTrial::prepare(bench_.cures.treatment(), std::move(cures));
    if (!trial)
        return notices_.report(trial.error());
    const auto work = [trial = *trial, bundle = bench_.session.bundle(), diagnosis = bench_.analysis.diagnosis()](
                          const Progress& progress, const OutputListener& listener) {
        return trial.run(progress, asLines(listener)).map([](const CureTrial::Outcome& outcome) {
            using Kind = CureTrial::Outcome::Kind;
            return RunDialog::Ending{outcome.kind == Kind::Cured        ? Tone::New
                                     : outcome.kind == Kind::AfterApply ? Tone::Update
                                                                        : Tone::Old,
                                     [outcome] {
                                         return html::bold(html::of(outcome.sentence)) + "<br>" +
                                                (outcome.errors.empty() ? describeDelta(outcome.delta)
                                                                        : html::block(elided(outcome.errors, 1200)));
                                     }};
        });
    };
    makeRunDialog(tr("Verify with Terraform"), *trial, work, window_)->open();
}

void CureTools::offerFixAll() {
    auto* dialog = new FixAllDialog(bench_.analysis.diagnosis(), bench_.cures.treatment(), window_);
    connect(&bench_.session, &Session::bundleChanged, dialog, &QDialog::reject);
    connect(&bench_.analysis, &Analysis::diagnosed, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { fix(dialog->chosen()); });
    dialog->open();
}

void CureTools::fix(const std::vector<Cure>& cures) {
    if (const Result<void> written = bench_.cures.add(cures); !written)
        return notices_.report(written.error());
    // A plan from a file is made again with the variables that it records.
    if (bench_.project.shownRound())
        bar_.offerPlan();
    else
        offerTrial(cures);
}

} // namespace tfloupe
