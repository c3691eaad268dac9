#include "core/diagnosis/cures.h"
#include "core/diff/equality.h"
#include "core/value/json.h"

#include <algorithm>

namespace tfloupe {
namespace {

using evaluation::Origin;

bool isSortedText(const Value& list) {
    return list.isArray() && std::ranges::all_of(list.elements(), &Value::isString) &&
           std::ranges::is_sorted(list.elements(), {}, &Value::text);
}

/// A call, with `{}` for its argument, that makes `stored` of `configured`. Empty if none does.
std::string_view callThatRespells(const Value& configured, const Value& stored) {
    const std::string& from = configured.text();
    const std::string& to = stored.text();
    if (isSortedText(stored) && sameElements(configured, stored))
        return "sort({})";
    if (from.empty() || to.empty())
        return {};
    const std::string upper = QString::fromStdString(from).toUpper().toStdString();
    const std::pair<bool, std::string_view> calls[] = {
        {asciiLower(from) == to, "lower({})"},        {upper == to, "upper({})"},
        {trimmed(from) == to, "trimspace({})"},       {from == to + '.', R"(trimsuffix({}, "."))"},
        {from == to + '/', R"(trimsuffix({}, "/"))"}, {from + '.' == to, R"(format("%s.", {}))"},
        {from + '/' == to, R"(format("%s/", {}))"}};
    const auto* found = std::ranges::find_if(calls, [](const auto& call) { return call.first; });
    return found == std::end(calls) ? "" : found->second;
}

void wrapExpression(PatchWriter& writer, const SourceFile& file, const hcl::Expression& expression,
                    std::string_view call) {
    const std::size_t argument = call.find("{}");
    writer.wrap(file, expression, std::string(call.substr(0, argument)), std::string(call.substr(argument + 2)));
}

/// The expression for the value: a whole argument, or a member of one that is written as an object.
const hcl::Expression* expressionFor(const ValueSource& source, const PendingValue& value) {
    if (!source.argument)
        return nullptr;
    const hcl::Argument& argument = *source.argument->argument;
    if (source.isWholeArgument)
        return &argument.value;
    return argument.name == value.row->parent->step.name && argument.value.kind == hcl::Expression::Kind::Object
               ? hcl::memberOf(argument.value, value.row->step.name)
               : nullptr;
}

} // namespace

NextStep writingFoundValue(ValueSources& sources, const PendingChange& pending, const PendingValue& value, Prose text) {
    NextStep step{std::move(text)};
    const Row& row = *value.row;
    if (!sources.tree() || row.holdsHidden || row.has(Mark::Sensitive) || value.before.containsSensitive() ||
        value.before.isPartial())
        return step;
    const Path path = row.path();
    PatchWriter writer(sources.tree());
    const ValueSource source = sources.of(
        pending, value.after.isAbsent() && path.size() > 1 ? PathView(path).first(path.size() - 1) : PathView(path));
    bool isShared = isRepeatedBlock(source.block.node);
    if (path.size() == 1 && source.block && !source.block->argument(row.step.name) && !value.before.isContainer() &&
        !value.before.isUnset()) {
        writer.addArgument(source.block, row.step.name, value.before);
    } else if (value.before.isAbsent() && value.after.isObject() && path.size() == 2 && source.block) {
        const auto isIt = [&](const hcl::Block& block) { return block.type == path[0].name; };
        if (std::ranges::count_if(source.block->blocks, isIt) == 1 && pending.change.after[path[0].name].size() == 1)
            writer.remove(*source.block.file, source.block->block(path[0].name)->range);
    } else if (value.after.isAbsent()) {
        if (source.isWholeArgument && source.argument->argument->value.kind == hcl::Expression::Kind::Object)
            writer.addMember(*source.argument->file, source.argument->argument->value, row.step.name,
                             literalIn(*source.argument->file, value.before));
    } else if (const auto literal =
                   value.before.isAbsent() ? std::nullopt : sources.literalOf(source, value.after, row.step.name)) {
        const Value document = literal->expression->kind == hcl::Expression::Kind::Call
                                   ? parseJson(value.before.text()).value_or(Value())
                                   : Value();
        const bool staysEncoded = document.isContainer() && toJson(document) == value.before.text();
        const bool isTemplate =
            literal->origin->kind == Origin::Kind::Argument || literal->origin->kind == Origin::Kind::Local;
        writer.replace(literal->file, {literal->expression->range,
                                       staysEncoded ? "jsonencode(" + hclOf(document) + ')'
                                                    : literalIn(*literal->file, value.before, isTemplate)});
        isShared |= literal->origin != source.argument;
    } else if (const hcl::Expression* expression = expressionFor(source, value)) {
        if (const std::string_view call = callThatRespells(value.after, value.before); !call.empty())
            wrapExpression(writer, *source.argument->file, *expression, call);
        isShared = false;
    }
    step.edit.patches = writer.patches();
    if (isShared && !step.edit.empty())
        step.text += "Whatever else takes its value from there changes with it.";
    return step;
}

NextStep renamingArgument(ValueSources& sources, const ValueSource& source, const std::string& name) {
    NextStep step{Prose::format("Give the value to {} instead.", code(name))};
    if (!source.argument)
        return step;
    const hcl::Argument& argument = *source.argument->argument;
    const std::size_t begin = argument.range.begin + (source.argument->file->isJson() ? 1 : 0);
    PatchWriter writer(sources.tree());
    if (!source.argument->block->argument(name))
        writer.replace(*source.argument->file, {{begin, begin + argument.name.size()}, name});
    step.edit.patches = writer.patches();
    return step;
}

NextStep sortingList(ValueSources& sources, const ValueSource& source, const PendingValue& value) {
    NextStep step{Prose::format("Put the list through {}, so that its order no longer matters.", code("sort()"))};
    const hcl::Expression* expression = expressionFor(source, value);
    if (expression && value.after.isArray() && std::ranges::all_of(value.after.elements(), &Value::isString)) {
        PatchWriter writer(sources.tree());
        wrapExpression(writer, *source.argument->file, *expression, "sort({})");
        step.edit = {.patches = writer.patches(), .needsApply = !isSortedText(value.before)};
    }
    return step;
}

} // namespace tfloupe
