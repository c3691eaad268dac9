#include "app/command.h"
#include "app/filter_option.h"
#include "core/report/overview_report.h"
#include "core/report/review_report.h"

namespace tfloupe {
namespace {

Result<ReportOptions> reportOptionsFrom(const Call& call) {
    const std::string format = call.value("format");
    if (format != "markdown" && format != "html")
        return failure("There is no format {}. Use --format markdown or --format html.", printable(format));
    const std::size_t limit = QString::fromStdString(call.value("limit")).toULongLong();
    if (limit < smallestReportLimit)
        return failure("--limit takes a number of characters, from {} up.", smallestReportLimit);
    const Result<NoiseFilters> noise = noiseFilters(call);
    if (!noise)
        return failure(noise.error());
    return ReportOptions{.format = format == "html" ? ReportFormat::Html : ReportFormat::Markdown,
                         .filter = filterText(call),
                         .limit = limit,
                         .noise = *noise};
}

Result<std::string> reportOn(const Digest::Shared& digest, ReportOptions options, const Call& call) {
    if (call.isSet("base")) {
        Result<std::vector<Edits::Shared>> edits = digest->editsSince(call.value("base"));
        if (!edits)
            return failure(edits.error());
        digest->useEdits(std::move(*edits));
    }
    if (call.wantsJson())
        return buildOverview(*digest, {Query::parse(options.filter), SIZE_MAX, options.noise, SIZE_MAX})
            .map([&](const Overview& overview) { return overviewJson(digest->bundle(), overview) + '\n'; });
    if (!call.isSet("no-notes")) {
        options.review = Review::open(digest);
        if (!options.review->problem().empty())
            Call::remark(options.review->problem() + '\n');
    }
    return buildReport(digest, options);
}

Result<Exit> runReport(const Call& call) {
    const Result<ReportOptions> options = reportOptionsFrom(call);
    if (!options)
        return failure(options.error());
    if (const Result<Query> query = filterQuery(call); !query)
        return failure(query.error());
    const Result<RuleSet::Shared> rules = rulesOf(call);
    if (!rules)
        return failure(rules.error());
    if (call.isSet("show-sensitive"))
        Call::remark("A report is for sharing, so it hides secrets even with --show-sensitive. `show` reveals them.\n");
    return openBundle(call.request(call.arguments()))
        .and_then(
            [&](const Bundle::Shared& bundle) { return Digest::build(bundle, {}, *rules, Digest::Use::OneAnswer); })
        .and_then([&](const Digest::Shared& digest) { return reportOn(digest, *options, call); })
        .map([](const std::string& report) {
            Call::write(report);
            return Exit::Done;
        });
}

const CommandRegistration reportCommand({
    .name = "report",
    .synopsis = "FILE... [--format markdown|html]",
    .description = "Write a report for a pull request, or as one web page.",
    .mostArguments = SIZE_MAX,
    .options = {{"format", "markdown (the default) or html.", "FORMAT", "markdown"},
                {"base", "Group the changes by the edits since this folder or git revision.", "DIR|REV"},
                filterOption(),
                hideOption(),
                hideAttributeOption(),
                rulesOption(),
                {"limit", "The most characters of Markdown. Default: 65536.", "N",
                 QString::number(pullRequestCommentLimit)},
                {"no-notes", "Leave out your review ticks and notes."}},
    .run = runReport,
});

} // namespace
} // namespace tfloupe
