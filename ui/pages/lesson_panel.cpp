#include "ui/pages/lesson_panel.h"

#include "core/report/lesson_page.h"
#include "core/system/safe_write.h"
#include "ui/advice/playground_dialog.h"
#include "ui/theme/html.h"
#include "ui/theme/markdown.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QFileDialog>
#include <QShortcut>

namespace tfloupe {
namespace {
constexpr int mostChoiceKeys = 9;
} // namespace

LessonPanel::LessonPanel(Session& session, Opener& opener)
    : session_(session), opener_(opener), text_(styled(named(new RichText(16), "lessonText", tr("Lesson")), "page")),
      back_(makeButton("lessonBack", tr("&Back"), this, [this] { goToStep(step_ - 1); })),
      next_(styled(makeButton("lessonNext", {}, this,
                              [this] { step_ + 1 < lesson_->steps.size() ? goToStep(step_ + 1) : leave(); }),
                   "primary")) {
    styled(named(this, "lesson"), "page");
    QPushButton* quit = styled(makeButton("lessonLeave", tr("Leave"), this, [this] { leave(); }), "flat");
    setLayout(makeColumn({text_, wrapLayout(makeRow({quit, nullptr, back_, next_}, {10, 8, 10, 8}))}));
    hide();
    for (int i = 0; i < mostChoiceKeys; ++i)
        connect(new QShortcut(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + i), this), &QShortcut::activated, this,
                [this, i] { choose(i); });
    // Opening a file of one's own ends the lesson.
    connect(&session_, &Session::bundleChanged, this, [this] {
        if (isTeaching() && session_.bundle() != view().recording->bundle)
            finish();
    });
}

void LessonPanel::open(const QString& name) {
    job_.start([name = name.toStdString()](const Progress&) { return openLesson(name); },
               [this](Result<Lesson> lesson) {
                   if (!lesson) {
                       Q_EMIT failed(lesson.error());
                       return;
                   }
                   if (!isTeaching()) {
                       interrupted_ = session_.opened();
                       interruptedAt_ = session_.entry();
                       show();
                       Q_EMIT begun();
                   }
                   lesson_ = std::make_shared<Lesson>(std::move(*lesson));
                   choices_.clear();
                   goToStep(0);
               });
}

const LessonView& LessonPanel::view() const {
    return choices_.contains(step_) ? step().question->reveal : step().view;
}

void LessonPanel::goToStep(std::size_t index) {
    step_ = index;
    present();
}

void LessonPanel::choose(std::size_t choice) {
    if (!isTeaching() || !step().question || choice >= step().question->choices.size() || choices_.contains(step_))
        return;
    choices_[step_] = choice;
    present();
    text_->scrollToAnchor("answer");
}

void LessonPanel::present() {
    const LessonView& shown = view();
    if (session_.bundle() != shown.recording->bundle)
        opener_.adopt({.bundle = shown.recording->bundle,
                       .name = tr("lesson: %1").arg(toQt(printable(shown.recording->name))),
                       .applyLog = shown.recording->log,
                       .isBundled = true});
    Q_EMIT placeRequested(shown.entry, shown.path);

    const bool awaitsChoice = step().question && !choices_.contains(step_);
    Q_EMIT askingChanged(awaitsChoice);
    back_->setEnabled(step_ > 0);
    next_->setText(step_ + 1 == lesson_->steps.size() ? tr("Fi&nish") : tr("&Next"));
    next_->setEnabled(!awaitsChoice);
    text_->compose([this](Links& links) { return composeStep(links); });
    (awaitsChoice ? static_cast<QWidget*>(text_) : next_)->setFocus();
}

QString LessonPanel::composeStep(Links& links) {
    const QString position = tr("step %1 of %2").arg(step_ + 1).arg(lesson_->steps.size());
    QString out = html::paragraph(html::muted(html::of(lesson_->title) + " · " + html::text(position)), 0) +
                  html::heading(html::fromMarkdown(step().title, true), colours().text, 8) +
                  html::fromMarkdown(step().text);
    if (step().question)
        out += composeQuestion(*step().question, links);
    if (!view().recording->error.empty())
        out +=
            html::paragraph(html::bold(html::text(tr("Terraform said:"))), 10) + html::block(view().recording->error);
    // Links wrap, where more buttons would not fit beside large text.
    if (step().playground)
        out += html::paragraph(links.to(html::text(tr("Try an entry…")), [this] { openPlayground(); }), 12);
    if (step_ == 0 || step_ + 1 == lesson_->steps.size())
        out += html::paragraph(
            html::small(links.to(html::text(tr("Export this lesson as a web page…")), [this] { offerExport(); })), 16);
    return out;
}

void LessonPanel::openPlayground() {
    const LessonView& shown = step().view;
    (new PlaygroundDialog(shown.recording->bundle, shown.entry, shown.path, toQt(*step().playground), parentWidget()))
        ->open();
}

void LessonPanel::offerExport() {
    auto* dialog = new QFileDialog(window(), tr("Export the lesson"), {}, tr("A web page (*.html)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("html");
    dialog->selectFile(toQt(lesson_->id) + ".html");
    connect(dialog, &QFileDialog::fileSelected, this, [this, lesson = lesson_](const QString& path) {
        export_.start([lesson, path](const Progress&) { return writeFile(path.toStdString(), lessonPage(*lesson)); },
                      [this, path](const Result<void>& written) {
                          if (written)
                              Q_EMIT exported(path);
                          else
                              Q_EMIT failed(written.error());
                      });
    });
    dialog->open();
}

QString LessonPanel::composeQuestion(const LessonQuestion& question, Links& links) {
    const auto chosen = choices_.find(step_);
    QString out;
    for (std::size_t i = 0; i < question.choices.size(); ++i) {
        const QString choice = html::fromMarkdown(question.choices[i], true);
        if (chosen == choices_.end())
            out += html::paragraph(html::muted(html::of(code(fmt::format("Alt+{} ", i + 1)))) +
                                       links.to(choice, [this, i] { choose(i); }),
                                   8);
        else if (i == question.answer)
            out += html::paragraph(html::bold(html::coloured("✓ " + choice, colours().added.ink)), 8);
        else
            out += html::paragraph(
                i == chosen->second ? html::coloured("✕ " + choice, colours().removed.ink) : html::muted(choice), 8);
    }
    if (chosen == choices_.end())
        return out;
    const QString verdict = chosen->second == question.answer ? tr("Right.") : tr("Not so.");
    return out +
           html::paragraph("<a name=\"answer\"></a>" + html::bold(html::text(verdict)) + ' ' +
                               html::text(tr("The window now shows what Terraform really did.")),
                           14) +
           html::fromMarkdown(question.explanation);
}

void LessonPanel::finish() {
    text_->compose({});
    lesson_.reset();
    interrupted_ = {};
    hide();
    Q_EMIT askingChanged(false);
    Q_EMIT ended();
}

void LessonPanel::leave() {
    const Opened interrupted = interrupted_;
    finish();
    opener_.adopt(interrupted);
    Q_EMIT placeRequested(interruptedAt_, {});
    Q_EMIT returned();
}

} // namespace tfloupe
