#include "ui/views/overview_panel.h"

#include "core/diff/headline.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/views/widgets.h"

namespace tfloupe {

OverviewPanel::OverviewPanel(Session& session, const Analysis& analysis)
    : RichText(6), session_(session), analysis_(analysis) {
    styled(named(this, "overview", tr("Overview")), "panel");
    connect(&session_, &Session::bundleChanged, this, &OverviewPanel::refresh);
    connect(&analysis_, &Analysis::surveyed, this, &OverviewPanel::refresh);
}

void OverviewPanel::refresh() {
    compose(isVisible() ? Composer([this](Links& links) { return composeColumns(links); }) : Composer());
}

void OverviewPanel::showEvent(QShowEvent* event) {
    RichText::showEvent(event);
    refresh();
}

void OverviewPanel::resizeEvent(QResizeEvent* event) {
    RichText::resizeEvent(event);
    if (const int columns = std::max(1, width() / theme().zoomed(340)); std::exchange(columns_, columns) != columns)
        refresh();
}

QString OverviewPanel::composeColumns(Links& links) {
    const std::shared_ptr<const Overview>& overview = analysis_.overview();
    QStringList columns(overview ? std::clamp<int>(static_cast<int>(overview->size()), 1, std::max(columns_, 1)) : 1);
    if (!overview || overview->empty()) {
        columns[0] = html::muted(html::text(!overview ? tr("Working out the overview…")
                                                      : tr("Nothing is destroyed, tainted, drifting or failing.")));
    } else {
        // Each section goes under the shortest column so far.
        std::vector<std::size_t> heights(columns.size());
        for (const OverviewSection& section : *overview) {
            const auto shortest = std::ranges::min_element(heights);
            columns[shortest - heights.begin()] += composeSection(section, links);
            *shortest += section.lines.size() + 1;
        }
    }
    const QString cell = QStringLiteral("<td width=%1%>").arg(100 / columns.size());
    return "<table width=100% cellpadding=6><tr>" + cell + columns.join("</td>" + cell) + "</td></tr></table>";
}

QString OverviewPanel::composeSection(const OverviewSection& section, Links& links) {
    QString out = html::paragraph(
        html::bold(html::text(tr("%1 (%2)").arg(toQt(section.title), QString::number(section.count)))), 0);
    for (const OverviewLine& line : section.lines) {
        const Entry& entry = *line.ref.entry;
        const QString glyph =
            html::bold(html::coloured(html::of(code(glyphOf(entry))), colours().of(toneOf(entry)).ink));
        const QString data =
            line.mayHoldData ? html::bold(html::coloured(html::text(tr("may hold data")), colours().removed.ink)) + ' '
                             : QString();
        const QString title = links.to(
            html::text(toQt(line.title)), [this, ref = line.ref, path = line.path] { session_.select(ref, path); },
            true);
        out += html::paragraph(
            glyph + "&nbsp;" + title + html::small("<br>" + data + html::muted(html::of(line.detail))), 5);
    }
    if (section.omitted > 0)
        out += html::paragraph(html::muted(html::text(tr("and %L1 more, in the list").arg(section.omitted))), 5);
    return out + html::paragraph(html::small("&nbsp;"), 0);
}

} // namespace tfloupe
