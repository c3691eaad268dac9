#include "core/document/coverage.h"

#include "core/document/json_extent.h"

#include <QByteArrayView>

#include <algorithm>
#include <unordered_set>

namespace tfloupe {
namespace {

bool leavesCoverageOpen(const Document& plan) {
    return plan.format == Document::Format::PlanJson && !plan.errored && !plan.members.contains("complete") &&
           plan.members.contains("prior_state") + plan.members.contains("configuration") > 0;
}

bool isManagedInstance(const Entry& entry) {
    return entry.section == Section::Resource && entry.mode == Mode::Managed;
}

std::string withoutInstanceKeys(std::string_view address) {
    std::string block;
    for (std::size_t open = address.find('['); open != address.npos; open = address.find('[')) {
        block += address.substr(0, open);
        const std::size_t keyEnd =
            address.substr(open + 1).starts_with('"') ? endOfJsonString(address, open + 2) : open;
        address.remove_prefix(std::min(address.find(']', keyEnd), address.size() - 1) + 1);
    }
    return block.append(address);
}

bool isSingle(const ConfiguredBlock& block) {
    return block.count().isMissing() && block.forEach().isMissing();
}

void gatherSingleBlocks(const ConfiguredModule& module, const std::string& prefix, std::vector<std::string>& blocks) {
    for (const ConfiguredBlock& resource : module.resources())
        if (resource.mode() == Mode::Managed && isSingle(resource))
            blocks.push_back(prefix + resource.localName());
    for (const std::string& name : module.callNames())
        if (isSingle(module.call(name)))
            gatherSingleBlocks(module.called(name), fmt::format("{}module.{}.", prefix, name), blocks);
}

} // namespace

bool skipsPartOfItsState(const Document& plan) {
    const auto prior = plan.members.find("prior_state");
    if (!leavesCoverageOpen(plan) || prior == plan.members.end())
        return false;
    // A refresh-only plan lists no resource either, but it does list every output.
    if (std::ranges::none_of(plan.entries, isManagedInstance))
        return plan.isOpenTofu() && std::ranges::any_of(plan.priorState().entries, [&](const Entry& stored) {
                   return stored.section == Section::Output && !plan.find(stored.address, Section::Output);
               });
    // Counting is many times faster than indexing the state, and nearly always enough.
    const auto planned = std::ranges::count_if(plan.entries, [](const Entry& entry) {
        return isManagedInstance(entry) && entry.action != Action::Create && !entry.importing;
    });
    if (QByteArrayView(prior->second).count("\"managed\"") <= planned)
        return false;
    std::unordered_set<std::string_view> listed;
    for (const Entry& entry : plan.entries)
        if (entry.section == Section::Resource)
            listed.insert({entry.address, entry.previousAddress});
    return std::ranges::any_of(plan.priorState().entries, [&](const Entry& stored) {
        return isManagedInstance(stored) && !listed.contains(stored.address);
    });
}

std::vector<std::string> unplannedBlocksOf(const Document& plan) {
    // A plan to destroy passes over what does not exist.
    const auto keepsSomething = [](const Entry& entry) {
        return isManagedInstance(entry) && entry.action != Action::Delete;
    };
    if (!leavesCoverageOpen(plan) || !plan.isOpenTofu() || std::ranges::none_of(plan.entries, keepsSomething))
        return {};
    std::vector<std::string> blocks;
    gatherSingleBlocks(plan.configuration().module(), "", blocks);
    std::unordered_set<std::string> planned;
    for (const Entry& entry : plan.entries)
        if (entry.section == Section::Resource)
            planned.insert(withoutInstanceKeys(entry.address));
    std::erase_if(blocks, [&](const std::string& block) { return planned.contains(block); });
    return blocks;
}

} // namespace tfloupe
