#include "ui/pages/idempotency_page.h"

#include "core/lesson/links.h"
#include "ui/pages/plan_delta.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/lesson_link.h"

#include <QScrollBar>
#include <QTextBlock>

namespace tfloupe {
namespace {

/// Qt lays the page out on the UI thread, so nothing on it may grow with the plan.
constexpr std::size_t mostFindingsUnpaged = 16;
constexpr std::size_t mostFindingsOnPage = 8;
constexpr std::size_t mostFindingsOfAKind = 6;
constexpr std::size_t fewestFindingsOfAKind = 1;
constexpr std::size_t mostOfSelectedEntry = 2;
constexpr std::size_t mostNotices = 6;

using Group = std::span<const Finding>;

/// Each root with what is folded under it, by the root's kind.
std::map<FindingKind, std::vector<Group>> groupsByKind(std::span<const Finding> findings) {
    std::map<FindingKind, std::vector<Group>> kinds;
    while (!findings.empty()) {
        const Group group(findings.begin(), std::find_if(findings.begin() + 1, findings.end(),
                                                         [](const Finding& finding) { return !finding.root; }));
        kinds[group.front().kind].push_back(group);
        findings = findings.subspan(group.size());
    }
    return kinds;
}

} // namespace

IdempotencyPage::IdempotencyPage(Session& session, Analysis& analysis, const Cures& cures, const ProjectModel& project)
    : RichText(20), session_(session), analysis_(analysis), cures_(cures), project_(project) {
    styled(named(this, "idempotency", tr("Causes and cures")), "page");
    // Everything wraps, but Qt rounds a full-width table up by a pixel or two.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&analysis_, &Analysis::diagnosed, this, &IdempotencyPage::refresh);
    connect(&cures_, &Cures::changed, this, &IdempotencyPage::refreshInPlace);
    connect(&session_, &Session::bundleChanged, this, [this] {
        skipped_.clear();
        unfolded_.clear();
        refresh();
    });
}

void IdempotencyPage::showEvent(QShowEvent* event) {
    RichText::showEvent(event);
    refresh();
}

void IdempotencyPage::refresh() {
    compose(isVisible() ? Composer([this](Links& links) { return composePage(links); }) : Composer());
    // A project's page begins with what the last plan did.
    if (isVisible() && session_.entry() && !project_.shownRound())
        scrollToAnchor("selected");
}

void IdempotencyPage::refreshInPlace() {
    const int scrolled = verticalScrollBar()->value();
    const QTextCursor link = textCursor();
    const int position = link.hasSelection() ? link.selectionStart() : -1;
    refresh();
    if (position >= 0)
        focusLinkAfter(position);
    verticalScrollBar()->setValue(scrolled);
}

void IdempotencyPage::focusLinkAfter(int position) {
    for (QTextBlock block = document()->findBlock(position); block.isValid(); block = block.next())
        for (auto at = block.begin(); !at.atEnd(); ++at)
            if (const QTextFragment text = at.fragment();
                text.position() + text.length() > position && !text.charFormat().anchorHref().isEmpty()) {
                QTextCursor cursor(document());
                cursor.setPosition(text.position());
                cursor.setPosition(text.position() + text.length(), QTextCursor::KeepAnchor);
                return setTextCursor(cursor);
            }
}

QString IdempotencyPage::composePage(Links& links) {
    if (!analysis_.diagnosis())
        return html::paragraph(html::muted(html::text(tr("Looking at every change…"))));
    const std::map<FindingKind, std::vector<Group>> kinds = groupsByKind(analysis_.diagnosis()->findings);
    QString out = composeIntroduction(*analysis_.diagnosis(), links);
    for (const auto& [kind, groups] : kinds)
        out +=
            composeKind(groups,
                        analysis_.diagnosis()->findings.size() <= mostFindingsUnpaged
                            ? groups.size()
                            : std::clamp(mostFindingsOnPage / kinds.size(), fewestFindingsOfAKind, mostFindingsOfAKind),
                        links);
    return out;
}

QString IdempotencyPage::composeKind(std::span<const Group> groups, std::size_t atOnce, Links& links) {
    const FindingKind kind = groups.front().front().kind;
    const QString anchor = QStringLiteral("kind%1").arg(static_cast<int>(kind));
    QString out =
        "<hr>" + html::heading("<a name=\"" + anchor + "\"></a>" +
                                   html::text(tr("%1 (%2)").arg(toQt(titleOf(kind)), QString::number(groups.size()))),
                               kind >= FindingKind::Follows ? colours().muted : colours().updated.ink, 8);
    const std::size_t first = std::min(skipped_[kind], groups.size() - 1);
    const std::size_t last = std::min(first + atOnce, groups.size());
    std::size_t ofSelected = 0;
    for (std::size_t i = 0; i < groups.size(); ++i)
        if ((i >= first && i < last) ||
            (std::ranges::find(groups[i], session_.entry(), &Finding::ref) != groups[i].end() &&
             ++ofSelected <= mostOfSelectedEntry))
            out += composeGroup(groups[i], links);
    const auto turnTo = [&](const QString& text, std::size_t skipped) {
        return links.to(html::text(text), [this, kind, anchor, skipped] {
            skipped_[kind] = skipped;
            compose([this](Links& again) { return composePage(again); });
            scrollToAnchor(anchor);
            focusLinkAfter(cursorForPosition({0, 0}).position());
        });
    };
    QStringList more;
    if (first > 0)
        more << turnTo(tr("Previous (%L1 before)").arg(first), first - std::min(first, atOnce));
    if (last < groups.size())
        more << turnTo(tr("Next (%L1 left)").arg(groups.size() - last), last);
    more << lessonLink(lessonFor(kind), session_, links);
    more.removeAll(QString());
    return out + html::paragraph(more.join(" · "), 10);
}

QString IdempotencyPage::composeIntroduction(const Diagnosis& diagnosis, Links& links) {
    QString out = html::heading(html::text(toQt(diagnosis.summaryLine())), colours().text, 0);
    const PlanHistory::Round* round = project_.shownRound();
    if (round && round->delta)
        out += html::paragraph(describeDelta(*round->delta));
    if (round && !round->followsApply && cures_.awaitApply() && diagnosis.changes > 0)
        out += html::paragraph(html::text(tr("Some of the cures that you added take one more apply. Apply in your "
                                             "terminal, then plan again here.")));
    // The hints come last.
    const std::size_t leftOut = diagnosis.notices.size() - std::min(diagnosis.notices.size(), mostNotices);
    for (const Prose& notice : std::span(diagnosis.notices).subspan(leftOut))
        out += html::paragraph(html::muted(html::of(notice)));
    if (leftOut > 0)
        out += html::paragraph(
            html::muted(html::message(tr("And %L1 more: `tfloupe-cli diagnose` lists them.").arg(leftOut))));
    const auto hasEdit = [](const Finding& finding) {
        return std::ranges::any_of(finding.steps, [](const NextStep& step) { return !step.edit.empty(); });
    };
    const DiagnosisInputs& evidence = analysis_.evidence();
    QStringList offers;
    if (std::ranges::any_of(diagnosis.findings, hasEdit))
        offers << links.to(html::bold(html::text(tr("Fix all…"))), [this] { Q_EMIT fixAllRequested(); });
    if (cures_.hasEarlier())
        offers << links.to(html::text(tr("Undo the last cures")), [this] { Q_EMIT undoEarlierRequested(); });
    offers << links.to(
                  html::text(evidence.previous ? tr("Load another previous plan…") : tr("Load the previous plan…")),
                  [this] { Q_EMIT previousPlanRequested(); })
           << links.to(html::text(evidence.log ? tr("Load another apply log…") : tr("Load the apply log…")),
                       [this] { Q_EMIT logRequested(); });
    return out + html::paragraph(offers.join(" · "));
}

QString IdempotencyPage::composeGroup(std::span<const Finding> group, Links& links) {
    const EntryRef root = group.front().ref;
    const std::span followers = group.subspan(1);
    const std::size_t last = std::min(followers.size(), unfolded_[root]);
    const std::size_t first = unfolded_[root] - std::min(unfolded_[root], mostFindingsOfAKind);
    QString out = composeFinding(group.front(), links);
    QString folded;
    for (std::size_t i = 0; i < followers.size(); ++i)
        if ((i >= first && i < last) || followers[i].ref == session_.entry())
            folded += composeFinding(followers[i], links);
    const bool hasMore = last < followers.size();
    if (!followers.empty())
        folded += html::paragraph(links.to(
            html::text(!hasMore                ? tr("Fold")
                       : last > 0              ? tr("Next (%L1 left)").arg(followers.size() - last)
                       : followers.size() == 1 ? tr("▸ 1 more change has this cause")
                                               : tr("▸ %L1 more changes have this cause").arg(followers.size())),
            [this, root, next = hasMore ? last + mostFindingsOfAKind : 0] {
                unfolded_[root] = next;
                refreshInPlace();
            }));
    return folded.isEmpty()
               ? out
               : out + "<table width=100% cellspacing=0><tr><td width=20></td><td>" + folded + "</td></tr></table>";
}

} // namespace tfloupe
