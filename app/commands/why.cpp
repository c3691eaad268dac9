#include "app/command.h"
#include "core/report/why_report.h"

namespace tfloupe {
namespace {

Result<Exit> runWhy(const Call& call) {
    const std::vector<std::string> arguments = call.arguments();
    const Result<Bundle::Shared> bundle = call.open(arguments[0]);
    if (!bundle)
        return failure(bundle.error());
    const Result<EntryRef> wanted = arguments.size() > 1 ? (*bundle)->find(arguments[1]) : EntryRef();
    if (!wanted)
        return failure(wanted.error());

    std::vector<Causes::Shared> plans;
    for (const Unit::Shared& unit : (*bundle)->units) {
        if (unit->document().isState() || (*wanted && wanted->unit != unit.get()))
            continue;
        const Result<Causes::Shared> causes = Causes::trace(unit);
        if (!causes)
            return failure(causes.error());
        plans.push_back(*causes);
    }
    if (plans.empty())
        return failure("This is a state, in which nothing changes. Give `why` a plan.");
    if (call.wantsJson())
        Call::write((*wanted ? whyJson(*plans[0], *wanted->entry) : causeGroupsJson(plans)) + '\n');
    else
        Call::print(*wanted ? whyText(*plans[0], *wanted->entry) : causeGroupsText(plans));
    return Exit::Done;
}

const CommandRegistration whyCommand({
    .name = "why",
    .synopsis = "PLAN [ADDRESS]",
    .description = "Trace a change to its root causes, or group all changes by theirs.",
    .mostArguments = 2,
    .run = runWhy,
});

} // namespace
} // namespace tfloupe
