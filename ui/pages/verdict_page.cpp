#include "ui/pages/verdict_page.h"

#include "core/causes/headline.h"
#include "core/lesson/links.h"
#include "core/report/risk_report.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/lesson_link.h"

namespace tfloupe {
namespace {

QTextBlockFormat spacedAbove(int pixels) {
    QTextBlockFormat format;
    format.setTopMargin(theme().zoomed(pixels));
    return format;
}

BrowserLine plainLine(const QString& html, int spaceAbove) {
    return {[html](Links&) { return html; }, spacedAbove(spaceAbove)};
}

BrowserLine verdictTitle(const QString& title) {
    const QString size = QStringLiteral("<span style=\"font-size:%1pt\">").arg(theme().font(1.08).pointSizeF());
    return plainLine(size + html::bold(html::text(title)) + "</span>", 14);
}

/// Of a line's text: the tick and the sign hang to its left.
int lineIndent() {
    return theme().zoomed(114);
}

/// An address that does not fit on a line breaks at its dots, and not within a name.
QString wrappableTitle(const std::string& title, int room) {
    QString text = toQt(title).replace(" × ", "\u00a0×\u00a0");
    if (QFontMetrics(theme().font()).horizontalAdvance(text) > room)
        text.replace('-', "-\u2060").replace('.', ".\u200b").replace('[', "\u200b[");
    return html::text(text);
}

QString inTone(const QString& content, Tone tone) {
    return html::bold(html::coloured(content, colours().of(tone).ink));
}

} // namespace

VerdictPage::VerdictPage(const Session& session, const Analysis& analysis, Filters& filters, Reviews& reviews)
    : session_(session), analysis_(analysis), filters_(filters), reviews_(reviews),
      sentence_(named(new Callout, "verdict", tr("Verdict"))),
      copy_(makeButton("copyVerdict", tr("Copy"), this, [this] { Q_EMIT copyRequested(); })),
      body_(named(new LineBrowser, "overview", tr("Risks and changes"))) {
    copy_->setToolTip(tr("Copy this page as a pull-request comment, in Markdown"));
    copy_->setAccessibleName(tr("Copy as a pull-request comment"));
    body_->setAccessibleDescription(tr("Up and Down move between lines, Enter opens one, and Space ticks it."));
    QBoxLayout* head = makeRow({sentence_, copy_}, {14, 10, 14, 0}, 10);
    head->setStretchFactor(sentence_, 1);
    QBoxLayout* column = makeColumn({wrapLayout(head), body_});
    column->setStretchFactor(body_, 1);
    setLayout(column);
    setFocusProxy(body_);
    connect(&session_, &Session::bundleChanged, this, &VerdictPage::refresh);
    connect(&analysis_, &Analysis::surveyed, this, &VerdictPage::refresh);
    connect(&reviews_, &Reviews::changed, this, &VerdictPage::refresh);
    connect(&theme(), &Theme::changed, this, &VerdictPage::refresh);
}

void VerdictPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void VerdictPage::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    refresh();
}

void VerdictPage::refresh() {
    // Lines that point into an earlier overview must go with it.
    if (overview_ != analysis_.overview() && (!isVisible() || !analysis_.overview())) {
        body_->setLines({});
        overview_.reset();
    }
    if (!isVisible())
        return;
    overview_ = analysis_.overview();
    const QString counts = session_.bundle() ? toQt(session_.bundle()->counts().summaryLine()) : QString();
    const QString sentence = !overview_                   ? html::text(tr("%1. Checking what can hurt…").arg(counts))
                             : overview_->verdict.empty() ? html::text(counts + '.')
                                                          : html::of(overview_->verdict);
    sentence_->compose(overview_ && overview_->worst ? toneOf(*overview_->worst) : Tone::Plain,
                       [sentence](Links&) { return html::heading(sentence, colours().text, 0); });
    sentence_->setAccessibleDescription(overview_ && !overview_->verdict.empty() ? toQt(overview_->verdict.plain())
                                                                                 : counts);
    copy_->setEnabled(bool(overview_));
    body_->setLines(overview_ ? linesOfPage() : std::vector<BrowserLine>());
}

std::vector<BrowserLine> VerdictPage::linesOfPage() {
    std::vector<BrowserLine> lines;
    addEnvironments(overview_->environments, lines);
    for (const OverviewSection& section : overview_->sections)
        addSection(section, lines);
    if (overview_->lacksCauses)
        lines.push_back(plainLine(html::muted(html::text(tr("Tracing what leads to each change…"))), 14));
    if (lines.empty() && overview_->scope.empty())
        lines.push_back(plainLine(html::muted(html::text(tr("Nothing is tainted, deposed or failing."))), 0));
    if (!overview_->scope.empty())
        lines.push_back(verdictTitle(tr("What was checked")));
    for (const Prose& sentence : overview_->scope)
        lines.push_back(plainLine(html::muted(html::of(sentence)), 4));
    // A line stays on the page for a moment after the next overview has come.
    for (BrowserLine& line : lines)
        line.compose = [keeps = overview_, compose = std::move(line.compose)](Links& links) { return compose(links); };
    return lines;
}

void VerdictPage::addEnvironments(const EnvironmentMatrix& matrix, std::vector<BrowserLine>& lines) {
    if (matrix.rows.empty())
        return;
    lines.push_back(verdictTitle(tr("Environments (%L1 differing)").arg(matrix.differing)));
    const QFontMetrics plain(theme().font(1, QFont::Bold));
    const QFontMetrics fixed(theme().codeFont());
    const auto cellOf = [](EntryRef cell) {
        return (cell && cell.entry->isChanged() ? toQt(glyphOf(*cell.entry)) + ' ' : "") + toQt(cellText(cell));
    };
    QList<QTextOption::Tab> stops;
    QString names;
    for (std::size_t column = 0; column < matrix.names.size(); ++column) {
        int width = column == 0 ? 0 : plain.horizontalAdvance(toQt(matrix.names[column - 1]));
        for (const EnvironmentRow& row : matrix.rows)
            width = std::max(width, column == 0 ? fixed.horizontalAdvance(toQt(row.title))
                                                : plain.horizontalAdvance(cellOf(row.cells[column - 1])));
        stops.emplace_back((stops.isEmpty() ? 0 : stops.back().position) + width + theme().zoomed(22),
                           QTextOption::LeftTab);
        names += '\t' + html::bold(html::text(toQt(matrix.names[column])));
    }
    QTextBlockFormat format = spacedAbove(5);
    format.setTabPositions(stops);
    format.setNonBreakableLines(true);
    lines.push_back({[names](Links&) { return names; }, format});
    for (const EnvironmentRow& row : matrix.rows) {
        const auto compose = [this, &row, cellOf](Links& links) {
            QString out = html::of(code(row.title));
            for (const EntryRef cell : row.cells)
                out += '\t' + (!cell || !cell.entry->isChanged()
                                   ? html::muted(html::text(cellOf(cell)))
                                   : links.to(
                                         inTone(html::text(cellOf(cell)), toneOf(*cell.entry)),
                                         [this, cell] { Q_EMIT entryRequested(cell, {}); }, true));
            return out;
        };
        lines.push_back({compose, format, {}, [&matrix, &row] {
                             QStringList parts{toQt(row.title)};
                             for (std::size_t i = 0; i < row.cells.size(); ++i)
                                 parts << toQt(matrix.names[i] + ": " + std::string(cellText(row.cells[i])));
                             return parts.join(", ");
                         }});
        if (!row.difference.empty())
            lines.back().format.setBackground(colours().updated.wash);
    }
    if (matrix.omitted > 0)
        lines.push_back(plainLine(html::muted(html::text(tr("and %L1 more, in the list").arg(matrix.omitted))), 6));
}

void VerdictPage::addSection(const OverviewSection& section, std::vector<BrowserLine>& lines) {
    lines.push_back(verdictTitle(tr("%1 (%L2)").arg(toQt(section.title)).arg(section.count)));
    const int indent = lineIndent();
    QTextBlockFormat format = spacedAbove(7);
    format.setLeftMargin(indent);
    format.setTextIndent(-indent);
    format.setTabPositions({{static_cast<qreal>(theme().zoomed(24)), QTextOption::LeftTab},
                            {static_cast<qreal>(indent), QTextOption::LeftTab}});
    for (const OverviewLine& line : section.lines) {
        lines.push_back({[this, &line](Links& links) { return composeLine(line, links); },
                         format,
                         {},
                         [this, &line] { return describe(line); }});
        if (isTickable(line))
            lines.back().tick = [this, &line] { reviews_.toggle(line.entries); };
    }
    if (section.omitted > 0)
        lines.push_back({[this, &section](Links& links) { return composeOmitted(section, links); }, spacedAbove(7)});
    if (!section.lines.empty() && section.lines[0].risk)
        lines.push_back({[this, lesson = lessonFor(section.lines[0].risk->kind)](Links& links) {
                             return html::small(lessonLink(lesson, session_, links));
                         },
                         spacedAbove(7)});
    if (!section.caveat.empty())
        lines.push_back(plainLine(html::small(html::muted(html::of(section.caveat))), 7));
}

bool VerdictPage::isTickable(const OverviewLine& line) const {
    return reviews_.review() && !line.entries.empty() && line.ref.entry->section == Section::Resource;
}

bool VerdictPage::isTicked(const OverviewLine& line) const {
    return isTickable(line) && reviews_.review()->countReviewed(line.entries) == line.entries.size();
}

QString VerdictPage::describe(const OverviewLine& line) const {
    QStringList parts{toQt(line.risk ? labelOf(*line.risk) : printable(line.ref.entry->actionName())), toQt(line.title),
                      toQt(line.detail.plain())};
    if (isTickable(line))
        parts << (isTicked(line) ? tr("reviewed") : tr("not reviewed"));
    return parts.join(", ");
}

QString VerdictPage::composeLine(const OverviewLine& line, Links& links) {
    const Entry& entry = *line.ref.entry;
    const bool ticked = isTicked(line);
    const QString tick =
        !isTickable(line)
            ? QString()
            : links.to(ticked ? inTone("☑", Tone::New) : "☐", [this, &line] { reviews_.toggle(line.entries); }, true);

    const bool isRisk = line.risk && !line.risk->isUnchecked;
    const QString sign =
        isRisk
            ? inTone(html::text("▲ " + toQt(nameOf(line.risk->severity))), toneOf(*line.risk))
            : inTone(html::of(code(glyphOf(entry))) + ' ' +
                         html::text(entry.section == Section::Resource ? toQt(printable(elided(entry.actionName(), 12)))
                                                                       : QString()),
                     toneOf(entry));
    const QString title =
        links.to(wrappableTitle(line.title, width() - lineIndent() - theme().zoomed(56)), [this, &line] {
            if (line.edit)
                Q_EMIT analysis_.editRequested(line.ref.unit, *line.edit);
            else
                Q_EMIT entryRequested(line.ref, line.path);
        });
    const QString label = isRisk             ? html::muted(html::text(toQt(line.risk->kindsTitle())))
                          : line.mayHoldData ? inTone(html::text(tr("may hold data")), Tone::Old)
                                             : QString();
    QString detail = html::of(line.detail);
    if (line.risk && !line.risk->reason.empty())
        detail += "<br>" + html::muted(html::of(teamsRemark(*line.risk)));
    return tick + '\t' + sign + '\t' + title + (label.isEmpty() ? label : html::muted(" · ") + label) +
           (line.isTally ? html::muted(" · ") : "<br>") + (ticked ? html::muted(detail) : detail);
}

QString VerdictPage::composeOmitted(const OverviewSection& section, Links& links) {
    using Kind = OverviewSection::Kind;
    if (section.kind == Kind::IgnoreChanges)
        return tr("and %L1 more: %2 lists them").arg(section.omitted).arg(html::of(code("tfloupe-cli audit")));
    static const std::map<Kind, const char*> searches{
        {Kind::Destroyed, "action:destroy"}, {Kind::Drift, "action:drift"}, {Kind::Tainted, "action:tainted"}};
    const QString text = html::text(tr("and %L1 more, in the list").arg(section.omitted));
    if (const OverviewLine& last = section.lines.back(); last.edit)
        return links.to(html::text(tr("and %L1 more, under Edits").arg(section.omitted)),
                        [this, &last] { Q_EMIT analysis_.editRequested(last.ref.unit, *last.edit); });
    if (section.kind == Kind::Edits || section.kind == Kind::Rest)
        return links.to(text, [this, kind = section.kind] {
            filters_.setGrouping(kind == Kind::Edits ? Grouping::Cause : Grouping::Change);
        });
    if (const auto search = searches.find(section.kind); search != searches.end())
        return links.to(text, [this, query = search->second] { filters_.setSearch(query); });
    return links.to(text, [this, ref = section.lines.back().ref] { Q_EMIT entryRequested(ref, {}); });
}

} // namespace tfloupe
