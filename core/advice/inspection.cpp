#include "core/advice/inspection.h"

#include "core/advice/assessment.h"
#include "core/advice/recommendation.h"
#include "core/advice/wording.h"
#include "core/forecast/values.h"

#include <algorithm>

namespace tfloupe::lifecycle {
namespace {

std::vector<Path> suggestionFor(const Situation& situation, const WrittenIgnore& ignore,
                                const IgnoreAssessment& assessment) {
    if (assessment.status == IgnoreStatus::Deprecated)
        return assessment.meant;
    const Place& root = situation.root();
    std::vector<Path> suggestion;
    for (const Path& meant : assessment.meant) {
        World world;
        const Path place = placeOf(situation, situation.shown(meant));
        const bool isPending = situation.hasPendingChange() && differAt(root.prior, root.planned, place);
        const std::vector<Divergence> divergences =
            isPending ? divergencesOf(situation, {&place, 1}, world) : std::vector<Divergence>();
        const Divergence* divergence = divergenceAt(divergences, place);
        if (divergence && divergence->origin != Decider::Configured) {
            const Recommendation better = recommend(situation, {&place, 1});
            if (better.effect.silences.isSurely(true))
                suggestion.insert(suggestion.end(), better.ignores.begin(), better.ignores.end());
        } else {
            suggestion.push_back(spell(situation, place, configurationOf(situation, divergences), world).path);
        }
    }
    std::erase(suggestion, ignore.path);
    return withoutCovered(std::move(suggestion));
}

/// The suggestion names just what was written, and no doubt bears on its spelling.
bool isMereRespelling(const Situation& situation, const WrittenIgnore& ignore, std::span<const Path> suggestion) {
    const auto namesOf = [](const Path& path) {
        std::vector<std::string> names;
        for (const Step& step : path)
            if (!step.isIndex())
                names.push_back(step.name);
        return names;
    };
    if (suggestion.size() != 1 || namesOf(suggestion[0]) != namesOf(looselyParsed(situation, ignore)))
        return false;
    const Path written = looselyParsed(situation, ignore);
    const bool movesIndex = written.size() == suggestion[0].size() && !samePlace(written, suggestion[0]);
    return !movesIndex && written.size() <= suggestion[0].size() &&
           consensusOf([&](World& world) {
               return spell(situation, suggestion[0], situation.root().planned, world).path == suggestion[0] &&
                      rejectionOf(situation, suggestion[0], world).empty();
           }).isSurely(true);
}

Inspection inspectIgnore(const Situation& situation, const SourceIgnore& source, std::span<const std::string> changed) {
    const WrittenIgnore ignore = writtenIgnore(source);
    IgnoreAssessment assessment{IgnoreStatus::Invalid, ignore.fault};
    if (ignore.path) {
        const bool isPending = std::ranges::binary_search(changed, ignore.path->front().name);
        auto consensus = consensusOf([&](World& world) { return assessIgnore(situation, ignore, isPending, world); });
        assessment = std::move(consensus.likely);
        if (consensus.doubt) {
            assessment.status = IgnoreStatus::Uncertain;
            assessment.explanation = explainDoubt(situation, *consensus.doubt);
        }
    } else {
        assessment.meant = placesMeantBy(situation, ignore);
    }
    Inspection inspection{{.text = situation.unit().secrets().redact(ignore.text),
                           .written = ignore.text,
                           .file = source.expression.file->path(),
                           .line = source.expression.line(),
                           .status = assessment.status,
                           .explanation = assessment.explanation,
                           .suggestion = suggestionFor(situation, ignore, assessment)},
                          assessment.meant,
                          assessment.isMerelyAbsent};
    ExistingIgnore& existing = inspection.ignore;
    existing.suggestsAll = ignore.text == "\"*\"" || (ignore.text == "all" && existing.status == IgnoreStatus::Invalid);
    existing.isSureFix =
        existing.suggestsAll || existing.status == IgnoreStatus::Deprecated ||
        (existing.status != IgnoreStatus::Uncertain && isMereRespelling(situation, ignore, existing.suggestion));
    if (ignore.path)
        inspection.places.push_back(*ignore.path);
    return inspection;
}

Inspection inspectWholeArgument(const Situation& situation) {
    const Located<hcl::Argument>& argument = situation.lifecycle().ignoreChanges;
    ExistingIgnore ignore{.text = "all", .file = argument.file->path(), .line = argument.line()};
    if (!situation.lifecycle().ignoresAll) {
        ignore.text = situation.unit().secrets().redact(argument->value.range.of(argument.file->text()));
        ignore.status = IgnoreStatus::Invalid;
        ignore.explanation = notAListFault();
    } else if (situation.isReplacedRegardless()) {
        ignore.status = IgnoreStatus::Overridden;
        ignore.explanation = explainIrrelevance(situation);
    } else if (situation.hasPendingChange()) {
        ignore.status = IgnoreStatus::Uncertain;
        ignore.explanation = "The resource changes all the same. Either the provider does so by itself, or the plan is "
                             "older than the source.";
    } else {
        ignore.explanation = "It holds back every change to the configuration.";
    }
    return {std::move(ignore), {Path()}};
}

} // namespace

std::vector<Inspection> inspectIgnores(const Situation& situation) {
    const LifecycleSettings& lifecycle = situation.lifecycle();
    if (!lifecycle.ignoreChanges || !situation.change().problem.empty())
        return {};
    if (lifecycle.ignoreChanges->value.kind != hcl::Expression::Kind::Tuple)
        return {inspectWholeArgument(situation)};
    std::vector<Inspection> inspections;
    inspections.reserve(lifecycle.ignores.size());
    const Place& root = situation.root();
    std::vector<std::string> changed = namesOfBoth(root.prior, root.planned);
    std::erase_if(changed, [&](const std::string& name) {
        return !situation.hasPendingChange() || !differ(root.prior[name], root.planned[name]);
    });
    for (const SourceIgnore& ignore : lifecycle.ignores)
        if (!situation.isAbandoned())
            inspections.push_back(inspectIgnore(situation, ignore, changed));
    return inspections;
}

} // namespace tfloupe::lifecycle
