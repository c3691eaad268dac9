#include "app/command.h"
#include "core/report/summary_report.h"

namespace tfloupe {
namespace {

Result<Exit> runSummary(const Call& call) {
    OpenRequest request = call.request(call.arguments());
    request.readSource = false;
    return openBundle(request).map([&](const Bundle::Shared& bundle) {
        if (call.wantsJson())
            Call::write(summaryJson(*bundle) + '\n');
        else
            Call::print(summaryText(*bundle));
        return Exit::Done;
    });
}

const CommandRegistration summaryCommand({
    .name = "summary",
    .synopsis = "FILE...",
    .description = "Count what a plan does, or what a state holds.",
    .mostArguments = SIZE_MAX,
    .run = runSummary,
});

} // namespace
} // namespace tfloupe
