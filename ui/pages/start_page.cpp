#include "ui/pages/start_page.h"

#include "core/lesson/lesson.h"
#include "ui/models/settings.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QDir>

#include <algorithm>

namespace tfloupe {
namespace {

constexpr std::string_view planCommands = "terraform plan -out=tfplan\nterraform show -json tfplan > plan.json";
constexpr int cardWidth = 370;

QString titled(const QString& title, const QString& text, qreal scale) {
    return html::paragraph(html::sized(html::bold(html::text(title)), scale), 0) +
           html::paragraph(html::muted(html::text(text)), 4);
}

} // namespace

StartPage::StartPage(Navigation& navigation) : navigation_(navigation) {
    named(this, "start", tr("Start"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&navigation_, &Navigation::changed, this, &StartPage::refresh, Qt::QueuedConnection);
    connect(&theme(), &Theme::changed, this, &StartPage::fit);
}

void StartPage::build() {
    head_ = named(new RichLabel, "startHead");
    foot_ = named(new RichLabel, "startFoot", tr("Making a plan, and recent files"));
    row_ = makeRow({}, {}, 14);
    QBoxLayout* column = makeColumn({head_, wrapLayout(row_), foot_, nullptr}, {}, 16);
    setWidget(styled(wrapLayout(column), "page"));
    addCard(Purpose::Review, "startReview", tr("Open a plan or state…"), &StartPage::browseRequested);
    addCard(Purpose::Diagnose, "startDiagnose", tr("Open a project…"), &StartPage::projectRequested);
    addCard(Purpose::Learn, "startLearn", tr("Choose a lesson"), nullptr);
}

void StartPage::addCard(Purpose purpose, const char* id, const QString& button, void (StartPage::*request)()) {
    Card card{.about = new RichLabel, .more = new RichLabel};
    card.first = styled(makeButton("", button, this,
                                   [this, purpose, request] {
                                       if (!request)
                                           return navigation_.pursue(purpose);
                                       navigation_.intend(purpose);
                                       Q_EMIT(this->*request)();
                                   }),
                        "primary");
    card.first->setObjectName(QString(id) + "Button");
    named(card.more, id, tr("Other ways to start"));
    card.frame =
        styled(wrapLayout(makeColumn({card.about, wrapLayout(makeRow({card.first, nullptr})), card.more, nullptr},
                                     {16, 14, 16, 14}, 10)),
               "card");
    row_->addWidget(card.frame, 1);
    cards_.push_back(card);
}

void StartPage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    // Apart from closing a file, which is a frame's work by itself.
    QMetaObject::invokeMethod(this, &StartPage::refresh, Qt::QueuedConnection);
}

void StartPage::refresh() {
    if (!isVisible() || navigation_.view() != View::Start)
        return;
    if (cards_.empty())
        build();
    const std::optional<Purpose> chosen = navigation_.purpose();
    head_->compose([chosen](Links&) {
        return chosen
                   ? QString()
                   : titled("tfloupe",
                            tr("What a Terraform or OpenTofu plan changes, why, what can hurt, and what stops it."), 2);
    });
    const std::pair<QString, QString> texts[] = {
        {tr("Review a plan"),
         tr("See what can hurt, what is destroyed and which edit is behind it. Then tick each change off.")},
        {tr("End a perpetual diff"),
         tr("Find out why a plan never comes out empty, pick the cure, and plan again. Nothing is applied.")},
        {tr("Learn"),
         tr("Predict what Terraform will do, then see what it really did. Each lesson takes a few minutes.")}};
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const auto purpose = static_cast<Purpose>(i);
        cards_[i].frame->setVisible(chosen.value_or(purpose) == purpose);
        cards_[i].about->compose([text = texts[i]](Links&) { return titled(text.first, text.second, 1.3); });
        cards_[i].more->compose([this, purpose](Links& links) { return composeMore(purpose, links); });
    }
    foot_->compose([this](Links& links) { return composeFoot(links); });
    setFocusProxy(cards_.at(static_cast<std::size_t>(chosen.value_or(Purpose::Review))).first);
    fit();
    setFocus();
}

QString StartPage::composeMore(Purpose purpose, Links& links) {
    const auto link = [&](const QString& text, std::function<void()> run) {
        return links.to(html::text(text), [this, purpose, run = std::move(run)] {
            navigation_.intend(purpose);
            run();
        });
    };
    const auto example = [](const QString& title, const QString& text) {
        return html::paragraph(title + "<br>" + html::muted(text), 8);
    };
    QString out;
    if (purpose == Purpose::Learn) {
        out = html::paragraph(html::text(tr("Or start at the beginning of a topic:")), 0);
        const std::vector<LessonSummary>& lessons = builtInLessons();
        for (auto first = lessons.begin(); first != lessons.end();) {
            const auto count = std::ranges::count(lessons, first->topic, &LessonSummary::topic);
            out +=
                example(links.to(html::of(first->topic), [this, id = toQt(first->id)] { Q_EMIT lessonRequested(id); }),
                        html::text(tr("%1 lessons").arg(count)));
            first += count;
        }
        return out;
    }
    const QString paste = purpose == Purpose::Review ? tr("paste console text") : tr("paste a question");
    out =
        html::paragraph((purpose == Purpose::Review
                             ? tr("Or drop a file here, %1, or try a sample:")
                             : tr("Or %1, %2, or try a sample:")
                                   .arg(link(tr("open the plan that came back"), [this] { Q_EMIT browseRequested(); })))
                            .arg(link(paste, [this] { Q_EMIT pasteRequested(); })),
                        0);
    for (const Sample& sample : samples())
        if (sample.purpose == purpose)
            out += example(link(sample.title, [this, sample] { Q_EMIT sampleRequested(sample); }),
                           html::text(sample.description));
    return out;
}

QString StartPage::composeFoot(Links& links) {
    QString out;
    const QStringList recent = settings::recentFiles();
    if (!recent.isEmpty())
        out += html::heading(html::text(tr("Recent")), colours().text, 0);
    for (const QString& path : recent)
        out += html::paragraph(links.to(html::of(QDir::toNativeSeparators(path).toStdString()),
                                        [this, path] { Q_EMIT fileRequested(path); }),
                               4);
    out += html::paragraph(html::text(tr("Plan JSON tells the most. These two commands make it.")) + ' ' +
                               links.to(html::text(tr("Copy")), [this] { copyToClipboard(toQt(planCommands), this); }),
                           recent.isEmpty() ? 0 : 16);
    return out + html::block(planCommands);
}

void StartPage::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fit();
}

void StartPage::fit() {
    if (cards_.empty())
        return;
    const bool isRow = !navigation_.purpose() && width() >= theme().zoomed(cardWidth * 5 / 2);
    row_->setDirection(isRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    const int margin = std::max(20, (width() - theme().zoomed(cardWidth * (isRow ? 3 : 2))) / 2);
    widget()->layout()->setContentsMargins(margin, std::clamp(height() / 20, 16, 60), margin, 16);
}

} // namespace tfloupe
