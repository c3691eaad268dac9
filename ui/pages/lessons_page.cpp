#include "ui/pages/lessons_page.h"

#include "core/lesson/lesson.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

namespace tfloupe {

LessonsPage::LessonsPage() : RichText(24) {
    styled(named(this, "lessons", tr("Lessons")), "page");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&theme(), &Theme::changed, this, &LessonsPage::fit);
}

void LessonsPage::showEvent(QShowEvent* event) {
    RichText::showEvent(event);
    fit();
}

void LessonsPage::resizeEvent(QResizeEvent* event) {
    RichText::resizeEvent(event);
    fit();
}

void LessonsPage::fit() {
    const int columns = width() >= theme().zoomed(1200) ? 4 : width() >= theme().zoomed(700) ? 2 : 1;
    if (isVisible() && std::exchange(columns_, columns) != columns)
        compose([this](Links& links) { return composePage(links); });
}

QString LessonsPage::composePage(Links& links) {
    QStringList topics;
    std::string topic;
    for (const LessonSummary& lesson : builtInLessons()) {
        if (std::exchange(topic, lesson.topic) != lesson.topic)
            topics << html::heading(html::of(topic), colours().text, 18);
        topics.last() += html::paragraph(
            links.to(html::bold(html::of(lesson.title)), [this, id = toQt(lesson.id)] { Q_EMIT lessonRequested(id); }) +
                "<br>" + html::muted(html::of(lesson.summary)),
            10);
    }
    QString out =
        html::paragraph(html::sized(html::bold(html::text(tr("Learn"))), 1.6), 0) +
        html::paragraph(
            html::muted(html::text(tr("Predict what Terraform will do, then see a recording of what it did. "
                                      "Your own file stays open behind the lesson."))) +
                ' ' + links.to(html::text(tr("Open a teacher's lesson…")), [this] { Q_EMIT folderRequested(); }),
            4) +
        "<table width=100% cellspacing=0 style=\"margin-top:14px\">";
    for (qsizetype i = 0; i < topics.size(); ++i)
        out += QStringLiteral("%1<td width=%2% style=\"padding:0 24px 20px 0\">")
                   .arg(i % columns_ == 0 ? "<tr>" : "")
                   .arg(100 / columns_) +
               topics[i] + "</td>";
    return out + "</table>";
}

} // namespace tfloupe
