#include "ui/advice/playground_dialog.h"

#include "core/advice/playground.h"
#include "core/diff/words.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QGridLayout>
#include <QLineEdit>

namespace tfloupe {
namespace {

/// `text`, with the lines that `reference` lacks in `tone`.
StyledText tonedAgainst(const std::string& text, const std::string& reference, Tone tone) {
    StyledText lines = plainLines(text);
    for (const LinePair& pair : alignLines(reference, text))
        if (pair.differs() && pair.afterNumber > 0)
            lines.at(pair.afterNumber - 1).tone = tone;
    return lines;
}

} // namespace

PlaygroundDialog::PlaygroundDialog(Bundle::Shared bundle, EntryRef ref, Path path, const QString& ignore,
                                   QWidget* parent)
    : QDialog(parent), bundle_(std::move(bundle)), ref_(ref), path_(std::move(path)),
      verdict_(named(new Callout, "playgroundVerdict", tr("The verdict on the entry"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Try an entry on %1").arg(toQt(printable(ref.entry->address))));
    auto* field = named(new QLineEdit(ignore), "playgroundEntry", tr("The entry"));
    field->setFont(theme().codeFont());
    const QStringList titles{tr("1. Configuration"), tr("2. Prior state"), tr("3. After ignoring"),
                             tr("4. Predicted result")};
    resize(parent->window()->size() * 0.9);
    const int perRow = width() < theme().zoomed(800) ? 2 : 4;
    auto* columns = new QGridLayout;
    columns->setContentsMargins({});
    columns->setSpacing(8);
    for (int i = 0; i < titles.size(); ++i) {
        steps_.at(i) = styled(named(new CodeView, "playgroundStep", titles[i]), "boxed");
        columns->addWidget(wrapLayout(makeColumn({makePlainLabel(titles[i]), steps_.at(i)}, {}, 4)), i / perRow,
                           i % perRow);
    }
    QLabel* legend = styled(
        makePlainLabel(tr("Amber differs from the prior state. Blue was copied from it by the entry.")), "muted");
    legend->setWordWrap(true);
    QBoxLayout* foot = makeRow({legend, makeButton("close", tr("Close"), this, [this] { accept(); })});
    foot->setStretch(0, 1);
    QBoxLayout* column = makeColumn({wrapLayout(makeRow({makePlainLabel("ignore_changes"), field})), verdict_,
                                     wrapLayout(columns), wrapLayout(foot)},
                                    {14, 14, 14, 12}, 10);
    column->setStretch(2, 1);
    setLayout(column);
    connect(field, &QLineEdit::textChanged, this, &PlaygroundDialog::walk);
    field->setFocus();
    walk(ignore);
}

void PlaygroundDialog::walk(const QString& ignore) {
    const std::string typed = ignore.trimmed().isEmpty() ? "[]" : ignore.toStdString();
    job_.start([bundle = bundle_, ref = ref_, path = path_,
                typed](const Progress& progress) { return walkThrough(*ref.unit, *ref.entry, path, typed, progress); },
               [this](const Walkthrough& steps) {
                   steps_[0]->showLines(tonedAgainst(steps.configuration, steps.priorState, Tone::Update),
                                        Language::Terraform);
                   steps_[1]->showText(steps.priorState, Language::Terraform);
                   steps_[2]->showLines(tonedAgainst(steps.configurationAfterIgnoring, steps.configuration, Tone::New),
                                        Language::Terraform);
                   steps_[3]->showLines(tonedAgainst(steps.predicted, steps.priorState, Tone::Update),
                                        Language::Terraform);
                   const Judgement::Kind kind = steps.judgement.verdict;
                   verdict_->compose(kind == Judgement::Kind::Works       ? Tone::New
                                     : kind == Judgement::Kind::Uncertain ? Tone::Update
                                                                          : Tone::Old,
                                     [judgement = steps.judgement](Links&) {
                                         return html::bold(html::of(judgement.title)) + "<br>" +
                                                html::of(judgement.explanation);
                                     });
               },
               Job::blink);
}

} // namespace tfloupe
