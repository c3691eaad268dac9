// Prints, as JSON, the CPU seconds that each stage of work takes on one plan. tests/bench/run compares them.

#include "core/analysis/comparison.h"
#include "core/analysis/outline.h"
#include "core/analysis/overview.h"
#include "core/value/json.h"

#include <QCoreApplication>

#include <ctime>

namespace tfloupe {
namespace {

std::string timeStages(const std::string& path) {
    std::vector<std::string> members;
    const auto timed = [&](std::string_view title, auto work) {
        const std::clock_t start = std::clock();
        auto result = work();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        members.push_back(fmt::format("{}: {}", quoteJson(title), seconds));
        return result;
    };
    const Bundle::Shared bundle = timed("Loading", [&] { return openBundle({.paths = {path}}).value(); });
    timed("Gathering secrets", [&] { return &bundle->units.front()->secrets(); });
    const Digest::Shared digest = timed("Digesting the changes", [&] { return Digest::build(bundle).value(); });
    timed("Causes", [&] { return digest->traceCauses(); });
    timed("Grouping, in all five ways", [&] {
        std::size_t listed = 0;
        for (const Grouping grouping : allGroupings)
            listed += buildOutline(bundle, digest, {.grouping = grouping}).value()->root().count;
        return listed;
    });
    timed("The overview", [&] { return buildOverview(*digest).value(); });
    timed("Preparing the search", [&] { return digest->prepareSearch(); });
    timed("A search, all eight keystrokes", [&] {
        std::size_t listed = 0;
        const std::string_view typed = "subnet-f";
        for (std::size_t length = 1; length <= typed.size(); ++length)
            listed +=
                buildOutline(bundle, digest, {.query = Query::parse(typed.substr(0, length))}).value()->root().count;
        return listed;
    });
    const Bundle::Shared again = openBundle({.paths = {path}}).value();
    timed("Comparison with itself", [&] { return compare(*bundle, *again).value(); });
    return '{' + joined(members, ", ") + '}';
}

} // namespace
} // namespace tfloupe

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        if (argc == 2)
            return std::puts(tfloupe::timeStages(argv[1]).c_str()) < 0 ? 1 : 0;
        std::fputs("Usage: tfloupe-stages PLAN\n", stderr);
    } catch (const std::exception&) {
        std::fputs("The plan could not be worked through. Try `tfloupe-cli summary` on it.\n", stderr);
    }
    return 1;
}
