#pragma once

#include "core/diagnosis/patch.h"
#include "core/diagnosis/pending_change.h"
#include "core/diagnosis/terragrunt_inputs.h"
#include "core/evaluation/provenance.h"

namespace tfloupe {

/// What the source gives one place in an entry.
struct ValueSource {
    /// Absent if the source is missing, is not the plan's, or sets nothing there.
    Value value;
    std::vector<const evaluation::Origin*> origins;
    /// The entry's own argument that holds the place. Null if there is none.
    const evaluation::Origin* argument = nullptr;
    /// That argument is the place itself.
    bool isWholeArgument = false;
    /// The entry's own block.
    Located<hcl::Block> block;
    /// Keeps the origins alive.
    evaluation::Reads reads;

    /// Null if there is none of that kind.
    const evaluation::Origin* first(evaluation::Origin::Kind kind) const;
};

/// Asks the evaluator where configured values come from. Does no work until asked. For one thread.
class ValueSources {
public:
    explicit ValueSources(const Unit& unit);
    ~ValueSources();

    const std::shared_ptr<const SourceTree>& tree() const { return unit_.source(); }
    ValueSource of(const PendingChange& pending, PathView path);
    /// What today's source gives there with the variables and the data of another plan.
    Value withInputsOf(const Document::Shared& plan, const PendingChange& pending, PathView path);
    /// The tags or labels that the root module's blocks for the provider add to everything.
    ValueSource ofProviderDefaults(const std::string& provider, const std::string& block);

    struct Literal {
        std::shared_ptr<const SourceFile> file;
        const hcl::Expression* expression = nullptr;
        const evaluation::Origin* origin = nullptr;
    };
    /// The one place among the origins where `value` is written out, as the member `key` if there are several.
    std::optional<Literal> literalOf(const ValueSource& source, const Value& value, const std::string& key);

    /// Where Terragrunt's files set a root variable.
    std::optional<TerragruntInputs::Input> inputFor(const std::string& variable);

private:
    class Evaluation;
    using Literals = std::map<std::pair<std::size_t, std::string>, std::vector<const hcl::Expression*>>;

    Evaluation& evaluationOf(const Document::Shared& plan);

    const Unit& unit_;
    std::map<const Document*, std::unique_ptr<Evaluation>> evaluations_;
    std::unordered_map<const hcl::Expression*, Literals> literals_;
    std::optional<TerragruntInputs> inputs_;
    /// Variable files belong to an evaluation, which patches outlive.
    std::map<const SourceFile*, std::shared_ptr<const SourceFile>> variableFiles_;
};

} // namespace tfloupe
