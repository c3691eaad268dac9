#pragma once

#include "core/causes/clues.h"
#include "core/causes/deltas.h"
#include "core/causes/references.h"
#include "core/value/progress.h"

namespace tfloupe::causes {

/// Finds direct causes without source: from the references in `configuration`, the state's dependencies, and values
/// that change alike. Only a named attribute that is seen to carry over is not marked as inferred.
class PlanTracer {
public:
    PlanTracer(const PlanIndex& plan, const Progress& progress) : plan_(plan), progress_(progress), references_(plan) {}

    void explain(Affected& subject);

private:
    /// One configured argument, or one attribute that is not, with all that changes in it.
    struct Argument {
        std::vector<Setting> expressions;
        std::vector<Delta> deltas;
    };

    void explainArguments(const ConfiguredBlock& block);
    void explainArgument(const Argument& argument, const ConfiguredBlock& block);
    /// Links the attributes that change as `delta` does, and ticks off the named ones among them.
    bool linkByValue(const Delta& delta, const Readings& candidates, std::vector<bool>& used);
    bool linkUnknown(const Delta& delta, const Readings& candidates);
    bool explainKey(const ModulePath& module, const ConfiguredBlock& block, const InstanceKey& key);
    void explainExistence();
    void explainWaiting(const ConfiguredBlock& block);
    void explainTrigger();

    /// 1 if they share an instance key, -1 if they are in two instances of one module call, else 0.
    static int closenessOf(const Address& other, const Address& subject);
    bool mayRead(const Instance& other, const Readings& candidates);
    const std::set<std::string>& dependenciesOf(const Instance& instance);
    /// Of the changing instances in these blocks, those nearest to the subject by module instance and key.
    Instances nearest(const std::vector<const Instances*>& blocks,
                      const std::function<bool(const Instance&)>& wanted) const;
    std::vector<const Instances*> blocksOf(const Readings& candidates);
    const DeltaIndex& deltaIndex();

    const PlanIndex& plan_;
    const Progress& progress_;
    References references_;
    std::optional<DeltaIndex> deltas_;
    /// All instances of a block have the same.
    std::unordered_map<std::string, std::set<std::string>> dependencies_;
    Affected* subject_ = nullptr;
    Address address_;
};

} // namespace tfloupe::causes
