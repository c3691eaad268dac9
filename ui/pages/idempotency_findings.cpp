#include "core/report/diagnosis_report.h"
#include "ui/pages/idempotency_page.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QRegularExpression>

// The part of `IdempotencyPage` that shows one finding, with its values and its cures.
namespace tfloupe {
namespace {

constexpr std::size_t mostDiffLinesShown = 40;

/// "Copy" takes the whole.
QString abridgedBlock(const std::string& text) {
    constexpr std::size_t mostLines = 16;
    constexpr std::size_t mostBytes = 2000;
    const std::vector<std::string_view> lines = splitLines(text);
    if (lines.size() <= mostLines)
        return html::block(elided(text, mostBytes));
    const QString rest = IdempotencyPage::tr("… and %L1 more lines").arg(lines.size() - mostLines + 1);
    return html::block(elided(text.substr(0, lines[mostLines - 1].data() - text.data()), mostBytes) +
                       rest.toStdString());
}

/// A hash or an ARN has no space to wrap at, and would widen the page.
QString breakable(const std::string& text) {
    static const QRegularExpression piece(R"(\S{20}|.+?(?=\S{20}|$))");
    QStringList pieces;
    for (const QRegularExpressionMatch& match : piece.globalMatch(toQt(text)))
        pieces << html::mono(match.captured().toStdString());
    return pieces.join("&#8203;");
}

QString valueTable(const std::vector<ValueTrail>& trails) {
    if (trails.empty())
        return {};
    const std::pair<QString, std::string ValueTrail::*> columns[] = {
        {IdempotencyPage::tr("Planned before"), &ValueTrail::plannedBefore},
        {IdempotencyPage::tr("Stored by the apply"), &ValueTrail::stored},
        {IdempotencyPage::tr("Found by the refresh"), &ValueTrail::refreshed},
        {IdempotencyPage::tr("Planned now"), &ValueTrail::plannedNow}};
    QStringList rows(std::ssize(trails) + 1, "<tr>");
    const auto addColumn = [&](const QString& title, const std::function<std::string(const ValueTrail&)>& textOf) {
        rows[0] += "<td>" + html::small(html::muted(html::text(title))) + "</td>";
        for (qsizetype row = 0; row < std::ssize(trails); ++row)
            rows[row + 1] += "<td>" + breakable(textOf(trails[row])) + "</td>";
    };
    addColumn({}, [](const ValueTrail& trail) { return elided(toString(trail.path), 60); });
    for (const auto& [title, member] : columns)
        if (!(trails.front().*member).empty())
            addColumn(title, [member = member](const ValueTrail& trail) { return trail.*member; });
    return QStringLiteral("<table width=100% cellspacing=0 cellpadding=4 bgcolor=\"%1\" style=\"margin-top:6px\">")
               .arg(colours().panel.name()) +
           rows.join("</tr>") + "</tr></table>";
}

QString diffLines(const std::string& diff) {
    StyledText lines = tonedDiff(diff);
    if (lines.size() > mostDiffLinesShown) {
        const std::size_t more = lines.size() - mostDiffLinesShown;
        lines.resize(mostDiffLinesShown);
        lines.push_back(
            {IdempotencyPage::tr("… %L1 more lines: Fix all shows them").arg(more).toStdString(), Tone::Muted});
    }
    // Paragraphs, which Qt lays out much faster than the rows of a table.
    QString out;
    for (const StyledLine& line : lines) {
        const bool isEdited = line.tone == Tone::New || line.tone == Tone::Old;
        const QString text = html::mono(elided(line.text, 400));
        out += QStringLiteral("<p style=\"margin:%1px 0 0 0;background-color:%2\">")
                   .arg(out.isEmpty() ? 5 : 0)
                   .arg((isEdited ? colours().of(line.tone).wash : colours().neutral.fill).name()) +
               (line.tone == Tone::Muted ? html::muted(text) : text) + "</p>";
    }
    return out;
}

} // namespace

QString IdempotencyPage::entryLink(EntryRef ref, const Path& path, Links& links) {
    const std::string& unit = ref.unit->document().name;
    return links.to(html::of(code((unit.empty() ? "" : unit + ": ") + ref.entry->address)),
                    [this, ref, path] { Q_EMIT entryRequested(ref, path); });
}

QString IdempotencyPage::composeFinding(const Finding& finding, Links& links) {
    QStringList verdict{finding.certainty == Certainty::Proven   ? tr("proven")
                        : finding.certainty == Certainty::Likely ? tr("likely")
                                                                 : tr("possible")};
    if (finding.perpetual)
        verdict << tr("comes back after every apply");
    if (!finding.place.empty())
        verdict << toQt(printable(finding.place));
    const bool isOrdinary = finding.kind >= FindingKind::Follows;
    // The page opens at the selected resource, unless that is at its top anyway.
    const bool isAnchor =
        finding.ref == session_.entry() && !isOrdinary && finding.ref != analysis_.diagnosis()->findings.front().ref;
    const QString anchor = isAnchor ? "<a name=\"selected\"></a>" : "";
    QString out = html::paragraph(
        anchor + html::bold(entryLink(finding.ref, finding.paths.empty() ? Path() : finding.paths.front(), links)) +
            (isOrdinary ? QString() : "&nbsp; " + html::muted(html::text(verdict.join(" · ")))),
        12);
    QString evidence = html::of(finding.evidence);
    if (finding.related) {
        const QString name = html::of(code(finding.related.entry->address));
        const QString link = entryLink(finding.related, {}, links);
        evidence = evidence.contains(name) ? evidence.replace(name, link) : evidence + ' ' + link;
    }
    out += html::paragraph(evidence, 3);
    if (finding.kind == FindingKind::Follows || !analysis_.diagnosis()->needsOwnCure(finding))
        return out;
    if (!finding.quote.empty())
        out += html::block(finding.quote);
    if (!isOrdinary)
        out += valueTable(finding.values);
    for (const NextStep& step : finding.steps)
        out += composeStep({&finding, &step}, links);
    return out;
}

QString IdempotencyPage::composeStep(Cure cure, Links& links) {
    const std::vector<NextStep>& steps = cure.finding->steps;
    const NextStep& step = *cure.step;
    const std::string& copyable = step.command.empty() ? step.snippet : step.command;
    QString line = (steps.size() > 1 ? QString::number(&step - steps.data() + 1) + ". " : "") + html::of(step.text);
    const std::string diff = step.edit.empty() ? "" : Treatment::diffOf({&cure, 1}).value_or("");
    const bool isAdded = cures_.treatment().has(cure);
    QStringList offers;
    if (!diff.empty()) {
        line += step.edit.needsApply ? ' ' + html::text(tr("It takes one more apply.")) : QString();
        // Undo takes the place of Add, where the keys are.
        offers << (isAdded ? links.to(html::bold(html::text(tr("Undo"))), [this, cure] { Q_EMIT undoRequested(cure); })
                           : links.to(html::bold(html::text(tr("Add"))), [this, cure] { Q_EMIT addRequested(cure); }))
               << links.to(html::text(tr("Verify…")), [this, cure] { Q_EMIT verifyRequested(cure); });
    }
    if (!copyable.empty())
        offers << links.to(html::text(tr("Copy")), [this, copyable] { copyToClipboard(toQt(copyable), this); });
    if (isAdded)
        offers << html::coloured(html::bold(html::text(tr("✓ Added"))), colours().added.ink);
    QString out = html::paragraph(line + "&nbsp; " + offers.join(" · "), 7);
    if (!step.caution.empty())
        out += html::paragraph(html::coloured("! " + html::of(step.caution), colours().updated.ink), 2);
    return out + (!diff.empty() ? diffLines(diff) : copyable.empty() ? QString() : abridgedBlock(copyable));
}

} // namespace tfloupe
