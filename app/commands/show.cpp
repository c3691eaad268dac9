#include "app/command.h"
#include "core/report/show_report.h"

namespace tfloupe {
namespace {

Result<Exit> runShow(const Call& call) {
    const std::vector<std::string> arguments = call.arguments();
    OpenRequest request = call.request({arguments[0]});
    request.readSource = false;
    const Result<Bundle::Shared> opened = openBundle(request);
    if (!opened)
        return failure(opened.error());
    const Bundle& bundle = **opened;

    const ShowOptions options{
        .all = call.isSet("all"), .showSensitive = call.isSet("show-sensitive"), .coloured = Call::coloured()};
    const bool addressed = arguments.size() > 1;
    const std::vector<EntryRef> entries = addressed ? bundle.findAll(arguments[1]) : entriesToShow(bundle, options.all);
    if (addressed && entries.empty())
        return failure(bundle.find(arguments[1]).error());
    const auto write = call.wantsJson() ? writeShowJson : writeShowText;
    return write(bundle, entries, options, Call::write).map([] { return Exit::Done; });
}

const CommandRegistration showCommand({
    .name = "show",
    .synopsis = "FILE [ADDRESS]",
    .description = "Show each change, attribute by attribute.",
    .mostArguments = 2,
    .options = {{"all", "Include unchanged resources and attributes."}},
    .run = runShow,
});

} // namespace
} // namespace tfloupe
