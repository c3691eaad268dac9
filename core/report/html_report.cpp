#include "core/causes/headline.h"
#include "core/report/html_page.h"
#include "core/report/report_content.h"
#include "core/system/parallel.h"

namespace tfloupe {
namespace {

std::string_view entryClass(const Entry& entry) {
    return toneClass(entry.isFailedCheck() ? Tone::Old : toneOf(entry.action));
}

std::string signHtml(const Entry& entry) {
    return fmt::format(R"(<span class="sign {}" title="{}">{}</span>)", entryClass(entry),
                       escapedHtml(printable(entry.actionName())), escapedHtml(glyphOf(entry)));
}

class HtmlReportWriter {
public:
    explicit HtmlReportWriter(ReportContent content) : content_(std::move(content)) {
        for (ReportGroup& group : content_.groups)
            for (ReportItem& item : group.items) {
                for (const EntryRef ref : item.entries)
                    anchors_.emplace(ref, items_.size());
                items_.push_back(&item);
            }
    }

    std::string write(const Progress& progress) {
        std::vector<std::string> blocks(items_.size());
        forEachInParallel(blocks.size(), [&](std::size_t i) { blocks[i] = itemHtml(i); }, progress);
        std::string html = head() + environments() + overview() + notes();
        auto block = blocks.begin();
        for (std::size_t i = 0; i < content_.groups.size(); ++i) {
            const ReportGroup& group = content_.groups[i];
            html += fmt::format("<h2 id=\"g{}\">{} <span>{}</span></h2>\n", i, escapedHtml(group.title), group.count);
            for (const auto end = block + std::ssize(group.items); block != end; ++block)
                html += std::exchange(*block, {});
        }
        html += pageClosing;
        return html;
    }

private:
    std::string head() const {
        std::string html = pageOpening(content_.heading) + "<nav>\n";
        for (std::size_t i = 0; i < content_.groups.size(); ++i) {
            const ReportGroup& group = content_.groups[i];
            const Entry& first = *group.items.front().entries.front().entry;
            html += fmt::format("<a class=\"{}\" href=\"#g{}\">{} {}</a>\n",
                                first.section == Section::Resource ? entryClass(first) : "muted", i,
                                escapedHtml(group.title), group.count);
        }
        html += fmt::format("<span class=\"muted\">{}</span></nav>\n", content_.progress);
        if (!content_.overview.verdict.empty())
            html += fmt::format("<p class=\"verdict\">{}</p>\n", proseHtml(content_.overview.verdict));
        for (const Prose& caution : content_.cautions)
            html += fmt::format("<p class=\"caution\">{}</p>\n", proseHtml(caution));
        return html;
    }

    /// The anchor is inside the folded part, which browsers then open.
    std::string link(EntryRef ref, const std::string& html) const {
        const auto found = anchors_.find(ref);
        return found == anchors_.end() ? html : fmt::format("<a href=\"#e{}\">{}</a>", found->second, html);
    }

    std::string environments() const {
        const EnvironmentMatrix& matrix = content_.overview.environments;
        if (matrix.rows.empty())
            return "";
        std::string html = "<h2>Environments</h2>\n<table>\n<tr><th>Resource</th>";
        for (const std::string& name : matrix.names)
            html += "<th>" + escapedHtml(name) + "</th>";
        for (const EnvironmentRow& row : matrix.rows) {
            html += fmt::format("</tr>\n<tr><td class=\"{}\">{}</td>", row.difference.empty() ? "muted" : "strong",
                                proseHtml(code(row.title)));
            for (const EntryRef cell : row.cells)
                html += fmt::format("<td class=\"{}\">{}</td>", cell ? entryClass(*cell.entry) : "muted",
                                    link(cell, escapedHtml(cellText(cell))));
        }
        return html + "</tr>\n</table>\n" +
               (matrix.omitted > 0 ? fmt::format("<p class=\"muted\">{} not in this table</p>\n", matrix.omitted) : "");
    }

    static std::string chipHtml(const OverviewLine& line) {
        if (line.risk && !line.risk->isUnchecked)
            return fmt::format(" <span class=\"chip {}\">{} · {}</span>", toneClass(toneOf(*line.risk)),
                               nameOf(line.risk->severity), line.risk->kindsTitle());
        return line.mayHoldData ? " <span class=\"chip old\">may hold data</span>" : "";
    }

    std::string overview() const {
        std::string html;
        for (const OverviewSection& section : content_.overview.sections) {
            html += fmt::format("<h2>{} <span>{}</span></h2>\n<ul>\n", escapedHtml(section.title), section.count);
            for (const OverviewLine& line : section.lines)
                html += fmt::format(
                    "<li>{}{}{}<p class=\"muted\">{}</p></li>\n", signHtml(*line.ref.entry),
                    link(line.ref, proseHtml(code(line.title))),
                    chipHtml(line) + (content_.isTicked(line) ? " <span class=\"chip new\">✓ reviewed</span>" : ""),
                    proseHtml(line.detail) +
                        (line.risk && !line.risk->reason.empty() ? "<br>" + proseHtml(teamsRemark(*line.risk)) : ""));
            if (section.omitted > 0)
                html += fmt::format("<li class=\"muted\">{} not in this list</li>\n", section.omitted);
            html += "</ul>\n";
            if (!section.caveat.empty())
                html += fmt::format("<p class=\"muted\">{}</p>\n", proseHtml(section.caveat));
        }
        for (const Prose& sentence : content_.overview.scope)
            html += fmt::format("<p class=\"muted\">{}</p>\n", proseHtml(sentence));
        return html;
    }

    std::string notes() const {
        std::string html = content_.notes.empty() ? "" : "<h2>Notes</h2>\n";
        for (const ReportNote& note : content_.notes)
            html += fmt::format("<div>On {}{}:<blockquote>{}</blockquote></div>\n",
                                link(note.entries.front(), proseHtml(content_.namesOf(note.entries, 5))),
                                note.isOlder ? ", in an earlier plan" : "", escapedHtml(note.text));
        return html;
    }

    std::string itemHtml(std::size_t index) const {
        ReportItem& item = *items_[index];
        content_.elaborate(item);
        std::string explanation = proseHtml(item.explanation);
        for (const Meaning& meaning : item.meanings)
            explanation += "<br>• " + proseHtml(meaning.line);
        std::string members;
        if (item.entries.size() > 1) {
            for (const EntryRef ref : item.entries)
                members += escapedHtml(content_.nameOf(ref)) + '\n';
            members =
                fmt::format("<details><summary>All {}</summary><pre>{}</pre></details>", item.entries.size(), members);
        }
        return fmt::format("<details><summary>{}<code>{}</code> <span class=\"muted\">{}</span>{}</summary>\n"
                           "<div id=\"e{}\"><p>{}</p>{}{}</div></details>\n",
                           signHtml(*item.entries.front().entry), escapedHtml(item.title), escapedHtml(item.detail),
                           item.reviewed ? " <span class=\"chip new\">✓ reviewed</span>" : "", index, explanation,
                           diffHtml(std::exchange(item.diff, {})), members);
    }

    ReportContent content_;
    std::vector<ReportItem*> items_;
    std::map<EntryRef, std::size_t> anchors_;
};

} // namespace

std::string htmlReport(ReportContent content, const Progress& progress) {
    return HtmlReportWriter(std::move(content)).write(progress);
}

} // namespace tfloupe
