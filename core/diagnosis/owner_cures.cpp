#include "core/diagnosis/cures.h"
#include "core/diagnosis/facts.h"
#include "core/diagnosis/inline_cure.h"
#include "core/evaluation/source_match.h"

#include <algorithm>

namespace tfloupe {
namespace {

NextSteps separatingPart(const Unit& unit, const Entry& part, const Entry& host, const std::string& attribute) {
    const Value& fact = perpetualFacts()["parts"][part.type];
    const std::string name = fact.isObject() ? inlineAttributeOf(fact, unit.document().decode(part).after) : attribute;
    const std::optional<OwnerBlock> partBlock = OwnerBlock::of(unit, part);
    const std::optional<OwnerBlock> hostBlock = OwnerBlock::of(unit, host);
    NextStep moving{Prose::format("Give it one owner: write what {} sets into {}, and let Terraform forget the "
                                  "separate resource without destroying it.",
                                  code(partBlock && partBlock->key ? partBlock->name : part.address),
                                  name.empty() ? code(host.address) : code(host.address + '.' + name))};
    if (partBlock && hostBlock && part.module == host.module && !partBlock->isReferredTo())
        moving.edit = {.patches = movingInline(unit, *partBlock, *hostBlock, fact, name), .needsApply = true};
    if (name.empty() || fact["key"].isString())
        return {moving};
    NextStep leaving{.text = Prose::format("Or leave {} out of {}, and keep to separate resources.", code(name),
                                           code(host.address))};
    if (hostBlock && fact.isObject()) {
        PatchWriter writer(unit.source());
        if (const hcl::Argument* argument = hostBlock->block->argument(name))
            writer.remove(hostBlock->file(), argument->range);
        for (const hcl::Block& block : hostBlock->block->blocks)
            if (block.attributeName() == name)
                writer.remove(hostBlock->file(), block.range);
        leaving.edit.patches = writer.patches();
        leaving.caution =
            fact.size() == 2
                ? "What it sets there is given up."
                : "What it lists stays as it is, unmanaged, until you give each item a resource and import it.";
    }
    return {moving, leaving};
}

/// `fact` is that of the member's type, under the exclusive one's.
NextStep listingMember(const Unit& unit, const Entry& exclusive, const Entry& member, const Value& fact) {
    NextStep step{Prose::format("List what {} adds in {} too, so that the two agree.", code(member.address),
                                code(exclusive.address + '.' + fact["in"].text()))};
    const std::optional<OwnerBlock> list = OwnerBlock::of(unit, exclusive);
    const std::optional<OwnerBlock> added = OwnerBlock::of(unit, member);
    const hcl::Argument* argument = list ? list->block->argument(fact["in"].text()) : nullptr;
    if (!argument || !added || list->key || !added->block->blocks.empty() || exclusive.module != member.module ||
        list->file().isJson() != added->file().isJson())
        return step;
    for (const Value::Member& shared : fact["same"].members())
        if (added->varies(shared.name))
            return step;
    const std::string& element = fact["element"].text();
    PatchWriter writer(unit.source());
    addToList(writer, list->file(), *argument, added->key ? added->listOf(element) : added->textOf(element),
              added->key.has_value());
    step.edit = {.patches = writer.patches(), .needsApply = true};
    return step;
}

/// One resource of the additive `type` for each member that `owner` lists. Empty if it lists none.
std::string additiveResources(PatchWriter& writer, const OwnerBlock& owner, const std::string& type,
                              const Value& fact) {
    const hcl::Argument* list = owner.block->argument(fact["in"].text());
    if (!list)
        return {};
    const bool isWrittenOut = list->value.kind == hcl::Expression::Kind::Tuple;
    if (!isWrittenOut && owner.repetition())
        writer.spoil();
    std::vector<std::string> members;
    for (const hcl::Expression& element : isWrittenOut ? std::span(list->value.operands) : std::span(&list->value, 1))
        members.emplace_back(isWrittenOut ? element.range.of(owner.file().text()) : "each.value");
    std::string text;
    for (std::size_t i = 0; i < members.size(); ++i) {
        std::string name = owner.block->labels.back() + (i > 0 ? '_' + std::to_string(i + 1) : "");
        while (findBlock(owner.module->resources, fmt::format("{}.{}", type, name)))
            name += "_added";
        text += fmt::format("resource \"{}\" \"{}\" {{\n", type, name);
        if (!isWrittenOut)
            text += fmt::format("  for_each = toset({})\n", owner.textOf(list->name));
        for (const hcl::Argument& argument : owner.block->arguments)
            if (isMetaArgument(argument.name) && argument.name != "depends_on")
                text += fmt::format("  {} = {}\n", argument.name, owner.textOf(argument.name));
        text += fmt::format("  {} = {}\n", fact["element"].text(), members[i]);
        for (const auto& [own, theirs] : fact["same"].members())
            if (const std::string value = owner.textOf(theirs.isArray() ? theirs.at(0).text() : theirs.text());
                !value.empty())
                text += fmt::format("  {} = {}\n", own, theirs.isArray() ? '[' + value + ']' : value);
        text += "}\n\n";
    }
    return text;
}

NextStep makingAdditive(const Unit& unit, const Entry& entry, const Entry& rival, const Value& additives) {
    const Value planned = unit.document().decode(entry).after;
    const Value::Member& named = *std::ranges::max_element(
        additives.members(), {}, [&](const Value::Member& each) { return planned[each.value["in"].text()].size(); });
    NextStep step{
        Prose::format("Use {} for each member instead. {} claims the whole list, and removes what others add.",
                      code(named.name), code(entry.type))};
    PatchWriter writer(unit.source());
    std::set<const hcl::Block*> done;
    for (const Entry* each : {&entry, &rival}) {
        const std::optional<OwnerBlock> owner = OwnerBlock::of(unit, *each);
        if (!owner || owner->file().isJson() || !owner->block->blocks.empty())
            return step;
        if (!done.insert(owner->block.node).second)
            continue;
        // Each goes, so one may wait for the other.
        const std::optional<OwnerBlock> other = OwnerBlock::of(unit, each == &entry ? rival : entry);
        if (owner->isReferredTo(other ? other->block->argument("depends_on") : nullptr))
            return step;
        std::string successors;
        for (const auto& [type, fact] : additives.members())
            successors += additiveResources(writer, *owner, type, fact);
        owner->forget(writer, successors);
    }
    step.edit = {.patches = writer.patches(), .needsApply = true};
    return step;
}

NextSteps separatingTwins(const Unit& unit, const Entry& entry, const Entry& rival) {
    if (const Value& additives = perpetualFacts()["exclusive_types"][entry.type]; additives.isObject())
        return {makingAdditive(unit, entry, rival, additives)};
    NextSteps steps{{Prose::format("Give {} and {} an object each, or merge them into one resource.",
                                   code(entry.address), code(rival.address))}};
    for (const auto& [dropped, kept] :
         {std::minmax({&entry, &rival}), {std::max(&entry, &rival), std::min(&entry, &rival)}}) {
        const std::optional<OwnerBlock> block = OwnerBlock::of(unit, *dropped);
        const std::optional<OwnerBlock> other = OwnerBlock::of(unit, *kept);
        if (!block || block->key || block->isReferredTo() || (other && other->block.node == block->block.node))
            continue;
        PatchWriter writer(unit.source());
        block->forget(writer);
        steps.push_back({.text = Prose::format("Or leave it to {}, and let Terraform forget {} without destroying "
                                               "the object.",
                                               code(kept->address), code(dropped->address)),
                         .edit = {.patches = writer.patches(), .needsApply = true},
                         .caution = Prose::format("What {} sets is given up.", code(dropped->address))});
    }
    return steps;
}

} // namespace

NextSteps givingOneOwner(const Unit& unit, const Entry& entry, const Entry& rival, const std::string& attribute) {
    if (entry.type == rival.type)
        return separatingTwins(unit, entry, rival);
    for (const auto& [exclusive, member] : {std::pair{&entry, &rival}, {&rival, &entry}})
        if (const Value& fact = perpetualFacts()["exclusive_types"][exclusive->type][member->type]; fact.isObject())
            return {listingMember(unit, *exclusive, *member, fact)};
    const Value& parts = perpetualFacts()["parts"];
    const bool isPart = parts[entry.type].isObject() || (attribute.empty() && !parts[rival.type].isObject());
    return isPart ? separatingPart(unit, entry, rival, {}) : separatingPart(unit, rival, entry, attribute);
}

} // namespace tfloupe
