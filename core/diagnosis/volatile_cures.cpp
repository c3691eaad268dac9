#include "core/diagnosis/cures.h"
#include "core/diagnosis/facts.h"

#include <algorithm>

namespace tfloupe {
namespace {

using evaluation::Origin;

const hcl::Expression* callWithin(const hcl::Expression& expression, const std::string& name, const TextRange* range) {
    const hcl::Expression* found = nullptr;
    hcl::forEachNode(expression, [&](const hcl::Expression& node) {
        if (node.kind == hcl::Expression::Kind::Call && node.name == name && (!range || node.range == *range))
            found = &node;
    });
    return found;
}

const SourceModule* moduleHolding(const SourceTree& tree, const SourceFile* file) {
    for (const auto& module : tree.modules())
        if (std::ranges::find(module->files, file, [](const auto& each) { return each.get(); }) != module->files.end())
            return module.get();
    return nullptr;
}

/// `random_password.x.bcrypt_hash` for `bcrypt(random_password.x.result)`. Empty if no resource holds the result.
std::string storedResultOf(const VolatileCall& call) {
    if (!call.expression || call.expression->operands.size() != 1)
        return {};
    Path path = hcl::asTraversal(call.expression->operands[0]).value_or(Path());
    const Value& fact = keeperOf(call.function);
    if (path.empty() || fact["type"].text() != path.front().name || fact["of"].text() != path.back().name)
        return {};
    path.back().name = fact["is"].text();
    return toString(path);
}

/// In JSON the call's range is that of the whole string, in which it has to be found.
void replaceCall(PatchWriter& writer, const VolatileCall& call, const std::string& replacement) {
    const SourceFile& file = *call.holder->file;
    TextRange range = call.range;
    if (file.isJson()) {
        const std::string_view text = range.of(file.text());
        const std::size_t at = text.find(call.function + '(');
        if (at == text.npos || at != text.rfind(call.function + '('))
            return writer.spoil();
        range = {range.begin + at, range.begin + text.find(')', at) + 1};
    }
    writer.replace(file, {range, replacement});
}

} // namespace

std::optional<VolatileCall> volatileCallIn(const ValueSources& sources, const ValueSource& source) {
    // One that is unknown while planning explains more than `plantimestamp()` does.
    const Origin* made = nullptr;
    for (const Origin* origin : source.origins)
        if (origin->kind == Origin::Kind::Volatile && (!made || made->name == "plantimestamp"))
            made = origin;
    if (!made)
        return std::nullopt;
    VolatileCall call{.function = made->name, .range = made->range};
    for (const Origin* origin : source.origins)
        if (origin->argument && origin->range.begin <= made->range.begin && made->range.end <= origin->range.end)
            if ((call.expression = callWithin(origin->argument->value, made->name, &made->range))) {
                call.holder = origin;
                call.position = positionIn(*origin->file, made->range.begin);
                return call;
            }
    for (const Origin* origin : source.origins) {
        if (origin->argument && !call.holder && callWithin(origin->argument->value, "templatefile", nullptr))
            call.holder = origin;
        if (origin->kind != Origin::Kind::File)
            continue;
        const std::string file = sources.tree()->fileToEdit(origin->name);
        const std::string text = readSourceText(file).value_or("");
        if (made->range.end <= text.size() && made->range.of(text).starts_with(made->name)) {
            call.templateFile = std::make_shared<SourceFile>(origin->name, file, text);
            call.position = positionIn(*call.templateFile, made->range.begin);
        }
    }
    if (!call.templateFile)
        call.holder = nullptr;
    return call;
}

NextStep keepingInState(const ValueSources& sources, const VolatileCall& call) {
    PatchWriter writer(sources.tree());
    if (const std::string stored = storedResultOf(call); !stored.empty()) {
        replaceCall(writer, call, stored);
        return {.text = Prose::format("Use {}, which is made once and kept in the state.", code(stored)),
                .edit = {.patches = writer.patches(), .needsApply = true}};
    }
    if (call.function == "bcrypt")
        return {Prose::format("Keep the hash in the state, as the {} of a {} is.",
                              code(keeperOf("bcrypt")["is"].text()), code(keeperOf("bcrypt")["type"].text()))};
    NextStep step{
        Prose::format("Keep the {} in the state, so that it is made once.", call.function == "uuid" ? "id" : "time")};
    const SourceModule* module = call.holder ? moduleHolding(*sources.tree(), call.holder->file) : nullptr;
    // Instances must not come to share an id.
    if (!module || (call.function == "uuid" && isRepeatedBlock(call.holder->block)))
        return step;
    const SourceFile& file = *call.holder->file;
    const hcl::Block& top = *(std::ranges::upper_bound(file.body().blocks, call.holder->range.begin, {},
                                                       [](const hcl::Block& block) { return block.range.begin; }) -
                              1);
    const std::string owner = top.labels.empty() ? call.holder->argument->name : top.labels.back();
    std::string name = owner + (call.function == "uuid" ? "_id" : "_time");
    if (findBlock(module->resources, "terraform_data." + name))
        name += std::to_string(file.lineOf(call.holder->range.begin));
    const std::string kept = "terraform_data." + name + ".output";
    if (call.templateFile) {
        const hcl::Expression& render = *callWithin(call.holder->argument->value, "templatefile", nullptr);
        if (render.operands.size() != 2 || render.operands[1].kind != hcl::Expression::Kind::Object)
            return step;
        writer.addMember(file, render.operands[1], name, kept);
        writer.replace(call.templateFile, {call.range, name});
    } else {
        replaceCall(writer, call, kept);
    }
    const char* function = call.function == "uuid" ? "uuid" : "timestamp";
    if (file.isJson())
        writer.addJsonSection(file, "resource",
                              fmt::format(R"({{"terraform_data": {{"{}": {{"input": "${{{}()}}", )"
                                          R"("lifecycle": {{"ignore_changes": ["input"]}}}}}}}})",
                                          name, function));
    else
        writer.insertAbove(file, top.range.begin,
                           fmt::format("resource \"terraform_data\" \"{}\" {{\n  input = {}()\n\n  lifecycle {{\n    "
                                       "ignore_changes = [input]\n  }}\n}}\n\n",
                                       name, function));
    step.edit = {.patches = writer.patches(), .needsApply = true};
    if (top.block("provisioner"))
        step.caution = "Its provisioner then no longer runs at every apply, which may be what the call is for.";
    return step;
}

} // namespace tfloupe
