#include "app/command.h"
#include "core/report/comparison_report.h"

namespace tfloupe {
namespace {

Result<Exit> runCompare(const Call& call) {
    const std::vector<std::string> paths = call.arguments();
    if (paths[0] == "-" && paths[1] == "-")
        return failure("Standard input can be only one of the two. Save the other to a file.");
    std::vector<Bundle::Shared> inputs;
    for (const std::string& path : paths) {
        const Result<Bundle::Shared> opened = call.open(path);
        if (!opened)
            return failure(opened.error());
        inputs.push_back(*opened);
    }
    const Result<Comparison> comparison = compare(*inputs[0], *inputs[1]);
    if (!comparison)
        return failure(comparison.error());
    const auto write = call.wantsJson() ? writeComparisonJson : writeComparisonText;
    return write(*comparison, {call.isSet("all"), call.isSet("show-sensitive"), Call::coloured()}, Call::write)
        .map([&] { return comparison->differs ? Exit::Findings : Exit::Done; });
}

const CommandRegistration compareCommand({
    .name = "compare",
    .synopsis = "FIRST SECOND",
    .description = "Compare two states, two plans, or a plan and the state after it. Exits 2 if they differ.",
    .leastArguments = 2,
    .mostArguments = 2,
    .options = {{"all", "Include what is the same."}},
    .run = runCompare,
});

} // namespace
} // namespace tfloupe
