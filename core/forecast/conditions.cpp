#include "core/forecast/conditions.h"

#include "core/forecast/values.h"

#include <algorithm>

namespace tfloupe::lifecycle {
namespace {

using evaluation::Traced;

/// The plan, with other values for one instance.
class ExternalsWithIgnores : public evaluation::PlanExternals {
public:
    ExternalsWithIgnores(const evaluation::PlanIndex& plan, const SourceMatch& match, const Situation& situation,
                         Value planned)
        : PlanExternals(plan, match, evaluation::Moment::After), index_(plan), situation_(situation),
          planned_(std::move(planned)) {}

    Traced resource(evaluation::Evaluator& evaluator, evaluation::Scope& scope, const std::string& localName) override {
        if (scope.path != situation_.address().module || localName != situation_.address().localName())
            return PlanExternals::resource(evaluator, scope, localName);
        return instancesAtMoment(
            index_, index_.block(scope.path, localName), evaluation::Repetition::writtenIn(*situation_.block()).first,
            evaluation::Moment::After, [&](const evaluation::Instance& instance) { return valueOf(instance); });
    }

    Traced valueOf(const evaluation::Instance& instance) const {
        if (instance.entry != &situation_.entry())
            return valueAtMoment(index_, instance, evaluation::Moment::After);
        const Value value = situation_.listsEveryAttribute() ? planned_ : planned_.asPartial();
        return Traced::ofInstance(instance, value, value);
    }

private:
    const evaluation::PlanIndex& index_;
    const Situation& situation_;
    Value planned_;
};

/// The top-level attributes of the resource that `expression` reads, through locals too. `*` for all of them.
void collectAttributesRead(const hcl::Expression& expression, const SourceModule& module, const Address& resource,
                           bool isOwn, std::set<std::string>& locals, std::set<std::string>& read) {
    const Path path = hcl::asTraversal(expression).value_or(Path());
    const bool isSelf = isOwn && !path.empty() && path[0].name == "self";
    if (isSelf || (path.size() > 1 && path[0].name == resource.type && path[1].name == resource.name)) {
        const std::size_t depth = isSelf ? 1 : resource.key ? 3 : 2;
        read.insert(depth < path.size() ? path[depth].name : "*");
    } else if (path.size() > 1 && path[0].name == "local") {
        constexpr std::size_t mostFollowed = 200;
        const auto local = module.locals.find(path[1].name);
        if (local != module.locals.end() && locals.size() < mostFollowed && locals.insert(path[1].name).second)
            collectAttributesRead(local->second->value, module, resource, false, locals, read);
    } else if (path.empty()) {
        for (const hcl::Expression& operand : expression.operands)
            collectAttributesRead(operand, module, resource, isOwn, locals, read);
    }
}

std::set<std::string> attributesRead(const Situation& situation, const hcl::Expression& expression, bool isOwn) {
    std::set<std::string> locals;
    std::set<std::string> read;
    collectAttributesRead(expression, *situation.unit().source()->module(situation.address().module),
                          situation.address(), isOwn, locals, read);
    return read;
}

bool refersTo(const Setting& setting, const Address& resource) {
    bool found = std::ranges::any_of(setting.references(), [&](const Path& path) {
        return path.size() > 1 && path[0].name == resource.type && path[1].name == resource.name;
    });
    setting.forEachChild([&](const Step&, const Setting& child) { found |= refersTo(child, resource); });
    return found;
}

} // namespace

Conditions::Conditions(const Situation& situation) : situation_(situation) {
    if (!situation.block()) {
        gatherFromChecks();
        return;
    }
    const SourceModule& module = *situation.unit().source()->module(situation.address().module);
    for (const auto& [name, block] : module.resources)
        gather(block, name);
    for (const auto& [name, block] : module.outputs)
        gather(block, {});
    if (conditions_.empty())
        return;
    plan_.emplace(situation.unit());
    match_.emplace(situation.unit());
}

void Conditions::gather(const SourceBlock& owner, const std::string& name) {
    const Located<hcl::Block>& definition = owner.definition();
    const hcl::Block* holder = name.empty() ? definition.node : definition->block("lifecycle");
    if (!holder)
        return;
    for (const hcl::Block& block : holder->blocks) {
        const hcl::Argument* test = block.argument("condition");
        if (!test)
            continue;
        // Another resource's postcondition sees this one's values through its own arguments.
        const auto passesOn = [&](const hcl::Argument& argument) {
            return !attributesRead(situation_, argument.value, false).empty();
        };
        if (!attributesRead(situation_, test->value, &owner == situation_.block()).empty())
            conditions_.push_back({&owner, name, {definition.file, test}});
        else if (block.type == "postcondition" && std::ranges::any_of(definition->arguments, passesOn))
            unseenIn_ = name;
    }
}

/// A plan lists what has conditions, but not what they say.
void Conditions::gatherFromChecks() {
    const Document& document = situation_.unit().document();
    const Address own = situation_.address().withoutKeys();
    const std::string prefix = own.module.empty() ? "" : toString(own.module) + '.';
    for (const Entry* each : document.entriesIn(Section::Check)) {
        const Entry& check = *each;
        if (!check.address.starts_with(prefix))
            continue;
        const std::string_view local = std::string_view(check.address).substr(prefix.size());
        const Setting written =
            local.starts_with("output.")
                ? document.configuration().module(own.module).output(local.substr(local.find('.') + 1)).value()
                : document.configuration().resource(check.address).arguments();
        if (local == own.localName()) {
            unseenIn_ = check.address;
            return;
        }
        if (!local.starts_with("module.") && refersTo(written, own))
            unseenIn_ = check.address;
    }
}

Conditions::Standing Conditions::with(const Value& planned) const {
    for (const auto& [value, standing] : known_)
        if (value == planned)
            return standing;
    return known_.emplace_back(planned, evaluate(planned)).second;
}

Conditions::Standing Conditions::evaluate(const Value& planned) const {
    Standing standing{unseenIn_.empty() ? Answer::No : Answer::Unsure, unseenIn_};
    if (conditions_.empty())
        return standing;
    ExternalsWithIgnores externals(*plan_, *match_, situation_, planned);
    evaluation::Evaluator evaluator(externals);
    for (const Condition& condition : conditions_) {
        const Answer answer = fails(condition, evaluator, planned);
        if (answer != Answer::No)
            standing = {answer, fmt::format("{}:{}", condition.test.file->path(), condition.test.line())};
        if (answer == Answer::Yes)
            break;
    }
    return standing;
}

Answer Conditions::fails(const Condition& condition, evaluation::Evaluator& evaluator, const Value& planned) const {
    const bool isOwn = condition.owner == situation_.block();
    const Value& present = situation_.root().planned;
    if (std::ranges::none_of(attributesRead(situation_, condition.test->value, isOwn),
                             [&](const std::string& name) { return name == "*" || planned[name] != present[name]; }))
        return Answer::No;
    const ExternalsWithIgnores values(*plan_, *match_, situation_, planned);
    const evaluation::Context module = evaluator.moduleContext(situation_.address().module);
    const auto judge = [&](const evaluation::Context& context) {
        evaluator.renewBudget();
        const Value holds = evaluator.evaluate(condition.test->value, context).value();
        return holds.kind() != Value::Kind::Bool ? Answer::Unsure : holds.isTrue() ? Answer::No : Answer::Yes;
    };
    if (condition.ownerName.empty())
        return judge(module);
    const evaluation::Instances& instances = plan_->block(situation_.address().module, condition.ownerName);
    Answer answer = instances.empty() ? Answer::Unsure : Answer::No;
    for (const evaluation::Instance* instance : instances) {
        if (isOwn ? instance->entry != &situation_.entry() : !instance->existsAfter())
            continue;
        const evaluation::Context context = evaluator.instanceContext(module, *condition.owner, instance->address.key);
        const Answer each = judge(context.with("self", values.valueOf(*instance)));
        if (each == Answer::Yes)
            return each;
        answer = std::max(answer, each);
    }
    return answer;
}

} // namespace tfloupe::lifecycle
