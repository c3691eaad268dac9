#include "ui/pages/verdict_page.h"

#include "core/causes/headline.h"
#include "core/report/risk_report.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QScrollBar>

namespace tfloupe {
namespace {

QString verdictTitle(const QString& title) {
    return html::heading(html::text(title), colours().text, 12);
}

QString inTone(const QString& content, Tone tone) {
    return html::bold(html::coloured(content, colours().of(tone).ink));
}

} // namespace

VerdictPage::VerdictPage(const Session& session, const Analysis& analysis, Filters& filters, Reviews& reviews)
    : session_(session), analysis_(analysis), filters_(filters), reviews_(reviews),
      sentence_(named(new Callout, "verdict", tr("Verdict"))),
      copy_(makeButton("copyVerdict", tr("Copy"), this, [this] { Q_EMIT copyRequested(); })),
      body_(named(new RichText(14), "overview", tr("Risks and changes"))) {
    copy_->setToolTip(tr("Copy this page as a pull-request comment, in Markdown"));
    QBoxLayout* head = makeRow({sentence_, copy_}, {14, 10, 14, 0}, 10);
    head->setStretchFactor(sentence_, 1);
    QBoxLayout* column = makeColumn({wrapLayout(head), body_});
    column->setStretchFactor(body_, 1);
    setLayout(column);
    setFocusProxy(body_);
    connect(&session_, &Session::bundleChanged, this, &VerdictPage::refresh);
    connect(&analysis_, &Analysis::surveyed, this, &VerdictPage::refresh);
    connect(&reviews_, &Reviews::changed, this, &VerdictPage::refresh);
}

void VerdictPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void VerdictPage::refresh() {
    const std::shared_ptr<const Overview> overview = isVisible() ? analysis_.overview() : nullptr;
    const QString counts =
        session_.bundle() && isVisible() ? toQt(session_.bundle()->counts().summaryLine()) : QString();
    sentence_->compose(overview && overview->worst ? toneOf(*overview->worst) : Tone::Plain,
                       [overview, counts](Links&) {
                           const QString text = !overview ? html::text(tr("%1. Checking what can hurt…").arg(counts))
                                                : overview->verdict.empty() ? html::text(counts + '.')
                                                                            : html::of(overview->verdict);
                           return html::heading(text, colours().text, 0);
                       });
    copy_->setEnabled(bool(overview));
    // A tick must leave the reader where they are, with the keys on the same link.
    const int scrolled = body_->verticalScrollBar()->value();
    const std::pair selection(body_->textCursor().anchor(), body_->textCursor().position());
    body_->compose([this, overview](Links& links) { return overview ? composePage(*overview, links) : QString(); });
    if (overview && selection.second < body_->document()->characterCount()) {
        QTextCursor cursor = body_->textCursor();
        cursor.setPosition(selection.first);
        cursor.setPosition(selection.second, QTextCursor::KeepAnchor);
        body_->setTextCursor(cursor);
        body_->verticalScrollBar()->setValue(scrolled);
    }
}

QString VerdictPage::composePage(const Overview& overview, Links& links) {
    QString out = composeEnvironments(overview.environments, links);
    for (const OverviewSection& section : overview.sections)
        out += composeSection(section, links);
    if (out.isEmpty() && overview.scope.empty())
        return html::muted(html::text(tr("Nothing is tainted, deposed or failing.")));
    if (!overview.scope.empty())
        out += verdictTitle(tr("What was checked"));
    for (const Prose& sentence : overview.scope)
        out += html::paragraph(html::muted(html::of(sentence)), 4);
    return out;
}

QString VerdictPage::composeEnvironments(const EnvironmentMatrix& matrix, Links& links) {
    if (matrix.rows.empty())
        return {};
    QString out = verdictTitle(tr("Environments (%L1 differing)").arg(matrix.differing)) +
                  "<table cellspacing=0 cellpadding=4><tr><td></td>";
    for (const std::string& name : matrix.names)
        out += "<td>" + html::bold(html::text(toQt(name))) + "&nbsp;&nbsp;</td>";
    for (const EnvironmentRow& row : matrix.rows) {
        const bool differs = !row.difference.empty();
        out += (differs ? "</tr><tr bgcolor=\"" + colours().updated.wash.name() + "\"><td>" : "</tr><tr><td>") +
               html::of(code(row.title)) + "&nbsp;&nbsp;</td>";
        for (const EntryRef cell : row.cells) {
            const QString text = html::text(toQt(cellText(cell)));
            out += "<td style=\"white-space:nowrap\">" +
                   (!cell || !cell.entry->isChanged()
                        ? html::muted(text)
                        : links.to(
                              inTone(html::text(toQt(glyphOf(*cell.entry))) + ' ' + text, toneOf(*cell.entry)),
                              [this, cell] { Q_EMIT entryRequested(cell, {}); }, true)) +
                   "&nbsp;&nbsp;</td>";
        }
    }
    out += "</tr></table>";
    return matrix.omitted == 0
               ? out
               : out + html::paragraph(html::muted(html::text(tr("and %L1 more, in the list").arg(matrix.omitted))));
}

QString VerdictPage::composeSection(const OverviewSection& section, Links& links) {
    QString out = verdictTitle(tr("%1 (%L2)").arg(toQt(section.title)).arg(section.count));
    out += "<table width=100% cellspacing=0 cellpadding=3>";
    for (const OverviewLine& line : section.lines)
        out += composeLine(line, links);
    out += "</table>";
    if (section.omitted > 0)
        out += html::paragraph(composeOmitted(section, links), 5);
    if (!section.caveat.empty())
        out += html::paragraph(html::small(html::muted(html::of(section.caveat))), 5);
    return out;
}

QString VerdictPage::composeLine(const OverviewLine& line, Links& links) {
    const Entry& entry = *line.ref.entry;
    const Review::Shared review = reviews_.review();
    const bool isTickable = review && !line.entries.empty() && entry.section == Section::Resource;
    const bool isTicked = isTickable && review->countReviewed(line.entries) == line.entries.size();
    const QString tick =
        !isTickable
            ? QString()
            : links.to(isTicked ? inTone("☑", Tone::New) : "☐", [this, &line] { reviews_.toggle(line.entries); }, true);

    const bool isRisk = line.risk && !line.risk->isUnchecked;
    const QString sign =
        isRisk
            ? inTone(html::text("▲ " + toQt(nameOf(line.risk->severity))), toneOf(*line.risk))
            : inTone(html::of(code(glyphOf(entry))) + ' ' +
                         html::text(entry.section == Section::Resource ? toQt(printable(elided(entry.actionName(), 12)))
                                                                       : QString()),
                     toneOf(entry));
    const QString title = links.to(html::text(toQt(line.title).replace(" × ", " ×\u00a0")), [this, &line] {
        if (line.edit)
            Q_EMIT analysis_.editRequested(line.ref.unit, *line.edit);
        else
            Q_EMIT entryRequested(line.ref, line.path);
    });
    const QString label = isRisk             ? html::muted(html::text(toQt(titleOf(line.risk->kind))))
                          : line.mayHoldData ? inTone(html::text(tr("may hold data")), Tone::Old)
                                             : QString();
    QString detail = html::of(line.detail);
    if (line.risk && !line.risk->reason.empty())
        detail += "<br>" + html::muted(html::of(teamsRemark(*line.risk)));
    return QStringLiteral("<tr><td width=%1>").arg(theme().zoomed(22)) + tick +
           QStringLiteral("</td><td width=%1>").arg(theme().zoomed(92)) + sign + "</td><td>" + title +
           (label.isEmpty() ? label : html::muted(" · ") + label) + (line.isTally ? html::muted(" · ") : "<br>") +
           (isTicked ? html::muted(detail) : detail) + "</td></tr>";
}

QString VerdictPage::composeOmitted(const OverviewSection& section, Links& links) {
    using Kind = OverviewSection::Kind;
    if (section.kind == Kind::IgnoreChanges)
        return html::message(tr("and %L1 more: `tfloupe-cli audit` lists them").arg(section.omitted));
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
