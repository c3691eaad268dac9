#pragma once

#include "core/causes/clues.h"

namespace tfloupe::causes {

/// Finds direct causes by evaluating today's source against the recorded values and against the planned ones. What
/// differs between the two comes from upstream. Where the first does not give the recorded value, the source was
/// edited.
class SourceTracer {
public:
    SourceTracer(const PlanIndex& plan, const SourceMatch& match)
        : plan_(plan), match_(match), recorded_(plan, match, Moment::Before), planned_(plan, match, Moment::After) {}

    /// False, with the clues of no use, if the source that it takes is missing or does not match.
    bool explain(Affected& subject);

private:
    /// One place in the entry: as configured at each moment, and as the plan has it.
    struct Place {
        Path path;
        Traced before;
        Traced after;
        Sides sides;

        Place below(const Step& step) const;
    };

    void explainOutput();
    void explainInstance(const Instance& instance);
    /// Whether the block's `count`, `for_each` or `enabled` is what makes or takes the instance.
    bool explainKey(const ModulePath& module, const std::string& localName, const InstanceKey& key);
    /// If not, the block may be new as a whole.
    bool hasOtherInstances(const ModulePath& module, const std::string& localName) const;
    void explainExistence(const Instance& instance);
    void explainWaiting(const Instance& instance, const SourceBlock& block);
    void compare(Place place);
    void compareMembers(const Place& place);
    bool comparesByPosition(const Place& place) const;
    void compareWhole(const Place& place);
    std::vector<Read> list(const Reads& before, const Reads& after);

    const PlanIndex& plan_;
    const SourceMatch& match_;
    PlanExternals recorded_;
    PlanExternals planned_;
    Evaluator before_{recorded_};
    Evaluator after_{planned_, Origins::Tracked};
    Affected* subject_ = nullptr;
    bool isTraceable_ = true;
};

} // namespace tfloupe::causes
