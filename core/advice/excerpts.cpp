#include "core/advice/excerpts.h"

#include "core/document/stand_ins.h"

namespace tfloupe {
namespace {
constexpr const char* missingLinesDoubt = "Some lines of this resource are not in the text, and they may hold another "
                                          "change. The whole plan would settle it.";
constexpr const char* conditionsProviso = ", unless a condition forbids it";
constexpr const char* conditionsDoubt = "Console text does not show preconditions and postconditions. One that rejects "
                                        "the old value fails the plan. The source, or the plan's JSON, would show any.";
} // namespace

void allowForMissingLines(Advice& advice, const Entry& entry, bool forAll) {
    const auto isStray = [](const Path& path) { return !path.empty() && path.front().name == strayBlockName; };
    const bool namesStray = std::erase_if(advice.ignorePaths, isStray) > 0;
    advice.actionAfter = ActionAfter::Unknown;
    advice.consequences = {missingLinesDoubt};
    if (advice.verdict == Verdict::Works && entry.action != Action::Replace && !forAll && !namesStray)
        return;
    advice.verdict = Verdict::Uncertain;
    advice.title = "The text does not show what would stop this";
    advice.explanation =
        namesStray ? "The text does not say which block this value is in, so no entry can name it." : missingLinesDoubt;
    advice.consequences.clear();
    if (namesStray)
        advice.alternatives.clear();
}

void allowForMissingLines(Judgement& judgement, const Entry& entry) {
    if (judgement.verdict == Judgement::Kind::Invalid || judgement.all)
        return;
    judgement.actionAfter = ActionAfter::Unknown;
    if (judgement.verdict == Judgement::Kind::Works && entry.action != Action::Replace)
        return;
    judgement.verdict = Judgement::Kind::Uncertain;
    judgement.title = "The text does not show whether this works";
    judgement.explanation = missingLinesDoubt;
}

void allowForConditions(Advice& advice) {
    advice.assumesNoCondition = true;
    advice.title += conditionsProviso;
    advice.consequences.emplace_back(conditionsDoubt);
}

void allowForConditions(Judgement& judgement) {
    if (judgement.verdict != Judgement::Kind::Works && judgement.verdict != Judgement::Kind::NoEffect)
        return;
    judgement.assumesNoCondition = true;
    if (judgement.verdict == Judgement::Kind::NoEffect)
        return;
    judgement.title += conditionsProviso;
    judgement.warnings.emplace_back(conditionsDoubt);
}

} // namespace tfloupe
