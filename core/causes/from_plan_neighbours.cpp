#include "core/causes/from_plan.h"

#include <algorithm>

// Which other instances an entry may read, and which of them are the likeliest.
namespace tfloupe::causes {

int PlanTracer::closenessOf(const Address& other, const Address& subject) {
    for (std::size_t i = 0; i < std::min(other.module.size(), subject.module.size()); ++i) {
        if (other.module[i].name != subject.module[i].name)
            break;
        if (other.module[i].key != subject.module[i].key)
            return -1;
    }
    const auto sharesKey = [&](const InstanceKey& key) {
        return key && (key == subject.key || std::ranges::count(subject.module, key, &ModuleStep::key) > 0);
    };
    return sharesKey(other.key) || std::ranges::any_of(other.module, sharesKey, &ModuleStep::key) ? 1 : 0;
}

const std::set<std::string>& PlanTracer::dependenciesOf(const Instance& instance) {
    const auto [slot, isNew] = dependencies_.try_emplace(toString(instance.address.withoutKeys()));
    std::set<std::string>& dependencies = slot->second;
    if (!isNew)
        return dependencies;
    const Document& state = plan_.document().priorState();
    for (const Instance* each : plan_.changingIn(slot->first)) {
        if (const Entry* stored = state.find(each->entry->address)) {
            std::ranges::move(state.decode(*stored).dependencies, std::inserter(dependencies, dependencies.end()));
            break;
        }
    }
    return dependencies;
}

bool PlanTracer::mayRead(const Instance& other, const Readings& candidates) {
    const auto holdsIt = [&](const Readings::Block& block) {
        return block.module == other.address.module && block.localName == other.address.localName();
    };
    if (std::ranges::any_of(candidates.blocks, holdsIt))
        return true;
    if (!candidates.isOpaque || &other == subject_->instance || closenessOf(other.address, address_) < 0)
        return false;
    // Console text and outputs record no dependencies.
    if (!subject_->instance || plan_.document().format != Document::Format::PlanJson)
        return true;
    return dependenciesOf(*subject_->instance).contains(toString(other.address.withoutKeys()));
}

std::vector<const Instances*> PlanTracer::blocksOf(const Readings& candidates) {
    std::vector<const Instances*> blocks;
    for (const Readings::Block& block : candidates.blocks)
        blocks.push_back(&plan_.block(block.module, block.localName));
    if (blocks.empty() && candidates.isOpaque && subject_->instance)
        for (const std::string& dependency : dependenciesOf(*subject_->instance))
            blocks.push_back(&plan_.changingIn(dependency));
    return blocks;
}

Instances PlanTracer::nearest(const std::vector<const Instances*>& blocks,
                              const std::function<bool(const Instance&)>& wanted) const {
    constexpr std::size_t mostLookedAt = 256;
    std::map<int, Instances> byCloseness;
    for (const Instances* block : blocks) {
        std::span<const Instance* const> instances = *block;
        const Instance* twin = nullptr;
        if (instances.size() > mostLookedAt) {
            Address guess = instances[0]->address;
            for (std::size_t i = 0; i < std::min(guess.module.size(), address_.module.size()); ++i)
                if (guess.module[i].name == address_.module[i].name)
                    guess.module[i].key = address_.module[i].key;
            twin = plan_.find(guess.module, guess.localName(), address_.key);
            instances = twin ? std::span(&twin, 1) : std::span(plan_.block(guess.module, guess.localName()));
        }
        for (const Instance* instance :
             instances.first(std::min({instances.size(), mostLookedAt, subject_->mostReads})))
            if (const int closeness = closenessOf(instance->address, address_); closeness >= 0 && wanted(*instance))
                byCloseness[closeness].push_back(instance);
    }
    return byCloseness.empty() ? Instances() : byCloseness.rbegin()->second;
}

} // namespace tfloupe::causes
