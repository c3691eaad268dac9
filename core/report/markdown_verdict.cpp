#include "core/report/markdown_verdict.h"

#include "core/report/markdown.h"

namespace tfloupe {
namespace {

constexpr std::size_t longestVerdictName = 300;

/// A line for each severity or, with `byRule`, for each rule with a few of its addresses.
std::string gatheredRisks(const ReportContent& content, std::span<const OverviewLine> lines, bool byRule) {
    struct Gathered {
        std::size_t count = 0;
        std::vector<EntryRef> entries;
    };
    std::map<std::pair<Severity, std::string>, Gathered, std::greater<>> groups;
    for (const OverviewLine& line : lines) {
        Gathered& group = groups[{line.risk->severity, byRule ? line.risk->rule : ""}];
        group.count += line.count;
        group.entries.insert(group.entries.end(), line.entries.begin(), line.entries.end());
    }
    std::string out;
    for (const auto& [key, group] : groups)
        out += fmt::format("- **{} more {}**{}\n", group.count, nameOf(key.first),
                           byRule ? markdown::prose(Prose::format(" by the rule {}: {}", code(key.second),
                                                                  content.namesOf(group.entries, 3)))
                                  : "");
    return out + (lines.empty() ? "" : "\n`tfloupe-cli risks FILE` spells out each.\n");
}

} // namespace

std::string markdownLine(const ReportContent& content, const OverviewLine& line) {
    const bool isRisk = line.risk && !line.risk->isUnchecked;
    const Prose remark = line.risk ? teamsRemark(*line.risk) : Prose();
    return fmt::format("- {}{}{}{}: {}{}\n",
                       line.entries.empty() || line.ref.entry->section != Section::Resource ? ""
                       : content.isTicked(line)                                             ? "[x] "
                                                                                            : "[ ] ",
                       isRisk ? fmt::format("**{}**, {}: ", nameOf(line.risk->severity), line.risk->kindsTitle()) : "",
                       line.isTally ? markdown::text(line.title)
                                    : markdown::codeSpan(elided(line.title, longestVerdictName)),
                       line.mayHoldData ? " **may hold data**" : "", markdown::prose(line.detail),
                       remark.empty() ? "" : " (" + markdown::prose(remark) + ')');
}

std::string markdownRisks(const ReportContent& content, std::size_t bytes) {
    const std::vector<OverviewSection>& sections = content.overview.sections;
    if (sections.empty() || sections.front().kind != OverviewSection::Kind::Risks)
        return "";
    const std::span<const OverviewLine> lines = sections.front().lines;
    const std::string heading = fmt::format("### Risks ({})\n\n", sections.front().count);
    std::string all = heading;
    std::vector<std::size_t> ends{all.size()};
    for (std::size_t i = 0; i < lines.size() && all.size() < bytes; ++i)
        ends.push_back((all += markdownLine(content, lines[i])).size());
    for (const bool byRule : {true, false}) {
        for (std::size_t spelled = ends.size() - 1;; spelled -= spelled / 8 + 1) {
            const std::string rest = gatheredRisks(content, lines.subspan(spelled), byRule);
            if (ends[spelled] + rest.size() < bytes || (spelled == 0 && !byRule))
                return all.substr(0, ends[spelled]) + rest + '\n';
            if (spelled == 0)
                break;
        }
    }
    return all;
}

std::string markdownEnvironments(const EnvironmentMatrix& matrix, std::size_t bytes) {
    if (matrix.rows.empty())
        return "";
    std::string out = fmt::format("### Environments ({} differ{})\n\n| Resource |", counted(matrix.differing, "change"),
                                  matrix.differing == 1 ? "s" : "");
    std::string rule = "\n|---|";
    for (const std::string& name : matrix.names) {
        out += ' ' + markdown::text(name) + " |";
        rule += "---|";
    }
    out += rule + '\n';
    std::size_t omitted = matrix.omitted;
    for (const EnvironmentRow& row : matrix.rows) {
        if (out.size() > bytes) {
            ++omitted;
            continue;
        }
        // A bar ends a cell even within a code span.
        out += "| " +
               QString::fromStdString(markdown::codeSpan(elided(row.title, longestVerdictName)))
                   .replace('|', "\\|")
                   .toStdString() +
               " |";
        for (const EntryRef cell : row.cells) {
            const char* stress = !row.difference.empty() && cellText(cell) == cellText(row.lead) ? "**" : "";
            out += fmt::format(" {0}{1}{0} |", stress, markdown::text(cellText(cell)));
        }
        out += '\n';
    }
    return out + (omitted > 0 ? fmt::format("\n{} not in this table.\n\n", omitted) : "\n");
}

} // namespace tfloupe
