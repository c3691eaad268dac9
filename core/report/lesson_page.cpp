#include "core/report/lesson_page.h"

#include "core/causes/headline.h"
#include "core/report/entry_text.h"
#include "core/report/html_page.h"
#include "core/report/report_content.h"
#include "core/report/source_text.h"

#include <QRegularExpression>

namespace tfloupe {
namespace {

constexpr std::string_view lessonStyle = R"(body { max-width: 52rem; }
section { border-top: 1px solid var(--line); margin-top: 1.7rem; }
details { border: 0; }
pre { white-space: pre-wrap; }
fieldset { border: 1px solid var(--line); border-radius: 6px; margin: 1rem 0; min-width: 0; }
label { cursor: pointer; line-height: 2; }
.item { margin: .2rem 0 .2rem 1rem; }
.verdict, .answer { display: none; font-size: 1rem; }
input:checked + label .verdict { display: inline; }
input:checked ~ .answer { display: block; }
@media print { .answer { display: block; } }
)";

/// The window has Qt read Markdown, which needs QtGui. This is what a lesson may use of it within a line.
std::string lessonLineHtml(std::string_view markdown) {
    static const QRegularExpression span(R"(\\(?<escaped>[[:punct:]])|(`+)(?<code>.+?)\2|)"
                                         R"((\*\*|\b__)(?<strong>\S.*?)\4|(\*|\b_)(?<emphasis>\S.*?)(?<!\s)\6|)"
                                         R"(!\[[^\]]*\]\([^)]*\)|\[(?<link>[^\]]*)\]\([^)]*\))");
    const QString text = QString::fromStdString(escaped(markdown, Escaping::Block));
    std::string html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : span.globalMatch(text)) {
        const auto part = [&](const char* name) { return match.captured(QLatin1String(name)).toStdString(); };
        html += escapedHtml(text.mid(done, match.capturedStart() - done).toStdString() + part("escaped"));
        if (!part("code").empty())
            html += fmt::format("<code>{}</code>", escapedHtml(part("code")));
        for (const auto& [name, tag] : {std::pair{"strong", "b"}, {"emphasis", "em"}, {"link", "span"}})
            if (!part(name).empty())
                html += fmt::format("<{0}>{1}</{0}>", tag, lessonLineHtml(part(name)));
        done = match.capturedEnd();
    }
    return html + escapedHtml(text.mid(done).toStdString());
}

std::string lessonTextHtml(std::string_view markdown) {
    static const QRegularExpression item(R"(^(?:[-*+]|(\d+[.)])|(#+)) +)");
    std::string html;
    std::string paragraph;
    bool isItem = false;
    bool inCode = false;
    const auto endParagraph = [&] {
        if (!paragraph.empty())
            html += fmt::format("<p{}>{}</p>\n", isItem ? " class=\"item\"" : "", lessonLineHtml(trimmed(paragraph)));
        paragraph.clear();
        isItem = false;
    };
    for (const std::string_view line : splitLines(markdown)) {
        const std::string_view words = trimmed(line);
        if (words.starts_with("```")) {
            endParagraph();
            html += std::exchange(inCode, !inCode) ? "</pre>\n" : "<pre>";
        } else if (inCode) {
            html += escapedHtml(escaped(line, Escaping::Block)) + '\n';
        } else if (const auto match = item.match(QString::fromUtf8(words)); match.hasMatch() || words.empty()) {
            endParagraph();
            isItem = match.hasMatch() && !match.hasCaptured(2);
            if (match.hasMatch())
                paragraph = fmt::format("{}{} ", isItem && !match.hasCaptured(1) ? "• " : "",
                                        words.substr(match.hasCaptured(1) ? 0 : match.capturedEnd()));
        } else {
            paragraph.append(words) += ' ';
        }
    }
    endParagraph();
    return inCode ? html + "</pre>\n" : html;
}

std::string foldedHtml(const std::string& summary, const std::string& content, bool isOpen) {
    return fmt::format("<details{}><summary>{}</summary>{}</details>\n", isOpen ? " open" : "", summary, content);
}

/// What the window would show: the entry in the open, and the rest of the recording folded.
std::string lessonViewHtml(const LessonView& view) {
    const Bundle& bundle = *view.recording->bundle;
    const Unit& unit = *bundle.units.front();
    const bool isState = unit.document().isState();
    std::string html;
    for (const Prose& notice : bundle.notices)
        html += fmt::format("<p class=\"caution\">{}</p>\n", proseHtml(notice));
    if (!view.recording->error.empty())
        html += foldedHtml("Terraform said", diffHtml({{view.recording->error, Tone::Old}}), true);
    if (!isState)
        html += fmt::format("<p class=\"strong\">Plan: {}</p>\n", escapedHtml(bundle.counts().summaryLine()));
    for (const Entry& entry : unit.document().entries) {
        const bool isSubject = &entry == view.entry.entry;
        if (!isSubject && (isState || entry.section != Section::Resource || !entry.isChanged()))
            continue;
        const DiffTree::Shared tree = unit.diff(entry);
        const std::string name = proseHtml(code(entry.address));
        if (const SourceBlock* block = isSubject ? sourceBlockOf(unit, entry) : nullptr)
            html += foldedHtml(
                "The source of " + name,
                diffHtml({{escaped(shownSourceText(unit, *tree, block->definition()), Escaping::Block)}}), isState);
        const bool isRowFolded = isSubject && !view.path.empty() && !tree->closest(view.path).differs();
        html += foldedHtml(isState ? "The state of " + name
                                   : fmt::format("{}: {}", name, proseHtml(headline(unit, entry, *tree))),
                           diffHtml(entryText(entry, *tree, isState || isRowFolded)), isSubject && !isState);
    }
    return html;
}

std::string lessonQuestionHtml(const LessonQuestion& question, std::size_t number) {
    std::string html = "<fieldset><legend>Your prediction</legend>\n";
    for (std::size_t i = 0; i < question.choices.size(); ++i)
        html += fmt::format(R"(<input type="radio" name="q{0}" id="q{0}-{1}"><label for="q{0}-{1}"> {2} )"
                            "<span class=\"verdict {3}</span></label><br>\n",
                            number, i, lessonLineHtml(question.choices[i]),
                            i == question.answer ? "new\">✓ Right." : "old\">✕ Not so.");
    return html + fmt::format("<div class=\"answer\"><p class=\"strong\">Answer: {}</p>\n{}{}</div></fieldset>\n",
                              lessonLineHtml(question.choices[question.answer]), lessonTextHtml(question.explanation),
                              lessonViewHtml(question.reveal));
}

} // namespace

std::string lessonPage(const Lesson& lesson) {
    std::string html = pageOpening(printable(lesson.title), lessonStyle) +
                       fmt::format("<p class=\"muted\">{}</p>\n", proseHtml(lesson.summary));
    std::size_t number = 0;
    for (const LessonStep& step : lesson.steps) {
        ++number;
        html += fmt::format("<section><h2><span>{}.</span> {}</h2>\n{}{}{}</section>\n", number,
                            lessonLineHtml(step.title), lessonViewHtml(step.view), lessonTextHtml(step.text),
                            step.question ? lessonQuestionHtml(*step.question, number) : "");
    }
    return html.append(pageClosing);
}

} // namespace tfloupe
