#include "core/causes/references.h"

#include "core/value/limits.h"

namespace tfloupe::causes {
namespace {

/// Past this many, values are matched against all dependencies instead.
constexpr std::size_t mostCandidates = 64;

void mergeCandidates(Readings& into, const Readings& more, bool isIndirect) {
    if (into.named.size() + into.blocks.size() + more.named.size() + more.blocks.size() > mostCandidates) {
        into.isOpaque = true;
        return;
    }
    for (const Readings::Named& named : more.named)
        into.named.push_back({named.read, named.isIndirect || isIndirect});
    into.blocks.insert(into.blocks.end(), more.blocks.begin(), more.blocks.end());
    into.isOpaque = into.isOpaque || more.isOpaque;
}

} // namespace

Readings References::of(const std::vector<Path>& references, const ModulePath& module, const ConfiguredBlock& block) {
    Readings found;
    found.isOpaque = ++nesting_ > limits::nestingDepth;
    if (!found.isOpaque)
        for (const Path& reference : references)
            follow(reference, module, block, found);
    --nesting_;
    return found;
}

void References::follow(const Path& reference, const ModulePath& module, const ConfiguredBlock& block,
                        Readings& found) {
    const std::string& kind = reference[0].name;
    if (kind == "local") {
        found.isOpaque = true;
    } else if (kind == "each" && reference[1].name == "value") {
        mergeCandidates(found, of(block.forEach().references(), module, {}), true);
    } else if (kind == "var") {
        mergeCandidates(found, ofName(module, {reference[0], reference[1]}), reference.size() > 2);
    } else if (kind == "module") {
        const std::size_t steps = reference.size() > 2 && reference[2].kind != Step::Kind::Attribute ? 4 : 3;
        const Path name(reference.begin(), reference.begin() + std::min(steps, reference.size()));
        mergeCandidates(found, ofName(module, name), reference.size() != steps);
    } else if (reference.size() >= blockSteps(reference)) {
        followResource(reference, module, found);
    }
}

void References::followResource(const Path& reference, const ModulePath& module, Readings& found) {
    const std::string localName = toString(PathView(reference).first(blockSteps(reference)));
    PathView rest = PathView(reference).subspan(blockSteps(reference));
    const Instance* instance = plan_.find(module, localName, std::nullopt);
    if (!instance && !rest.empty()) {
        instance = plan_.find(module, localName, rest[0].isIndex() ? rest[0] : Step::key(rest[0].name));
        rest = rest.subspan(1);
    }
    if (instance && !instance->isPlanned) {
        // Data that was read while planning passes on the changes in its arguments.
        found.isOpaque = true;
    } else if (rest.empty() && !plan_.block(module, localName).empty()) {
        found.blocks.push_back({module, localName});
    } else if (instance && instance->mayDiffer()) {
        const Sides sides = plan_.sides(*instance);
        const Value planned = valueInside(sides.planned, rest);
        if (planned.containsUnknown() ||
            (instance->action() != Action::Read && planned != valueInside(sides.recorded, rest)))
            found.named.push_back({{instance, {rest.begin(), rest.end()}}});
    }
}

const Readings& References::ofName(const ModulePath& module, const Path& name) {
    const auto [slot, isNew] = byName_.try_emplace(toString(module) + ' ' + toString(name));
    Readings& found = slot->second;
    if (isNew && name[0].name == "module") {
        found = ofOutputs(module, name);
    } else if (isNew && !module.empty()) {
        const ModulePath caller(module.begin(), module.end() - 1);
        const ConfiguredBlock call = plan_.document().configuration().callOf(module);
        found = of(call.arguments()[name[1].name].references(), caller, call);
    }
    return found;
}

Readings References::ofOutputs(const ModulePath& module, PathView reference) {
    const std::string& call = reference[1].name;
    const bool hasKey = reference.size() > 2 && reference[2].kind != Step::Kind::Attribute;
    const PathView wanted = reference.subspan(hasKey ? 3 : 2);
    Readings found;
    const std::set<InstanceKey> keys = hasKey           ? std::set<InstanceKey>{reference[2]}
                                       : wanted.empty() ? plan_.keysOfCall(module, call)
                                                        : std::set<InstanceKey>{InstanceKey()};
    for (const InstanceKey& key : keys) {
        ModulePath inner = module;
        inner.push_back({call, key});
        const ConfiguredModule called = plan_.document().configuration().module(inner);
        for (const std::string& name : called.outputNames())
            if (wanted.empty() || wanted[0].name == name)
                mergeCandidates(found, of(called.output(name).value().references(), inner, {}), false);
    }
    return found;
}

} // namespace tfloupe::causes
