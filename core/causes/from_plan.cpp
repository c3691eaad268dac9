#include "core/causes/from_plan.h"

#include <algorithm>

namespace tfloupe::causes {

void PlanTracer::explain(Affected& subject) {
    subject_ = &subject;
    const Configuration& configuration = plan_.document().configuration();
    address_ = subject.instance ? subject.instance->address : Address();
    if (!subject.instance) {
        const std::string name = subject.entry.address.substr(subject.entry.address.find('.') + 1);
        const Argument value{{configuration.module().output(name).value()},
                             deltasBetween(subject.sides.found, subject.sides.planned)};
        if (!value.deltas.empty())
            explainArgument(value.expressions[0].isMissing() ? Argument{{}, value.deltas} : value, {});
        return;
    }
    if (subject.comesOrGoes() && !(subject.instance->drift && subject.instance->existsAfter()))
        explainExistence();
    const ConfiguredBlock block = configuration.resource(address_);
    if (subject.instance->existsAfter())
        explainArguments(block);
    if (subject.entry.action == Action::Read)
        explainWaiting(block);
    if (subject.entry.reason == ActionReason::Triggered)
        explainTrigger();
}

void PlanTracer::explainExistence() {
    const Configuration& configuration = plan_.document().configuration();
    ModulePath outer;
    for (const ModuleStep& step : address_.module) {
        if (explainKey(outer, configuration.module(outer).call(step.name), step.key))
            return;
        outer.push_back(step);
    }
    explainKey(outer, configuration.resource(address_), address_.key);
}

bool PlanTracer::explainKey(const ModulePath& module, const ConfiguredBlock& block, const InstanceKey& key) {
    if (!key)
        return false;
    const Readings candidates =
        references_.of((key->isIndex() ? block.count() : block.forEach()).references(), module, {});
    const Action action = subject_->entry.action;
    const std::size_t foundBefore = subject_->clues.size();
    const auto link = [&](Read read) { subject_->addLink(CauseLink::Kind::Instances, std::move(read), {}, true); };
    for (const Readings::Block& other : candidates.blocks)
        if (const Instance* twin = plan_.find(other.module, other.localName, key); twin && twin->action() == action)
            link({twin});
    if (subject_->clues.size() == foundBefore && !key->isIndex() &&
        (candidates.isOpaque || !candidates.named.empty())) {
        for (const DeltaIndex::Hit& hit :
             deltaIndex().holdersOf(key->name, module, action == Action::Create ? Moment::After : Moment::Before)) {
            const auto isIt = [&](const Readings::Named& named) { return named.read.instance == hit.instance; };
            if (!hit.delta->becomesUnknown && hit.instance->isUpdatedOrReplaced() &&
                (std::ranges::any_of(candidates.named, isIt) || mayRead(*hit.instance, candidates)))
                link({hit.instance, hit.delta->path});
        }
    }
    if (subject_->clues.size() == foundBefore)
        for (const Readings::Named& named : candidates.named)
            if (!valueInside(plan_.sides(*named.read.instance).planned, named.read.path).isUnknown())
                link(named.read);
    return subject_->clues.size() > foundBefore;
}

void PlanTracer::explainWaiting(const ConfiguredBlock& block) {
    const auto waitForListed = [&](const ModulePath& module, const ConfiguredBlock& dependent) {
        for (const Path& dependency : dependent.dependsOn())
            subject_->addWait(plan_, module, dependency);
    };
    const std::function<void(const Step&, const Setting&)> waitForNamed = [&](const Step&, const Setting& setting) {
        for (const Path& reference : setting.references())
            if (reference[0].name != "module")
                subject_->addWait(plan_, address_.module, reference);
        setting.forEachChild(waitForNamed);
    };
    waitForListed(address_.module, block);
    block.arguments().forEachChild(waitForNamed);
    ModulePath outer;
    for (const ModuleStep& step : address_.module) {
        waitForListed(outer, plan_.document().configuration().module(outer).call(step.name));
        outer.push_back(step);
    }
}

// The trigger is a dependency in the same module. One that is not also a dependency of another is the likeliest.
void PlanTracer::explainTrigger() {
    const Instances candidates = nearest(blocksOf({.isOpaque = true}), [&](const Instance& other) {
        return other.isUpdatedOrReplaced() && other.address.module == address_.module;
    });
    std::set<std::string> indirect;
    for (const Instance* candidate : candidates)
        std::ranges::copy(dependenciesOf(*candidate), std::inserter(indirect, indirect.end()));
    for (const Instance* candidate : candidates)
        if (!indirect.contains(toString(candidate->address.withoutKeys())))
            subject_->addLink(CauseLink::Kind::Trigger, {candidate}, {}, true);
}

} // namespace tfloupe::causes
