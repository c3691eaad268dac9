#include "core/advice/verify.h"
#include "core/project/treatment.h"

namespace tfloupe {
namespace {

bool isStillIn(const Document& plan, const Finding& finding) {
    const Entry& earlier = *finding.ref.entry;
    const Entry* entry = plan.find(earlier.address, earlier.section, earlier.deposed);
    if (!entry || !isPendingChange(*entry))
        return false;
    const Change change = plan.decode(*entry);
    return finding.paths.empty() || std::ranges::any_of(finding.paths, [&](const Path& path) {
               // A set's elements have other positions in another plan.
               return differsInPlan(change, {path.begin(), std::ranges::find_if(path, &Step::isIndex)});
           });
}

} // namespace

Result<CureTrial> CureTrial::prepare(const Treatment& treatment, std::vector<Cure> cures) {
    const Unit& unit = *cures.front().finding->ref.unit;
    std::erase_if(cures, [&](Cure cure) { return cure.finding->ref.unit != &unit; });
    Result<Replan> replan = Replan::prepare(unit);
    if (!replan)
        return failure(replan.error());
    return treatment.trialOf(unit, cures).map([&](Treatment::Trial changes) {
        replan->assign(changes.variables);
        CureTrial trial(std::move(*replan));
        trial.cures_ = std::move(cures);
        trial.edits_ = std::move(changes.edits);
        return trial;
    });
}

Result<CureTrial::Outcome> CureTrial::run(const Progress& progress, const LineListener& listener) const {
    return replan_.run(edits_, progress, listener).map([&](const Replan::NewPlan& next) {
        if (!next.unit)
            return Outcome{.sentence = "Terraform makes no plan with this edit.", .errors = next.errors};
        Outcome outcome{.kind = Outcome::Kind::Cured,
                        .delta = deltaBetween(cures_.front().finding->ref.unit->document(), next.unit->document())};
        for (const auto& [finding, step] : cures_)
            if (isStillIn(next.unit->document(), *finding))
                outcome.kind =
                    std::max(outcome.kind, step->edit.needsApply ? Outcome::Kind::AfterApply : Outcome::Kind::NotCured);
        outcome.sentence =
            outcome.kind == Outcome::Kind::Cured      ? "Confirmed: with this edit the change is gone from the plan."
            : outcome.kind == Outcome::Kind::NotCured ? "The change is still in the plan with this edit."
                                                      : "The edit plans. The change should go after one more apply, "
                                                        "which no plan can confirm beforehand.";
        return outcome;
    });
}

} // namespace tfloupe
