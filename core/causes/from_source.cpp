#include "core/causes/from_source.h"

#include <algorithm>

namespace tfloupe::causes {
namespace {

/// A single block is an object in the plan, and a block in JSON source is an object where the plan has a list.
Traced shapedLike(const Traced& configured, const Value& stored) {
    if (configured.value().isArray() && configured.value().size() == 1 && stored.isObject())
        return configured.item(Step::element(0)).traced;
    if (configured.value().isObject() && stored.isArray() && stored.size() == 1)
        return Traced::tuple({{{}, configured}});
    return configured;
}

/// A member that only one moment has is unset in the other, for whatever reason it is there in the first.
Traced memberOrUnset(const Traced& object, const Step& step, const Traced& counterpart) {
    const Traced::Item item = object.item(step);
    if (valueAt(object.value(), step).isAbsent() && !object.value().isUnknown())
        return Traced(Value::null(), item.traced.reads());
    const Traced value = item.traced.value().isAbsent() ? Traced::unknown(item.traced.reads()) : item.traced;
    return valueAt(counterpart.value(), step).isAbsent() ? value.dependingOn(item.presence) : value;
}

bool isIgnoredIn(const LifecycleSettings& lifecycle, const Clue& clue) {
    const auto covers = [&](const SourceIgnore& entry) { return entry.path && isWithin(clue.path, *entry.path); };
    return !clue.path.empty() && (lifecycle.ignoresAll || std::ranges::any_of(lifecycle.ignores, covers));
}

} // namespace

SourceTracer::Place SourceTracer::Place::below(const Step& step) const {
    const PathView one(&step, 1);
    return {extended(path, step),
            memberOrUnset(before, step, after),
            memberOrUnset(after, step, before),
            {valueInside(sides.recorded, one), valueInside(sides.found, one), valueInside(sides.planned, one)}};
}

bool SourceTracer::explain(Affected& subject) {
    if (!plan_.unit().source())
        return false;
    subject_ = &subject;
    isTraceable_ = true;
    const ModulePath module = subject.instance ? subject.instance->address.module : ModulePath();
    for (Evaluator* moment : {&before_, &after_}) {
        moment->renewBudget();
        moment->enter(module);
    }
    if (subject.instance)
        explainInstance(*subject.instance);
    else
        explainOutput();
    return isTraceable_;
}

std::vector<Read> SourceTracer::list(const Reads& before, const Reads& after) {
    std::vector<Read> reads = listReads(before, after, subject_->mostReads);
    if (std::erase_if(reads, [](const Read& read) { return !read.instance; }) > 0)
        isTraceable_ = false;
    return reads;
}

void SourceTracer::explainOutput() {
    const std::string& address = subject_->entry.address;
    const SourceBlock* block = findBlock(plan_.unit().source()->root().outputs, address.substr(address.find('.') + 1));
    const Located<hcl::Argument> value = block ? block->argument("value") : Located<hcl::Argument>();
    isTraceable_ = value && !match_.differs({}, address);
    if (!isTraceable_)
        return;
    const auto in = [&](Evaluator& moment) {
        return Traced::object({{"value", moment.evaluate(value->value, moment.moduleContext({}))}});
    };
    compareMembers({{}, in(before_), in(after_), subject_->sides});
}

void SourceTracer::explainInstance(const Instance& instance) {
    const Address& address = instance.address;
    if (subject_->comesOrGoes() && !(instance.drift && instance.existsAfter()))
        explainExistence(instance);
    if (!instance.existsAfter())
        return;
    const Context beforeModule = before_.moduleContext(address.module);
    const Context afterModule = after_.moduleContext(address.module);
    const SourceBlock* block = planned_.block(*afterModule.scope, address.localName());
    if (!block) {
        isTraceable_ = false;
        return;
    }
    const Context before = before_.instanceContext(beforeModule, *block, address.key);
    const Context after = after_.instanceContext(afterModule, *block, address.key);
    compareMembers({{}, before_.arguments(*block, before), after_.arguments(*block, after), subject_->sides});
    if (instance.action() == Action::Read)
        explainWaiting(instance, *block);
    if (instance.action() != Action::Replace)
        return;
    const LifecycleSettings lifecycle = lifecycleOf(*block);
    // An ignored argument differs only because the object is replaced.
    std::erase_if(subject_->clues, [&](const Clue& clue) {
        const auto forces = [&](const Path& path) { return overlaps(path, clue.path); };
        return isIgnoredIn(lifecycle, clue) && std::ranges::none_of(subject_->sides.replacePaths, forces);
    });
    for (const Located<hcl::Expression>& trigger : lifecycle.replaceTriggeredBy)
        for (Read& read : list({}, after_.evaluate(*trigger, after).reads()))
            if (read.instance->isUpdatedOrReplaced())
                subject_->addLink(CauseLink::Kind::Trigger, std::move(read), {}, false);
}

void SourceTracer::explainExistence(const Instance& instance) {
    ModulePath outer;
    for (const ModuleStep& step : instance.address.module) {
        if (explainKey(outer, "module." + step.name, step.key))
            return;
        outer.push_back(step);
    }
    explainKey(outer, instance.address.localName(), instance.address.key);
}

bool SourceTracer::hasOtherInstances(const ModulePath& module, const std::string& localName) const {
    if (localName.starts_with("module."))
        return !subject_->instancesMadeFrom &&
               plan_.keysOfCall(module, localName.substr(localName.find('.') + 1)).size() > 1;
    const Instances& all = plan_.block(module, localName);
    return all.front()->existedBefore() || all.back()->existedBefore();
}

bool SourceTracer::explainKey(const ModulePath& module, const std::string& localName, const InstanceKey& key) {
    const Context afterModule = after_.moduleContext(module);
    const SourceBlock* block = planned_.block(*afterModule.scope, localName);
    if (!block) {
        isTraceable_ = afterModule.scope->source && !match_.differs(module, localName);
        return true;
    }
    const Repetition before = before_.repetition(*block, *before_.moduleContext(module).scope);
    const Repetition after = after_.repetition(*block, *afterModule.scope);
    if (after.kind == Repetition::Kind::Single || after.hasKeys() != key.has_value())
        return false;
    const bool comes = subject_->entry.action == Action::Create;
    const Traced::Item with = (comes ? after : before).item(key);
    const Traced::Item without = (comes ? before : after).item(key);
    const bool isUncertain = !(comes ? after : before).isSettled();
    const bool mayBeWithout = !(comes ? before : after).isSettled();
    if (comes ? after.hasKeys() && hasOtherInstances(module, localName) : after.item(key).traced.isError())
        subject_->instancesMadeFrom = comes ? with.presence : after.value.shapeReads();
    if (!without.traced.value().isAbsent() && !mayBeWithout)
        return false;
    if (with.traced.value().isAbsent())
        return true;
    std::vector<Read> reads = after.kind == Repetition::Kind::ForEach ? list({}, with.presence)
                                                                      : list(before.value.reads(), after.value.reads());
    if (reads.empty())
        reads = list(before.value.shapeReads(), after.value.shapeReads());
    for (const Read& read : reads)
        subject_->addLink(CauseLink::Kind::Instances, read, {}, isUncertain || mayBeWithout);
    return !reads.empty() || !mayBeWithout;
}

// A data source waits for what it or a module around it depends on, and for each resource that it names itself.
void SourceTracer::explainWaiting(const Instance& instance, const SourceBlock& block) {
    const auto waitFor = [&](const ModulePath& module, const hcl::Expression& expression, bool orModules) {
        hcl::forEachNode(expression, [&](const hcl::Expression& node) {
            const std::optional<Path> path = hcl::asTraversal(node);
            if (path && path->size() == 2 && (orModules || path->front().name != "module"))
                subject_->addWait(plan_, module, *path);
        });
    };
    const std::function<void(const hcl::Block&)> waitForNamed = [&](const hcl::Block& body) {
        for (const hcl::Argument& argument : body.arguments)
            waitFor(instance.address.module, argument.value, argument.name == "depends_on");
        std::ranges::for_each(body.blocks, waitForNamed);
    };
    for (const Located<hcl::Block>& part : block.parts)
        waitForNamed(*part);
    ModulePath outer;
    for (const ModuleStep& step : instance.address.module) {
        const SourceBlock* call = planned_.block(*after_.moduleContext(outer).scope, "module." + step.name);
        if (const Located<hcl::Argument> dependsOn = call->argument("depends_on"))
            waitFor(outer, dependsOn->value, true);
        outer.push_back(step);
    }
}

void SourceTracer::compare(Place place) {
    const Sides& sides = place.sides;
    if (surelySame(sides.found, sides.planned))
        return;
    if (place.before.value().isNull() && place.after.value().isNull()) {
        subject_->addUnconfigured(place.path, sides.found, sides.planned, false);
        return;
    }
    const Value& stored = sides.planned.isContainer() ? sides.planned : sides.found;
    place.before = shapedLike(place.before, stored);
    place.after = shapedLike(place.after, stored);
    if (place.before.value().isObject() && place.after.value().isObject() && stored.isObject()) {
        compareMembers(place);
    } else if (comparesByPosition(place)) {
        for (std::size_t i = 0; i < place.after.value().size(); ++i)
            compare(place.below(Step::element(i)));
    } else {
        const std::size_t known = subject_->clues.size();
        compareWhole(place);
        for (Clue& clue : std::span(subject_->clues).subspan(known))
            clue.madeFrom = clue.source.instance ? nullptr : place.after.reads();
    }
}

void SourceTracer::compareMembers(const Place& place) {
    std::set<std::string> names;
    for (const Value* object : {&place.before.value(), &place.after.value(), &place.sides.found, &place.sides.planned})
        for (const Value::Member& member : object->members())
            names.insert(member.name);
    const Type* type = subject_->type ? subject_->type->at(place.path) : nullptr;
    const bool isMap = type && type->kind == Type::Kind::Map;
    for (const std::string& name : names)
        compare(place.below(isMap ? Step::key(name) : Step::attribute(name)));
}

bool SourceTracer::comparesByPosition(const Place& place) const {
    const Value& before = place.before.value();
    const Value& after = place.after.value();
    const Sides& sides = place.sides;
    const Type* type = subject_->type ? subject_->type->at(place.path) : nullptr;
    if (!before.isArray() || !after.isArray() || before.size() != after.size() || after.size() == 0 ||
        !std::ranges::equal(after.elements(), sides.planned.elements(), fits))
        return false;
    if (sides.found.isUnset())
        return true;
    const bool keepsOrder = std::ranges::equal(before.elements(), sides.recorded.elements(), fits);
    const bool mayBeSet = !type || type->kind == Type::Kind::Set;
    return sides.found.size() == after.size() && (keepsOrder || after.size() == 1 || !mayBeSet);
}

void SourceTracer::compareWhole(const Place& place) {
    const Sides& sides = place.sides;
    const bool isSameInBoth = place.before.isKnown() && surelySame(place.before.value(), place.after.value());
    const std::vector<Read> reads =
        isSameInBoth ? std::vector<Read>() : list(place.before.reads(), place.after.reads());
    const bool wasSoBefore = fits(place.before.value(), sides.recorded);
    if (reads.empty()) {
        // The provider may make unknown what is configured as it was.
        if (!(place.after.isKnown() && sides.planned.containsUnknown() && fits(place.after.value(), sides.found)))
            subject_->addEdit(place.path, sides.found, sides.planned, false);
        return;
    }
    const bool isWorkedOut = place.after.isKnown() || sides.planned.containsUnknown();
    for (const Read& read : reads)
        subject_->addLink(CauseLink::Kind::Value, read, place.path, !isWorkedOut);
    if (subject_->comesOrGoes() || subject_->entry.action == Action::Read)
        return;
    // Console text leaves out the unchanged parts of documents and collections.
    const bool mayBePartial =
        plan_.document().format != Document::Format::PlanJson &&
        (sides.recorded.isContainer() || sides.recorded.text().find_first_of("{[\n") != std::string::npos);
    if (!wasSoBefore && !mayBePartial)
        subject_->addOwn(OwnCause::Kind::Edit, place.path);
    else if (!fits(sides.recorded, sides.found))
        subject_->addOwn(OwnCause::Kind::Drift, place.path);
}

} // namespace tfloupe::causes
