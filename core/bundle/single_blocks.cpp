#include "core/bundle/single_blocks.h"

#include <algorithm>

namespace tfloupe {
namespace {

bool isSingleBlock(const Type* type) {
    return type && type->syntax == Type::Syntax::Block && type->kind == Type::Kind::Object && !type->name.empty();
}

bool wrapsSingleBlock(const Value& value, const Type* type) {
    if (!type || type->syntax != Type::Syntax::Block)
        return false;
    return (isSingleBlock(type) && value.isArray()) ||
           std::ranges::any_of(
               value.elements(),
               [&](const Value& element) { return wrapsSingleBlock(element, type->child(Step::element(0))); }) ||
           std::ranges::any_of(value.members(), [&](const Value::Member& member) {
               return wrapsSingleBlock(member.value, type->child(Step::key(member.name)));
           });
}

Value withSingleBlocks(const Value& value, const Type* type) {
    if (!wrapsSingleBlock(value, type))
        return value;
    if (isSingleBlock(type) && value.isArray())
        return value.size() > 1 ? value : value.size() == 1 ? withSingleBlocks(value.at(0), type) : Value::null();
    std::vector<Value> elements;
    for (const Value& element : value.elements())
        elements.push_back(withSingleBlocks(element, type->child(Step::element(0))));
    std::vector<Value::Member> members;
    for (const auto& [name, member] : value.members())
        members.push_back({name, withSingleBlocks(member, type->child(Step::key(name)))});
    return value.isArray() ? value.withElements(std::move(elements)) : value.withMembers(std::move(members));
}

void dropIndicesOfSingleBlocks(Path& path, const Type* type) {
    Path kept;
    for (const Step& step : path) {
        if (step.isIndex() && step.index == 0 && isSingleBlock(type))
            continue;
        kept.push_back(step);
        type = type ? type->child(step) : nullptr;
    }
    path = std::move(kept);
}

} // namespace

void unwrapSingleBlocks(Document& text, const SchemaSet& schemas) {
    std::map<std::pair<Mode, std::string>, std::shared_ptr<const Type>> types;
    for (Entry& entry : text.entries) {
        if (!entry.isResource() || !entry.decoded)
            continue;
        const auto [known, isNew] = types.try_emplace({entry.mode, entry.type});
        if (isNew)
            known->second = schemas.findUnchecked(entry.mode, entry.type, entry.provider);
        const Type* type = known->second.get();
        if (!wrapsSingleBlock(entry.decoded->before, type) && !wrapsSingleBlock(entry.decoded->after, type))
            continue;
        Change change = *entry.decoded;
        change.before = withSingleBlocks(change.before, type);
        change.after = withSingleBlocks(change.after, type);
        for (Path& cause : change.replacePaths)
            dropIndicesOfSingleBlocks(cause, type);
        for (auto& [path, count] : change.hiddenMembers)
            dropIndicesOfSingleBlocks(path, type);
        entry.decoded = std::make_shared<Change>(std::move(change));
    }
}

} // namespace tfloupe
