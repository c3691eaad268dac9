#include "core/evaluation/plan_externals.h"

namespace tfloupe::evaluation {

PlanExternals::PlanExternals(const PlanIndex& plan, const SourceMatch& match, Moment moment)
    : plan_(plan), match_(match), moment_(moment) {
    const SourceTree* source = plan.unit().source().get();
    if (source && !source->rootDirectory().empty())
        folder_.emplace(source->rootDirectory());
    if (source)
        inputs_.emplace(plan.document(), source->root(), folder_ ? &*folder_ : nullptr);
}

const SourceModule* PlanExternals::module(const ModulePath& path) const {
    return plan_.unit().source() ? plan_.unit().source()->module(path) : nullptr;
}

const SourceBlock* PlanExternals::block(const ModuleInstance& scope, const std::string& name) const {
    return match_.differs(scope.path, name) ? nullptr : Externals::block(scope, name);
}

RootInput PlanExternals::rootInput(const std::string& name) const {
    return inputs_ ? inputs_->of(name) : RootInput();
}

std::set<InstanceKey> PlanExternals::keysOfCall(const Scope& scope, const std::string& name) const {
    return plan_.keysOfCall(scope.path, name);
}

Traced PlanExternals::instanceValue(Evaluator& evaluator, Scope& scope, const Instance& instance) const {
    Traced value = valueAtMoment(plan_, instance, moment_);
    const SourceBlock* declared =
        instance.address.mode == Mode::Data ? block(scope, instance.address.localName()) : nullptr;
    if (declared)
        value = value.dependingOn(evaluator.originOf(Origin::Kind::Data, scope, *declared));
    if (!declared || instance.isPlanned)
        return value;
    // Data that was read while planning is not in the plan's changes, but passes on those of its arguments.
    const Context module{&scope};
    const Reads reads =
        evaluator.arguments(*declared, evaluator.instanceContext(module, *declared, instance.address.key)).reads();
    return holdsRead(reads) && moment_ == Moment::Before ? Traced::unknown(reads) : value.dependingOn(reads);
}

Traced PlanExternals::resource(Evaluator& evaluator, Scope& scope, const std::string& localName) {
    const SourceBlock* declared = Externals::block(scope, localName);
    if (!declared)
        return untraceable();
    return instancesAtMoment(plan_, plan_.block(scope.path, localName), Repetition::writtenIn(*declared).first, moment_,
                             [&](const Instance& instance) { return instanceValue(evaluator, scope, instance); });
}

Traced valueAtMoment(const PlanIndex& plan, const Instance& instance, Moment moment) {
    Sides sides = plan.sides(instance);
    if (moment == Moment::Before)
        std::swap(sides.recorded, sides.planned);
    const bool isWhole = plan.document().format == Document::Format::PlanJson;
    return Traced::ofInstance(instance, isWhole ? sides.planned : sides.planned.asPartial(), sides.recorded);
}

Traced instancesAtMoment(const PlanIndex& plan, const Instances& instances, Repetition::Kind kind, Moment moment,
                         const std::function<Traced(const Instance&)>& valueOf) {
    constexpr std::size_t mostLeftOut = 4096;
    Traced::Items items;
    std::vector<Reads> comingAndGoing;
    for (const Instance* instance : instances) {
        const InstanceKey& key = instance->address.key;
        const Reads presence = instance->existedBefore() && instance->existsAfter() ? nullptr : readOf(instance);
        comingAndGoing.push_back(presence);
        if (!(moment == Moment::Before ? instance->existedBefore() : instance->existsAfter()))
            continue;
        // Console text and targeted plans leave instances out.
        while (kind == Repetition::Kind::Count && key &&
               items.size() < std::min(key->index, instances.size() + mostLeftOut))
            items.push_back({{}, Traced::unknown()});
        items.push_back({key ? key->name : "", valueOf(*instance), presence});
    }
    const bool listsAll = plan.document().complete && plan.document().format == Document::Format::PlanJson;
    if (instances.empty() && !listsAll)
        return Traced::unknown();
    return Repetition{kind}.gather(std::move(items), unite(std::move(comingAndGoing)));
}

} // namespace tfloupe::evaluation
