#include "app/command.h"
#include "app/filter_option.h"
#include "core/listing/overview.h"
#include "core/report/show_report.h"

namespace tfloupe {
namespace {

Result<Exit> runShow(const Call& call) {
    const std::vector<std::string> arguments = call.arguments();
    const Result<Query> query = filterQuery(call);
    if (!query)
        return failure(query.error());
    const Result<NoiseFilters> noise = noiseFilters(call);
    if (!noise)
        return failure(noise.error());
    const Result<Bundle::Shared> opened = call.open(arguments[0]);
    if (!opened)
        return failure(opened.error());
    const Bundle& bundle = **opened;

    ShowOptions options{
        .all = call.isSet("all"), .showSensitive = call.isSet("show-sensitive"), .coloured = Call::coloured()};
    const bool addressed = arguments.size() > 1;
    std::vector<EntryRef> entries =
        addressed ? bundle.findAll(arguments[1]) : entriesToShow(bundle, options.all || query->seeksSomething());
    if (addressed && entries.empty())
        return failure(bundle.find(arguments[1]).error());
    std::optional<Digest> digest;
    if (!call.wantsJson() || !query->empty() || !noise->empty())
        options.digest = &digest.emplace(*opened, nullptr, Digest::Use::OneAnswer);
    if (!query->empty() || !noise->empty()) {
        entries = entriesLeftBy(*digest, entries, *query, *noise).value();
        options.filtered = true;
    }
    const auto write = call.wantsJson() ? writeShowJson : writeShowText;
    return write(bundle, entries, options, Call::write).map([] { return Exit::Done; });
}

const CommandRegistration showCommand({
    .name = "show",
    .synopsis = "FILE [ADDRESS]",
    .description = "Show each change, attribute by attribute.",
    .mostArguments = 2,
    .options =
        {{"all", "Include unchanged resources and attributes."}, filterOption(), hideOption(), hideAttributeOption()},
    .run = runShow,
});

} // namespace
} // namespace tfloupe
