#pragma once

#include "core/evaluation/evaluator.h"
#include "core/evaluation/plan_index.h"
#include "core/evaluation/root_inputs.h"
#include "core/evaluation/source_match.h"

namespace tfloupe::evaluation {

/// Today's source can be evaluated against the recorded values, and against the planned ones.
enum class Moment : std::uint8_t { Before, After };

/// A plan's source and inputs, with its resources as they are at one moment. It lacks each block that the plan
/// describes otherwise than the source.
class PlanExternals : public Externals {
public:
    /// The unit may have no source.
    PlanExternals(const PlanIndex& plan, const SourceMatch& match, Moment moment);

    const SourceModule* module(const ModulePath& path) const override;
    const SourceBlock* block(const ModuleInstance& scope, const std::string& name) const override;
    RootInput rootInput(const std::string& name) const override;
    Traced resource(Evaluator& evaluator, Scope& scope, const std::string& localName) override;
    std::set<InstanceKey> keysOfCall(const Scope& scope, const std::string& name) const override;
    const Folder* folder() const override { return folder_ ? &*folder_ : nullptr; }

private:
    Traced instanceValue(Evaluator& evaluator, Scope& scope, const Instance& instance) const;

    const PlanIndex& plan_;
    const SourceMatch& match_;
    Moment moment_;
    std::optional<DiskFolder> folder_;
    std::optional<RootInputs> inputs_;
};

/// An instance at one moment, with what differs at the other as its reads.
Traced valueAtMoment(const PlanIndex& plan, const Instance& instance, Moment moment);

/// The instances that the plan has for a block at one moment, as a reference to the block gives them.
Traced instancesAtMoment(const PlanIndex& plan, const Instances& instances, Repetition::Kind kind, Moment moment,
                         const std::function<Traced(const Instance&)>& valueOf);

} // namespace tfloupe::evaluation
