#include "core/evaluation/conversion.h"
#include "core/evaluation/evaluator.h"

#include <algorithm>

// What names stand for: variables, locals, modules and their outputs.
namespace tfloupe::evaluation {
namespace {

bool isSwitchedTo(const SourceBlock& block, std::string_view name, std::string_view state) {
    const Located<hcl::Argument> argument = block.argument(name);
    return argument && argument->value.value.text() == state;
}

} // namespace

ValueType typeFromConstraint(const hcl::Expression& constraint) {
    static const std::map<std::string_view, TypeKind> kinds{{"string", TypeKind::String}, {"number", TypeKind::Number},
                                                            {"bool", TypeKind::Bool},     {"list", TypeKind::List},
                                                            {"set", TypeKind::Set},       {"map", TypeKind::Map},
                                                            {"tuple", TypeKind::Tuple},   {"object", TypeKind::Object}};
    const std::vector<hcl::Expression>& inside = constraint.operands;
    if (constraint.name == "optional" && !inside.empty()) {
        ValueType member = typeFromConstraint(inside[0]);
        member.isOptional = true;
        if (inside.size() > 1)
            member.fallback = std::make_shared<Traced>(evaluateConstant(inside[1]));
        return member;
    }
    const auto found = kinds.find(constraint.isString() ? constraint.value.text() : constraint.name);
    ValueType type{found == kinds.end() ? TypeKind::Any : found->second};
    if (type.isCollection())
        type.parts.push_back(inside.empty() ? ValueType() : typeFromConstraint(inside[0]));
    if (inside.empty() || (type.kind != TypeKind::Tuple && type.kind != TypeKind::Object))
        return type;
    std::map<std::string, const hcl::Expression*> members;
    for (std::size_t i = 0; i < inside[0].operands.size(); ++i)
        if (type.kind == TypeKind::Tuple)
            type.parts.push_back(typeFromConstraint(inside[0].operands[i]));
        else if (i % 2 == 1)
            members[inside[0].operands[i - 1].value.text()] = &inside[0].operands[i];
    for (const auto& [name, member] : members)
        type.parts.emplace_back(typeFromConstraint(*member)).name = name;
    return type;
}

Evaluator::Evaluator(Externals& externals, Origins origins) : externals_(externals), origins_(origins) {
    root_.source = externals.module({});
    renewBudget();
}

void Evaluator::renewBudget() {
    constexpr std::size_t stepsAtOneGo = 2'000'000;
    stepsLeft_ = stepsAtOneGo;
}

void Evaluator::enter(const ModulePath& module) {
    const std::optional<ModuleStep> top = module.empty() ? std::nullopt : std::optional(module[0]);
    if (entered_ && entered_ != top)
        root_.children.erase(*entered_);
    entered_ = top;
}

Scope& Evaluator::child(Scope& scope, const ModuleStep& step) {
    std::unique_ptr<Scope>& slot = scope.children[step];
    if (!slot) {
        slot = std::make_unique<Scope>(Scope{{&scope, scope.path}, &scope});
        slot->path.push_back(step);
        if (externals_.block(scope, "module." + step.name))
            slot->source = externals_.module(slot->path);
    }
    return *slot;
}

Context Evaluator::moduleContext(const ModulePath& module) {
    Scope* scope = &root_;
    for (const ModuleStep& step : module)
        scope = &child(*scope, step);
    return {scope};
}

Traced Evaluator::named(Scope& scope, const std::string& kind, const std::string& name) {
    std::string fullName = kind + '.' + name;
    if (const auto known = scope.named.find(fullName); known != scope.named.end())
        return known->second;
    if (kind == "path" && scope.source && (name == "module" || name == "root"))
        return Traced(Value::string(name == "root" ? "." : scope.source->directory));
    if (kind == "path" || kind == "terraform" || kind == "tofu" || kind == "ephemeral" || kind == "self")
        return Traced::unknownFrom(fullName, {},
                                   {kind == "path" || name == "workspace" ? TypeKind::String : TypeKind::Unsure});
    // Until it is worked out, a name that depends on itself finds this.
    thread_local const Traced circular = untraceable();
    Traced& slot = scope.named.emplace(fullName, circular).first->second;
    const Aside aside(*this);
    if (kind == "var")
        slot = inputVariable(scope, name).orUnknown();
    else if (kind == "module")
        slot = moduleCall(scope, name);
    else if (kind != "local")
        slot = externals_.resource(*this, scope, fullName);
    else if (const Located<hcl::Argument> local = referentOf(externals_, scope, kind, name).argument)
        slot =
            evaluate(local->value, {&scope}).orUnknown().dependingOn(originOf(Origin::Kind::Local, scope, {}, local));
    return slot;
}

Traced Evaluator::inputVariable(Scope& scope, const std::string& name) {
    const Referent referent = referentOf(externals_, scope, "var", name);
    const SourceBlock* declaration = referent.declaration;
    if (!declaration)
        return untraceable();
    std::optional<Traced> value;
    if (referent.kind == Referent::Kind::Given) {
        const Context caller{scope.parent};
        value = argumentOf(*referent.call, referent.argument,
                           instanceContext(caller, *referent.call, scope.path.back().key));
    } else if (const RootInput input =
                   referent.kind == Referent::Kind::RootInput ? externals_.rootInput(name) : RootInput();
               input.assignment) {
        value = evaluate(input.assignment->value, {&scope})
                    .dependingOn(originOf(Origin::Kind::Assignment, scope, {}, input.assignment));
    } else if (!input.given.isAbsent()) {
        value = (input.given.isUnknown() ? Traced::unknownFrom("var." + name, {}) : Traced(input.given))
                    .dependingOn(originOf(Origin::Kind::Given, scope, *declaration));
    }
    const Located<hcl::Argument> fallback = declaration->argument("default");
    if (fallback && (!value || (value->value().isNull() && isSwitchedTo(*declaration, "nullable", "false"))))
        value = evaluate(fallback->value, {&scope})
                    .dependingOn(unite(value ? value->reads() : nullptr,
                                       originOf(Origin::Kind::Default, scope, *declaration, fallback)));
    Traced result = value.value_or(Traced::unknownFrom("var." + name, {}));
    if (const Located<hcl::Argument> type = declaration->argument("type"))
        result = conformed(result, type->value);
    return result.asSensitive(result.value().isSensitive() || isSwitchedTo(*declaration, "sensitive", "true"))
        .dependingOn(originOf(Origin::Kind::Variable, scope, *declaration));
}

Traced Evaluator::conformed(const Traced& value, const hcl::Expression& constraint) {
    const auto [slot, isNew] = constraints_.try_emplace(&constraint);
    Constraint& known = slot->second;
    if (isNew)
        known.type = typeFromConstraint(constraint);
    // Each of a thousand instances of a module may be given the same list.
    const auto [dependencies, bare] = value.withoutDependencies();
    if (!bare.value().isContainer() || !bare.identity() || bare.identity() != known.given.identity() ||
        bare.value().isSensitive() != known.given.value().isSensitive()) {
        known.given = bare;
        known.converted = convert(bare, known.type);
    }
    return known.converted.isError() ? Traced::unknownFrom("convert", {&value, 1})
                                     : known.converted.dependingOn(dependencies);
}

Traced Evaluator::output(Scope& scope, const std::string& name) {
    const Referent referent = referentOf(externals_, scope, "output", name);
    const SourceBlock* block = referent.declaration;
    if (!referent.argument)
        return untraceable();
    const auto [known, isNew] = scope.named.try_emplace("output." + name);
    Traced& slot = known->second;
    if (isNew) {
        const Aside aside(*this);
        slot = untraceable();
        Traced result = argumentOf(*block, referent.argument, {&scope}).orUnknown();
        if (const Located<hcl::Argument> type = block->argument("type"))
            result = conformed(result, type->value);
        slot = result.asSensitive(result.value().isSensitive() || isSwitchedTo(*block, "sensitive", "true"));
    }
    return slot;
}

std::optional<Traced> Evaluator::singleOutput(const hcl::Expression& expression, const Context& context) {
    const hcl::Expression& base = expression.operands[0];
    const bool hasKey = base.kind == hcl::Expression::Kind::Index;
    const hcl::Expression& reference = hasKey ? base.operands[0] : base;
    if (reference.kind != hcl::Expression::Kind::Attribute || !reference.operands[0].isKeyword("module") ||
        binding("module", context))
        return std::nullopt;
    const SourceBlock* call = externals_.block(*context.scope, "module." + reference.name);
    if (!call)
        return untraceable();
    const Repetition repeated = repetition(*call, *context.scope);
    const bool isCounted = repeated.kind == Repetition::Kind::Count;
    const Traced given =
        hasKey ? convert(evaluate(base.operands[1], context), {isCounted ? TypeKind::Number : TypeKind::String})
               : Traced(Value::boolean(true));
    if (repeated.hasKeys() != hasKey || !given.isKnown() || given.value().isNull())
        return std::nullopt;
    InstanceKey key;
    if (hasKey)
        key = isCounted ? Step::element(integerIn(given.value()).value_or(-1)) : Step::key(given.value().text());
    const Traced::Item item = repeated.item(key);
    if (item.traced.isError())
        return Traced(Value(), unite(repeated.value.shapeReads(), given.reads()));
    Scope& inner = child(*context.scope, {reference.name, key});
    if (catchesErrors() && inner.source && inner.source->isComplete &&
        !findBlock(inner.source->outputs, expression.name) && !externals_.block(inner, "output." + expression.name))
        return Traced();
    const Traced value = output(inner, expression.name);
    // Whether `try` falls back turns on whether the instance is there.
    if (catchesErrors() && !repeated.isSettled())
        return Traced::unknownFrom("instance", std::array{item.traced, value});
    return value.chosenBy(given).dependingOn(catchesErrors() ? gated(item.presence, &expression, Value::null())
                                                             : nullptr);
}

Traced Evaluator::moduleCall(Scope& scope, const std::string& name) {
    const SourceBlock* call = externals_.block(scope, "module." + name);
    if (!call)
        return untraceable();
    const Repetition repeated = repetition(*call, scope);
    std::optional<std::vector<InstanceKey>> keys = repeated.keys();
    const bool isSettled = keys.has_value();
    if (!isSettled) {
        const std::set<InstanceKey> planned = externals_.keysOfCall(scope, name);
        keys.emplace(planned.begin(), planned.end());
    }
    Traced::Items instances;
    for (const InstanceKey& key : *keys) {
        charge(1);
        Scope& inner = child(scope, {name, key});
        if (!inner.source || stepsLeft_ == 0)
            return untraceable();
        Traced::Items outputs;
        for (const std::string& declared : externals_.outputNames(inner))
            outputs.push_back({declared, output(inner, declared)});
        instances.push_back({key ? key->name : "", Traced::object(std::move(outputs)), repeated.item(key).presence});
    }
    const Traced all = repeated.gather(std::move(instances), repeated.value.shapeReads());
    return isSettled || !keys->empty() ? all : Traced::unknownFrom(name, {&repeated.value, 1});
}

} // namespace tfloupe::evaluation
