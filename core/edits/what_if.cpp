#include "core/edits/what_if.h"

#include "core/edits/source_diff.h"
#include "core/schema/knowledge.h"

#include <algorithm>

namespace tfloupe::edits {
namespace {

std::string spelledReference(const hcl::Expression& expression) {
    return expression.isString() ? expression.value.text() : toString(hcl::asTraversal(expression).value_or(Path()));
}

Traced memberNamed(const Traced& object, const std::string& name) {
    return object.item(Step::attribute(name)).traced;
}

} // namespace

WhatIf::WhatIf(const Stage& stage, Version start, const SourceChange* change, std::size_t position)
    : PatchedSource(stage.versions, stage.swapped, start, change), stage_(stage), change_(change), position_(position),
      evaluator_(*this, change ? Origins::Skipped : Origins::Tracked) {}

std::set<InstanceKey> WhatIf::keysOfCall(const Scope& scope, const std::string& name) const {
    return stage_.plan.keysOfCall(scope.path, name);
}

const Configured& WhatIf::configured(const Entry& entry) {
    const auto [slot, isNew] = configured_.try_emplace(&entry);
    Configured& result = slot->second;
    if (!isNew)
        return result;
    if (entry.section == Section::Output) {
        Scope& root = *evaluator_.moduleContext({}).scope;
        result.block = block(root, entry.address);
        result.exists = declares(root, entry.address) ? Answer::Yes : Answer::No;
        if (result.exists == Answer::Yes) {
            result.presence = evaluator_.originOf(Origin::Kind::Block, root, *result.block);
            result.arguments =
                Traced::object({{"value", evaluator_.output(root, entry.address.substr(entry.address.find('.') + 1))}});
        }
        return result;
    }
    result = configuredAt(stage_.plan.instanceOf(entry)->address);
    if (const Result<Address> former = result.exists == Answer::No && entry.isMoved()
                                           ? parseAddress(entry.previousAddress)
                                           : Result<Address>(cancellation())) {
        const Reads presence = result.presence;
        result = configuredAt(*former);
        result.presence = unite(result.presence, presence);
        result.isAtFormerAddress = true;
    }
    return result;
}

Configured WhatIf::configuredAt(const Address& address) {
    Configured result{.exists = Answer::Yes};
    ModulePath outer;
    for (std::size_t depth = 0;; outer.push_back(address.module[depth++])) {
        const bool isLast = depth == address.module.size();
        const std::string name = isLast ? address.localName() : "module." + address.module[depth].name;
        const InstanceKey& key = isLast ? address.key : address.module[depth].key;
        const Context module = evaluator_.moduleContext(outer);
        Scope& scope = *module.scope;
        if (!declares(scope, name)) {
            // Of a module that is not installed, nothing is known but what its call is given.
            result.exists = scope.source ? Answer::No : Answer::Unsure;
            if (const SourceBlock* call =
                    scope.source ? nullptr : block(*scope.parent, "module." + outer.back().name)) {
                const Context caller{scope.parent};
                result.settings =
                    evaluator_.arguments(*call, evaluator_.instanceContext(caller, *call, outer.back().key));
            }
            return result;
        }
        const SourceBlock& declared = *block(scope, name);
        const Repetition repetition = evaluator_.repetition(declared, scope);
        const Traced::Item item = repetition.item(key);
        result.presence = unite({result.presence, evaluator_.originOf(Origin::Kind::Block, scope, declared),
                                 item.traced.isError() ? repetition.value.shapeReads() : item.presence});
        if (const SourceDelta* patch = change_ ? &change_->patches[0] : nullptr)
            result.isInSwappedModule |=
                patch->swapsModule() && patch->directory == scope.source->directory && patch->names[start()] == name;
        if (item.traced.isError()) {
            result.exists = Answer::No;
            return result;
        }
        if (!repetition.isSettled()) {
            result.exists = Answer::Unsure;
            result.doubt = combineHashes(result.doubt, repetition.value.fingerprint());
        }
        if (!isLast)
            continue;
        result.block = &declared;
        result.arguments = evaluator_.arguments(declared, evaluator_.instanceContext(module, declared, key));
        if (address.mode == Mode::Managed)
            result.settings = settingsOf(scope, declared, address.type);
        return result;
    }
}

Traced WhatIf::settingsOf(Scope& scope, const SourceBlock& block, const std::string& type) {
    const Located<hcl::Argument> chosen = block.argument("provider");
    std::string name = chosen ? spelledReference(chosen->value) : type.substr(0, type.find('_'));
    for (Scope* module = &scope; module; module = module->parent) {
        if (const std::string declaration = "provider." + name; declares(*module, declaration)) {
            const auto [slot, isNew] = module->named.try_emplace(declaration);
            Traced& settings = slot->second;
            const SourceBlock& provider = *this->block(*module, declaration);
            if (isNew)
                settings = evaluator_.arguments(provider, {module})
                               .dependingOn(evaluator_.originOf(Origin::Kind::Block, *module, provider));
            return settings;
        }
        const SourceBlock* call =
            module->parent ? this->block(*module->parent, "module." + module->path.back().name) : nullptr;
        const Located<hcl::Argument> passed = call ? call->argument("providers") : Located<hcl::Argument>();
        const std::span<const hcl::Expression> pairs =
            passed ? passed->value.operands : std::span<const hcl::Expression>();
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2)
            if (spelledReference(pairs[i]) == name) {
                name = spelledReference(pairs[i + 1]);
                break;
            }
    }
    return {};
}

const Instance* WhatIf::instanceAt(const Scope& scope, const std::string& localName, const InstanceKey& key) const {
    if (!stage_.formerly.empty())
        if (const auto moved = stage_.formerly.find(toString(scope.path) + ' ' + localName);
            moved != stage_.formerly.end() && moved->second.contains(key))
            return moved->second.at(key);
    return stage_.plan.find(scope.path, localName, key);
}

Traced WhatIf::resource(Evaluator& evaluator, Scope& scope, const std::string& localName) {
    const SourceBlock* declared = block(scope, localName);
    if (!declared)
        return untraceable();
    const Repetition repetition = evaluator.repetition(*declared, scope);
    std::optional<std::vector<InstanceKey>> keys = repetition.keys();
    if (!keys) {
        Evaluator& base = stage_.plain[Old]->evaluator_;
        Scope& there = *base.moduleContext(scope.path).scope;
        const SourceBlock* before = stage_.plain[Old]->block(there, localName);
        const bool isAsBefore = start() == Old && before &&
                                base.repetition(*before, there).value.fingerprint() == repetition.value.fingerprint();
        keys.emplace();
        for (const Instance* instance : stage_.plan.block(scope.path, localName))
            if (isAsBefore ? instance->existedBefore() : instance->existsAfter())
                keys->push_back(instance->address.key);
    }
    Traced::Items items;
    for (const InstanceKey& key : *keys) {
        const Instance* instance = instanceAt(scope, localName, key);
        const std::string address = toString(scope.path) + localName + (key ? toString(PathView(&*key, 1)) : "");
        items.push_back({key ? key->name : "",
                         localName.starts_with("data.")
                             ? dataValue(scope, *declared, instance, key, declared->definition()->labels.at(0))
                         : instance ? managedValue(*instance)
                                    : Traced::unknownFrom(address, {})});
    }
    return repetition.gather(std::move(items), unite(repetition.value.shapeReads(),
                                                     evaluator.originOf(Origin::Kind::Block, scope, *declared)));
}

Traced WhatIf::managedValue(const Instance& instance) {
    const Entry& entry = *instance.entry;
    const Sides sides = stage_.plan.sides(instance);
    const auto at = [&](const Value& value, const Value& other) {
        return Traced::ofInstance(
            instance, stage_.plan.document().format == Document::Format::PlanJson ? value : value.asPartial(), other);
    };
    if (!sides.found.isObject() || (start() == New && sides.planned.isObject()))
        return at(sides.planned, sides.found);
    Traced found = at(sides.found, sides.planned);
    const Consequence* consequence =
        change_ && instance.isUpdatedOrReplaced() && start() == Old ? consequenceFor(entry) : nullptr;
    if (!consequence || consequence->action == Action::NoOp)
        return found;

    const Traced planned = at(sides.planned, sides.found);
    const Traced& arguments = configured(entry).arguments;
    const Traced& today = stage_.plain[New]->configured(entry).arguments;
    const std::vector<std::string> changed = attributesOf(*consequence);
    const bool isReplaced = consequence->action == Action::Replace;
    Traced::Items members;
    for (const auto& [name, value] : sides.planned.members()) {
        const Traced given = memberNamed(arguments, name);
        const bool isAsToday = given.fingerprint() == memberNamed(today, name).fingerprint();
        const Echo* echo = providerFactsOf(entry.type).echoInto(name);
        const bool isChanged = std::ranges::binary_search(changed, name);
        bool isAsPlanned = isReplaced && isAsToday;
        if (isChanged)
            isAsPlanned = true;
        else if (given.value().isUnset() && echo)
            isAsPlanned = std::ranges::binary_search(changed, echo->original) || (isReplaced && value.isUnknown());
        else if (given.value().isUnset() && memberNamed(today, name).value().isUnset())
            isAsPlanned = consequence->action == entry.action;
        members.push_back({name, isChanged && !isAsToday && !given.value().isUnset()
                                     ? given
                                     : memberNamed(isAsPlanned ? planned : found, name)});
    }
    return Traced::mapping(Shape::Unstated, std::move(members));
}

// A provider that works on the disk may read what its arguments name, as one that packs a folder does.
Traced WhatIf::withFilesRead(const Traced& arguments) const {
    std::vector<Traced> read{arguments};
    for (const auto& [name, value] : arguments.value().members()) {
        const std::string& text = value.text();
        if (!value.isString() || name.starts_with("output") || text.empty() || text[0] == '/' || contains(text, "\n"))
            continue;
        const std::string path = sourcePathIn(".", text);
        if (path == "." || path.ends_with(".."))
            continue;
        read.emplace_back(Value::null(), change_ ? nullptr : readOf({.kind = Origin::Kind::File, .name = path}));
        for (const std::string& file : filesBelow(*folder(), path))
            read.emplace_back(Value::string(file + '\n' + folder()->read(file).value_or("")));
    }
    return Traced::unknownFrom("files", read);
}

// A plan has what a data source gives for today's arguments. For others, it gives something that is not known, but the
// same whenever they are the same.
Traced WhatIf::dataValue(Scope& scope, const SourceBlock& block, const Instance* instance, const InstanceKey& key,
                         const std::string& type) {
    const auto askedIn = [&](WhatIf& externals, const SourceBlock* declared) {
        const Context module = externals.evaluator_.moduleContext(scope.path);
        const Traced arguments = declared ? externals.evaluator_.arguments(
                                                *declared, externals.evaluator_.instanceContext(module, *declared, key))
                                          : Traced();
        return folder() && !providerFactsOf(type).hasApi ? externals.withFilesRead(arguments) : arguments;
    };
    const Traced asked = askedIn(*this, &block);
    const Reads reads = unite(asked.reads(), evaluator_.originOf(Origin::Kind::Data, scope, block));
    WhatIf& today = *stage_.plain[New];
    bool isAsPlanned = instance && this == &today;
    if (instance && instance->action() == Action::Read)
        isAsPlanned = start() == New || (change_ && consequenceFor(*instance->entry));
    else if (instance && !isAsPlanned)
        isAsPlanned =
            asked.fingerprint() == askedIn(today, today.block(*today.evaluator_.moduleContext(scope.path).scope,
                                                              instance->address.localName()))
                                       .fingerprint();
    if (isAsPlanned)
        return valueAtMoment(stage_.plan, *instance, Moment::After).dependingOn(reads);
    return Traced::unknownFrom(type, {&asked, 1})
        .dependingOn(unite(reads, instance && instance->isPlanned ? readOf(instance) : nullptr));
}

} // namespace tfloupe::edits
