#include "core/project/edited_variables.h"

#include "core/diagnosis/terragrunt_inputs.h"
#include "core/document/mirrors.h"
#include "core/evaluation/evaluator.h"

namespace tfloupe {
namespace {

/// `recorded` came from `before`. What the edit left alone may need Terragrunt to evaluate, and keeps its value.
Value valueAfterEdit(const hcl::Expression& before, const hcl::Expression& after, const Value& recorded) {
    const evaluation::Traced old = evaluation::evaluateConstant(before);
    const evaluation::Traced edited = evaluation::evaluateConstant(after);
    if (old.isKnown() && edited.isKnown())
        return old.value() == edited.value() ? recorded : edited.value();
    if (before.operands.size() != after.operands.size())
        return recorded;
    Value value = recorded;
    if (after.kind == hcl::Expression::Kind::Call && after.name == "merge")
        for (std::size_t i = 0; i < after.operands.size(); ++i) {
            const Value part = valueAfterEdit(before.operands[i], after.operands[i], value);
            value = mapChildren(value, [&](const Step& step, const Value& child) {
                return part[step.name].isAbsent() ? child : part[step.name];
            });
        }
    return mapChildren(value, [&](const Step& step, const Value& child) {
        const auto inside = [&](const hcl::Expression& whole) -> const hcl::Expression* {
            if (whole.kind == hcl::Expression::Kind::Tuple)
                return step.isIndex() && step.index < whole.operands.size() ? &whole.operands[step.index] : nullptr;
            return whole.kind == hcl::Expression::Kind::Object ? hcl::memberOf(whole, step.name) : nullptr;
        };
        return inside(before) && inside(after) ? valueAfterEdit(*inside(before), *inside(after), child) : child;
    });
}

const hcl::Expression* assignmentOf(const SourceFile& file, const std::string& variable) {
    if (file.path().ends_with(".hcl"))
        return terragruntInputIn(file, variable);
    const hcl::Argument* argument = file.body().argument(variable);
    return argument ? &argument->value : nullptr;
}

} // namespace

bool assignsVariables(const std::string& path) {
    return path.ends_with(".tfvars") || path.ends_with(".tfvars.json") || path.ends_with(".hcl");
}

Value variablesEditedBy(std::span<const SourceEdit> edits, const Document& plan) {
    const Value recorded = plan.member("variables");
    std::vector<Value::Member> values;
    for (const SourceEdit& edit : edits) {
        if (!assignsVariables(edit.path))
            continue;
        const SourceFile before(edit.path, {}, edit.before);
        const SourceFile after(edit.path, {}, edit.after);
        for (const auto& [name, variable] : recorded.members())
            if (const hcl::Expression *old = assignmentOf(before, name), *edited = assignmentOf(after, name);
                old && edited && old->range.of(before.text()) != edited->range.of(after.text()))
                values.push_back({name, valueAfterEdit(*old, *edited, variable["value"])});
    }
    return Value::object(std::move(values));
}

} // namespace tfloupe
