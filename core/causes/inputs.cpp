#include "core/causes/inputs.h"

#include "core/causes/deltas.h"
#include "core/schema/knowledge.h"
#include "core/value/json.h"

#include <algorithm>

namespace tfloupe::causes {
namespace {

constexpr std::size_t shortestEvidence = 3;

Value withMember(const Value& object, const std::string& name, const Value& value) {
    std::vector<Value::Member> members(object.members().begin(), object.members().end());
    std::erase_if(members, [&](const Value::Member& member) { return member.name == name; });
    if (!value.isAbsent())
        members.push_back({name, value});
    return object.withMembers(std::move(members));
}

/// The scalars that go and come at the clue's place.
Delta deltaAt(const Affected& subject, const Clue& clue) {
    constexpr std::size_t mostTexts = 32;
    Delta all;
    const auto wrapped = [&](const Value& side) { return Value::object({{"value", valueInside(side, clue.path)}}); };
    if (!clue.path.empty())
        for (const Delta& delta : deltasBetween(wrapped(subject.sides.found), wrapped(subject.sides.planned))) {
            std::ranges::copy(delta.gone, std::back_inserter(all.gone));
            std::ranges::copy(delta.come, std::back_inserter(all.come));
        }
    if (clue.path.empty() && subject.entry.action == Action::Create && subject.instance) {
        for (const ModuleStep& step : subject.instance->address.module)
            all.come.push_back(step.key ? step.key->name : "");
        all.come.push_back(subject.instance->address.key ? subject.instance->address.key->name : "");
    }
    all.gone.resize(std::min(all.gone.size(), mostTexts));
    all.come.resize(std::min(all.come.size(), mostTexts));
    return all;
}

bool anyHolds(const std::vector<std::string>& texts, const std::string& part) {
    return std::ranges::any_of(texts, [&](const std::string& text) {
        return text == part || (part.size() >= shortestEvidence && contains(text, part));
    });
}

/// The longest literal that is new to the value, or that a new value is cut from.
std::string evidenceAmong(const std::set<std::string>& literals, const Delta& delta) {
    constexpr std::size_t mostSearched = 64;
    std::string best;
    const auto consider = [&](const std::string& text) {
        if (text.size() > best.size() && !anyHolds(delta.gone, text))
            best = text;
    };
    for (const std::string& come : delta.come) {
        if (literals.contains(come))
            consider(come);
        for (auto literal = literals.begin(); literals.size() <= mostSearched && literal != literals.end(); ++literal)
            if (literal->size() >= shortestEvidence && contains(come, *literal))
                consider(*literal);
            else if (come.size() >= shortestEvidence && contains(*literal, come))
                consider(come);
    }
    return best;
}

std::string nameOfOrigin(const Origin& origin) {
    if (origin.kind == Origin::Kind::Local || origin.kind == Origin::Kind::Assignment)
        return (origin.kind == Origin::Kind::Local ? "local." : "var.") + origin.argument->name;
    const std::string& type = origin.block->type;
    const std::string block = (type == "resource"   ? ""
                               : type == "variable" ? "var."
                                                    : type + '.') +
                              joined(origin.block->labels, ".");
    return origin.kind == Origin::Kind::Argument ? block + '.' + origin.argument->name : block;
}

} // namespace

std::vector<Path> takeProviderDefaults(Affected& subject) {
    const ProviderFacts& facts = providerFactsOf(subject.entry.type);
    const Sides sides = subject.sides;
    std::vector<Path> paths;
    if (facts.defaultsBlock.empty() || !subject.instance || !subject.instance->isUpdatedOrReplaced())
        return paths;
    for (const Echo& echo : facts.echoes) {
        const Value& before = sides.found[echo.copy];
        const Value& after = sides.planned[echo.copy];
        if (!before.isObject() || !after.isObject() || sides.planned[echo.original].isUnknown() ||
            before.isSensitive() || after.isSensitive() || after.isPartial())
            continue;
        std::set<std::string> keys;
        for (const Value* side : {&before, &after})
            for (const Value::Member& member : side->members())
                keys.insert(member.name);
        for (const std::string& key : keys) {
            // A refresh moves a default that has been edited into the resource's own.
            const bool wasOwn = !sides.recorded[echo.original][key].isUnset() && after[key].isUnset();
            if (sameValue(before[key], after[key]) || !sides.planned[echo.original][key].isUnset() || wasOwn ||
                before[key] != sides.recorded[echo.copy][key])
                continue;
            for (const std::string& name : {echo.copy, echo.original})
                if (!sameValue(subject.sides.found[name][key], sides.planned[name][key])) {
                    paths.push_back({Step::attribute(name), Step::key(key)});
                    const Value kept = withMember(subject.sides.found[name], key, sides.planned[name][key]);
                    subject.sides.found =
                        withMember(subject.sides.found, name,
                                   kept.size() == 0 && sides.planned[name].isBlank() ? sides.planned[name] : kept);
                }
        }
    }
    return paths;
}

std::size_t InputFinder::inputNamed(const std::string& what, const SourceFile* file, TextRange range) {
    const auto [slot, isNew] = inputsByPlace_.try_emplace(fmt::format("{} {}", what, range.begin), inputs_.size());
    if (isNew)
        inputs_.push_back(
            file ? RootModuleInput{what, file->path(), file->lineOf(range.begin), file->lineOf(range.end - 1)}
                 : RootModuleInput{what});
    return slot->second;
}

std::size_t InputFinder::providerDefaults(const Affected& subject) {
    const ProviderFacts& facts = providerFactsOf(subject.entry.type);
    const std::string what = "provider." + facts.name + '.' + facts.defaultsBlock;
    const SourceTree* source = plan_.unit().source().get();
    const SourceBlock* resource = source ? source->resource(subject.instance->address) : nullptr;
    const SourceBlock* provider =
        resource && !resource->argument("provider") ? findBlock(source->root().providers, facts.name) : nullptr;
    if (!provider)
        return inputNamed(what);
    const Located<hcl::Block>& block = provider->definition();
    const hcl::Block* nested = block->block(facts.defaultsBlock);
    const hcl::Argument* argument = block->argument(facts.defaultsBlock);
    return nested || argument ? inputNamed(what, block.file, nested ? nested->range : argument->range)
                              : inputNamed(what, block.file, block->range);
}

std::size_t InputFinder::fallbackFor(const Affected& subject, const Clue& clue) {
    const std::string name = !subject.instance ? subject.entry.address
                             : subject.instance->address.module.empty()
                                 ? subject.instance->address.localName()
                                 : "module." + subject.instance->address.module[0].name;
    const std::string attribute =
        clue.path.empty() || !subject.instance || name.starts_with("module.") ? "" : clue.path[0].name;
    const std::string what = attribute.empty() ? name : name + '.' + attribute;
    const SourceBlock* block = plan_.unit().source() ? findDeclaration(plan_.unit().source()->root(), name) : nullptr;
    if (const Located<hcl::Argument> argument = block ? block->argument(attribute) : Located<hcl::Argument>())
        return inputNamed(what, argument.file, argument->range);
    if (block)
        return inputNamed(what, block->definition().file, block->definition()->range);
    const std::size_t input = inputNamed(what);
    const Configuration& configuration = plan_.document().configuration();
    if (subject.instance && !subject.instance->existsAfter()) {
        const ModulePath& module = subject.instance->address.module;
        inputs_[input].isGone =
            plan_.unit().source()
                ? plan_.unit().source()->root().isComplete
                : !configuration.isEmpty() && !(module.empty() ? configuration.resource(subject.instance->address)
                                                               : configuration.callOf({module[0]}));
    }
    return input;
}

const std::set<std::string>& InputFinder::literalsOf(const hcl::Argument& argument) {
    const auto [slot, isNew] = literals_.try_emplace(&argument);
    std::set<std::string>& literals = slot->second;
    if (isNew)
        hcl::forEachNode(argument.value, [&](const hcl::Expression& node) {
            if (!node.value.text().empty())
                literals.insert(node.value.text());
        });
    return literals;
}

void InputFinder::addFromSource(const Affected& subject, const Clue& clue, OwnEdit& edit) {
    const Delta delta = deltaAt(subject, clue);
    for (const Origin* origin : listOrigins(clue.madeFrom)) {
        edit.usesDefault |=
            origin->kind == Origin::Kind::File || (origin->kind == Origin::Kind::Default && !origin->isInRootModule);
        if (origin->kind == Origin::Kind::Given) {
            const Value& given = variables_[origin->block->labels.at(0)]["value"];
            edit.candidates.push_back({inputNamed(nameOfOrigin(*origin), origin->file, origin->range),
                                       evidenceAmong({given.text()}, delta), true,
                                       !anyHolds(delta.gone, given.text())});
        } else if (origin->isInRootModule && origin->argument) {
            const std::set<std::string>& literals = literalsOf(*origin->argument);
            const bool isLone = literals.size() == 1;
            if (!literals.empty())
                edit.candidates.push_back({inputNamed(nameOfOrigin(*origin), origin->file, origin->range),
                                           evidenceAmong(literals, delta), isLone,
                                           !(isLone && anyHolds(delta.gone, *literals.begin()))});
        }
    }
}

void InputFinder::addFromConfiguration(const Affected& subject, const Clue& clue, OwnEdit& edit) {
    const Configuration& configuration = plan_.document().configuration();
    const ConfiguredBlock block = configuration.resource(subject.instance->address);
    const InstanceKey& key = subject.instance->address.key;
    Setting setting = !clue.path.empty() ? block.arguments().at(clue.path)
                      : !key             ? Setting()
                      : key->isIndex()   ? block.count()
                                         : block.forEach();
    // A plan does not say what is done with references, so only a lone one is followed.
    std::string what;
    for (ModulePath module = subject.instance->address.module;; module.pop_back()) {
        const std::vector<Path> references = setting.references();
        const bool isLone =
            references.size() == 1 && (references[0][0].name == "var" || references[0][0].name == "local");
        if (module.empty() && isLone)
            what = toString(PathView(references[0]).first(2));
        if (module.empty() || !isLone || references[0][0].name != "var")
            break;
        setting = configuration.callOf(module).arguments()[references[0][1].name];
        what = module.size() == 1 ? "module." + module[0].name + '.' + references[0][1].name : "";
    }
    if (!what.empty())
        edit.candidates.push_back({.input = inputNamed(what), .mayBeEdited = true});
}

void InputFinder::add(Affected& subject) {
    constexpr std::size_t mostHeld = 1 << 16;
    const Address* address = subject.instance ? &subject.instance->address : nullptr;
    const std::string call = address && !address->module.empty() ? address->module[0].name : "";
    if (std::string& held = heldBefore_[call]; held.size() < mostHeld)
        held += toJson(subject.sides.found).substr(0, mostHeld);
    for (Clue& clue : subject.clues) {
        const bool isEdit = clue.own == OwnCause::Kind::Edit || clue.own == OwnCause::Kind::Added ||
                            clue.own == OwnCause::Kind::Removed;
        const bool mayBeIgnored = subject.entry.action == Action::Replace && !clue.forces && clue.inferred;
        if (clue.source.instance || !isEdit || mayBeIgnored || clue.weight != Clue::Weight::Cause)
            continue;
        if (clue.path.empty())
            clue.madeFrom = subject.instancesMadeFrom;
        OwnEdit edit{address ? toString(address->withoutKeys()) : "", call};
        edit.fallback = clue.isProviderDefault ? providerDefaults(subject) : fallbackFor(subject, clue);
        if (clue.madeFrom)
            addFromSource(subject, clue, edit);
        else if (address && !clue.isProviderDefault && !plan_.unit().source())
            addFromConfiguration(subject, clue, edit);
        clue.input = edits_.size();
        clue.madeFrom = nullptr;
        edits_.push_back(std::move(edit));
    }
}

void InputFinder::settle() {
    std::map<std::string, std::set<std::size_t>> shownInBlock;
    std::map<std::pair<std::string, std::string>, bool> wasHeld;
    std::vector<OwnEdit*> open;
    for (OwnEdit& edit : edits_) {
        // A lone literal that other values held already is new here for some other reason.
        if (edit.candidates.size() > 1 || edit.usesDefault)
            std::erase_if(edit.candidates, [&](const Candidate& candidate) {
                if (!candidate.isLoneLiteral || candidate.evidence.size() < 2 * shortestEvidence)
                    return false;
                const auto [slot, isNew] = wasHeld.try_emplace({edit.call, candidate.evidence});
                return slot->second = isNew ? contains(heldBefore_[edit.call], candidate.evidence) : slot->second;
            });
        const auto best =
            std::ranges::max_element(edit.candidates, {}, [](const Candidate& each) { return each.evidence.size(); });
        if (best == edit.candidates.end() || best->evidence.empty()) {
            open.push_back(&edit);
            continue;
        }
        edit.chosen = best->input;
        shownInBlock[edit.block].insert(edit.chosen);
    }
    for (OwnEdit* edit : open) {
        std::vector<Candidate> shown;
        for (const Candidate& candidate : edit->candidates)
            if (shownInBlock[edit->block].contains(candidate.input))
                shown.push_back(candidate);
        std::erase_if(edit->candidates, [](const Candidate& candidate) { return !candidate.mayBeEdited; });
        edit->chosen = shown.size() == 1                                    ? shown[0].input
                       : edit->candidates.size() == 1 && !edit->usesDefault ? edit->candidates[0].input
                                                                            : edit->fallback;
    }
}

} // namespace tfloupe::causes
