#include "core/edits/reach.h"

#include "core/edits/source_diff.h"

#include <algorithm>

namespace tfloupe::edits {
namespace {

bool isTraced(const PlanIndex& plan, const Entry& entry) {
    return entry.isChanged() && (entry.section == Section::Output || plan.instanceOf(entry));
}

void sortUnique(Reach::Changes& changes) {
    std::ranges::sort(changes);
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
}

} // namespace

Reach::Reach(const Stage& stage, std::deque<SourceChange>& changes) : stage_(stage), changes_(changes) {
    for (std::size_t position = 0; position < changes.size(); ++position)
        index(position);
}

void Reach::index(std::size_t position) {
    const auto addDeclaration = [&](const SourceModule* module, const std::string& name) {
        if (const SourceBlock* block = module ? findDeclaration(*module, name) : nullptr)
            bySyntax_[block->definition().node].push_back(position);
    };
    for (const SourceDelta& patch : changes_[position].patches)
        for (const Version version : {Old, New}) {
            const SourceTree& tree = *stage_.versions.trees[version];
            const SourceModule* module = stage_.versions.moduleIn(version, patch.directory);
            if (patch.arguments[version])
                bySyntax_[patch.arguments[version]].push_back(position);
            const bool isInput = patch.target == SourceDelta::Target::Argument &&
                                 patch.names[version].starts_with("module.") && patch.way.empty() &&
                                 !patch.swapsModule() && !isMetaArgument(patch.argumentName()) &&
                                 patch.argumentName() != "providers";
            if (patch.target == SourceDelta::Target::Assignment)
                addDeclaration(&tree.root(), patch.names[version]);
            else if (isInput && !patch.arguments[version])
                addDeclaration(
                    tree.module(parseModulePath(module->callers[0] + (module->callers[0].empty() ? "" : ".") +
                                                patch.names[version])
                                    .value_or(ModulePath())),
                    "var." + patch.argumentName());
            else if (!isInput && patch.target <= SourceDelta::Target::NestedBlock)
                addDeclaration(module, patch.names[version]);
        }
}

void Reach::addChangesAt(const Origin& origin, Changes& found) {
    for (const void* syntax : {static_cast<const void*>(origin.argument), static_cast<const void*>(origin.block)})
        if (const auto known = bySyntax_.find(syntax); known != bySyntax_.end())
            found.insert(found.end(), known->second.begin(), known->second.end());
    if (origin.kind != Origin::Kind::File)
        return;
    const auto [slot, isNew] = byPathRead_.try_emplace(origin.name);
    std::set<std::string> fresh;
    for (SourceChange& change : isNew ? changesInFiles(stage_.versions, origin.name) : std::vector<SourceChange>()) {
        const std::string path = change.patches[0].directory;
        // Configuration that lies in a folder that is listed has been compared as such.
        if (path.ends_with(".tf") || path.ends_with(".tofu") || path.ends_with(".tfvars"))
            continue;
        if (!byFile_.contains(path) || fresh.contains(path)) {
            fresh.insert(path);
            byFile_[path].push_back(changes_.size());
            changes_.push_back(std::move(change));
        }
        slot->second.insert(slot->second.end(), byFile_[path].begin(), byFile_[path].end());
    }
    found.insert(found.end(), slot->second.begin(), slot->second.end());
}

Reach::Visit Reach::begin(const Entry* entry, const Reads& node) {
    Visit visit{entry, node};
    if (node) {
        visit.parts = node->parts;
        if (node->read && node->read->instance && node->read->instance->isPlanned)
            visit.entries.push_back(node->read->instance->entry);
    } else if (isTraced(stage_.plan, *entry)) {
        for (WhatIf* version : stage_.plain) {
            version->renewBudget();
            const Configured& configured = version->configured(*entry);
            visit.parts.insert(visit.parts.end(),
                               {configured.presence, configured.arguments.reads(), configured.settings.reads()});
        }
        roots_.insert(roots_.end(), visit.parts.begin(), visit.parts.end());
        for (const std::size_t upstream : stage_.causes.upstreamOf(entry->id))
            visit.entries.push_back(&stage_.plan.document().entries[upstream]);
    }
    return visit;
}

void Reach::finish(const Visit& visit) {
    Changes own;
    if (visit.node && visit.node->origin)
        addChangesAt(*visit.node->origin, own);
    Shared largest;
    const auto take = [&](const void* key) {
        Shared part = key ? reached_.at(key) : nullptr;
        if (!part || part == largest)
            return;
        if (!largest || part->size() > largest->size())
            std::swap(largest, part);
        if (part)
            own.insert(own.end(), part->begin(), part->end());
    };
    for (const Reads& part : visit.parts)
        take(part.get());
    std::ranges::for_each(visit.entries, take);
    std::erase_if(own, [&](std::size_t change) { return largest && std::ranges::binary_search(*largest, change); });
    if (!own.empty()) {
        if (largest)
            own.insert(own.end(), largest->begin(), largest->end());
        sortUnique(own);
        largest = std::make_shared<const Changes>(std::move(own));
    }
    reached_[visit.node ? static_cast<const void*>(visit.node.get()) : visit.entry] = std::move(largest);
    if (visit.entry && isTraced(stage_.plan, *visit.entry))
        order_.push_back(visit.entry);
}

bool Reach::explore(const Progress& progress) {
    const std::vector<Entry>& entries = stage_.plan.document().entries;
    std::vector<Visit> stack;
    const auto enter = [&](const Entry* entry, const Reads& node) {
        if ((entry || node) && reached_.try_emplace(entry ? static_cast<const void*>(entry) : node.get()).second)
            stack.push_back(begin(entry, node));
    };
    for (const Entry& entry : entries) {
        progress.report(static_cast<double>(entry.id) / static_cast<double>(entries.size()));
        for (enter(&entry, nullptr); !stack.empty();) {
            Visit& visit = stack.back();
            const std::size_t next = visit.next++;
            if (visit.entry && progress.cancelled())
                return false;
            if (next < visit.parts.size()) {
                enter(nullptr, Reads(visit.parts[next]));
            } else if (next - visit.parts.size() < visit.entries.size()) {
                enter(visit.entries[next - visit.parts.size()], nullptr);
            } else {
                finish(visit);
                stack.pop_back();
            }
        }
    }
    return true;
}

const Reach::Changes& Reach::of(const Entry& entry) const {
    static const Changes none;
    const auto found = reached_.find(&entry);
    return found != reached_.end() && found->second ? *found->second : none;
}

Reach::Changes Reach::within(const Reads& reads) {
    Changes found;
    for (const Origin* origin : listOrigins(reads))
        addChangesAt(*origin, found);
    sortUnique(found);
    return found;
}

} // namespace tfloupe::edits
