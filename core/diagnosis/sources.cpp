#include "core/diagnosis/sources.h"

#include "core/diff/equality.h"
#include "core/evaluation/plan_externals.h"
#include "core/value/json.h"

namespace tfloupe {
namespace {

using evaluation::Origin;
using evaluation::Traced;

/// A set has an order of its own, so an element is found by what it holds.
Traced writtenElement(const Traced& written, const Step& step, const Value& planned) {
    constexpr std::size_t mostElementsTried = 64;
    Traced there = written.item(step).traced;
    if (planned.isAbsent())
        return {};
    if (!there.isError() && fits(there.value(), planned))
        return there;
    for (std::size_t i = 0; i < std::min(written.value().size(), mostElementsTried); ++i)
        if (Traced other = written.item(Step::element(i)).traced; fits(other.value(), planned))
            return other;
    return there;
}

/// A number and the string that it is converted to are alike.
std::size_t hashAsWritten(const Value& value) {
    return value.isContainer() ? value.hash() : std::hash<std::string>()(value.text());
}

template <class Literals>
void collectLiterals(const hcl::Expression& expression, const std::string& key, Literals& literals) {
    using Syntax = hcl::Expression::Kind;
    const std::vector<hcl::Expression>& operands = expression.operands;
    const bool isDocument = expression.kind == Syntax::Call && expression.name == "jsonencode" &&
                            operands.size() == 1 && hcl::asConstant(operands[0]);
    if (const std::optional<Value> value =
            isDocument ? evaluation::evaluateConstant(expression).value() : hcl::asConstant(expression)) {
        literals[{hashAsWritten(*value), ""}].push_back(&expression);
        if (!key.empty())
            literals[{hashAsWritten(*value), key}].push_back(&expression);
    }
    for (std::size_t i = 0; i < operands.size() && !isDocument; ++i) {
        const bool isPassedOn = expression.kind == Syntax::Tuple || expression.kind == Syntax::Call ||
                                (expression.kind == Syntax::Object && i % 2 == 1) ||
                                (expression.kind == Syntax::Conditional && i > 0) ||
                                ((expression.kind == Syntax::Index || expression.kind == Syntax::Attribute) && i == 0);
        if (isPassedOn)
            collectLiterals(operands[i], expression.kind == Syntax::Object ? operands[i - 1].value.text() : key,
                            literals);
    }
}

/// A literal inside a JSON string's `${…}` has the range of the whole string.
bool isWholeJsonValue(const SourceFile& file, const hcl::Expression& literal) {
    return literal.kind != hcl::Expression::Kind::Call &&
           parseJson(literal.range.of(file.text())).value_or(Value()) == hcl::asConstant(literal);
}

} // namespace

/// Today's source with one plan's inputs.
class ValueSources::Evaluation {
public:
    Evaluation(const Unit& unit, const Document::Shared& plan)
        : unit_(plan, unit.schemas(), unit.source()), index_(unit_), match_(unit),
          externals_(index_, match_, evaluation::Moment::After), evaluator_(externals_, evaluation::Origins::Tracked) {}

    const Located<hcl::Block>& block() const { return block_; }

    Traced at(const PendingChange& pending, PathView path) {
        if (std::exchange(entry_, pending.ref.entry) != pending.ref.entry)
            evaluateEntry();
        Traced traced = arguments_;
        Value planned = pending.change.after;
        for (const Step& step : path) {
            if (!traced.value().isContainer())
                return traced.value().isUnknown() ? traced : Traced();
            planned = evaluation::valueInside(planned, {&step, 1});
            traced = step.isIndex() ? writtenElement(traced, step, planned) : traced.item(step).traced;
        }
        return traced;
    }

    evaluation::Reads providerDefaults(const std::string& provider, const std::string& defaults) {
        std::vector<evaluation::Reads> reads;
        for (const auto& [name, block] : unit_.source()->root().providers)
            if (name.substr(0, name.find('.')) == provider)
                reads.push_back(evaluator_.arguments(block, evaluator_.moduleContext({}))
                                    .item(Step::attribute(defaults))
                                    .traced.reads());
        return evaluation::unite(std::move(reads));
    }

private:
    void evaluateEntry() {
        const Address address = entry_->isResource() ? parseAddress(entry_->address).value_or(Address()) : Address();
        evaluator_.renewBudget();
        evaluator_.enter(address.module);
        const evaluation::Context module = evaluator_.moduleContext(address.module);
        const SourceBlock* block =
            externals_.block(*module.scope, entry_->isResource() ? address.localName() : entry_->address);
        block_ = block ? block->definition() : Located<hcl::Block>();
        arguments_ =
            block ? evaluator_.arguments(*block, evaluator_.instanceContext(module, *block, address.key)) : Traced();
    }

    Unit unit_;
    evaluation::PlanIndex index_;
    SourceMatch match_;
    evaluation::PlanExternals externals_;
    evaluation::Evaluator evaluator_;
    const Entry* entry_ = nullptr;
    Located<hcl::Block> block_;
    Traced arguments_;
};

const Origin* ValueSource::first(Origin::Kind kind) const {
    const auto found = std::ranges::find(origins, kind, &Origin::kind);
    return found == origins.end() ? nullptr : *found;
}

ValueSources::ValueSources(const Unit& unit) : unit_(unit) {}
ValueSources::~ValueSources() = default;

ValueSources::Evaluation& ValueSources::evaluationOf(const Document::Shared& plan) {
    std::unique_ptr<Evaluation>& evaluation = evaluations_[plan.get()];
    if (!evaluation)
        evaluation = std::make_unique<Evaluation>(unit_, plan);
    return *evaluation;
}

ValueSource ValueSources::of(const PendingChange& pending, PathView path) {
    if (!tree())
        return {};
    Evaluation& evaluation = evaluationOf(unit_.sharedDocument());
    const Traced traced = evaluation.at(pending, path);
    ValueSource source{.value = traced.value(), .block = evaluation.block(), .reads = traced.reads()};
    source.origins = evaluation::listOrigins(source.reads);
    for (const Origin* origin : source.origins)
        if (origin->kind == Origin::Kind::Argument && origin->block == source.block.node &&
            std::ranges::find(path, origin->argument->name, &Step::name) != path.end())
            source.argument = origin;
    source.isWholeArgument = source.argument && source.argument->argument->name == path.back().name;
    return source;
}

Value ValueSources::withInputsOf(const Document::Shared& plan, const PendingChange& pending, PathView path) {
    return tree() ? evaluationOf(plan).at(pending, path).value() : Value();
}

ValueSource ValueSources::ofProviderDefaults(const std::string& provider, const std::string& block) {
    if (!tree() || block.empty())
        return {};
    ValueSource source{.reads = evaluationOf(unit_.sharedDocument()).providerDefaults(provider, block)};
    source.origins = evaluation::listOrigins(source.reads);
    return source;
}

std::optional<TerragruntInputs::Input> ValueSources::inputFor(const std::string& variable) {
    if (!inputs_ && tree())
        inputs_.emplace(*tree());
    return inputs_ ? inputs_->of(variable) : std::nullopt;
}

std::optional<ValueSources::Literal> ValueSources::literalOf(const ValueSource& source, const Value& value,
                                                             const std::string& key) {
    for (const std::string& name : {std::string(), key}) {
        Literal found;
        std::size_t count = 0;
        for (const Origin* origin : source.origins) {
            const bool isGiven = origin->kind == Origin::Kind::Given;
            const std::optional<TerragruntInputs::Input> input =
                isGiven ? inputFor(origin->block->labels.at(0)) : std::nullopt;
            if (!input &&
                (!origin->argument || origin->argument->name == "for_each" || origin->argument->name == "count"))
                continue;
            const hcl::Expression& written = input ? *input->expression : origin->argument->value;
            const auto [literals, isNew] = literals_.try_emplace(&written);
            if (isNew)
                collectLiterals(written, input ? origin->block->labels[0] : origin->argument->name, literals->second);
            if (const auto same = literals->second.find({hashAsWritten(value), name}); same != literals->second.end()) {
                count += same->second.size();
                found = {input ? input->file : std::shared_ptr<const SourceFile>(tree(), origin->file),
                         same->second.front(), origin};
            }
        }
        if (count != 1 || (found.file->isJson() && !isWholeJsonValue(*found.file, *found.expression)))
            continue;
        if (found.origin->kind == Origin::Kind::Assignment) {
            std::shared_ptr<const SourceFile>& copy = variableFiles_[found.origin->file];
            found.file = copy = copy ? copy
                                     : std::make_shared<SourceFile>(found.origin->file->path(),
                                                                    tree()->fileToEdit(found.origin->file->path()),
                                                                    found.origin->file->text());
        }
        return found;
    }
    return std::nullopt;
}

} // namespace tfloupe
