#include "core/forecast/forecast.h"

#include "core/diff/equality.h"
#include "core/forecast/mechanism.h"
#include "core/forecast/provider_plan.h"
#include "core/forecast/values.h"

#include <algorithm>

namespace tfloupe::lifecycle {
namespace {

/// Follows Terraform's planner: apply the ignores to the configuration, let the provider plan, apply them once more
/// for a legacy provider, then see whether a cause of replacement is left.
class Forecaster {
public:
    Forecaster(const Situation& situation, const Ignoring& ignoring, World& world)
        : situation_(situation), world_(world), prior_(situation.root().prior), present_(situation.root().planned),
          ignores_(ignoring.ignores), all_(ignoring.all), replaces_(situation.entry().action == Action::Replace) {}

    Forecast run() {
        configure();
        result_.action = presentAction(situation_.entry());
        result_.planned = present_;
        if (situation_.isReplacedRegardless())
            return std::move(result_);
        const ProviderPlan provided = planByProvider(situation_, result_, baseline_, all_, world_);
        Value planned = withOrderOverlooked(withIgnoresAppliedAgain(provided.values));
        if (replaces_ && stillReplaces(planned, provided.driverIsTouched))
            return std::move(result_);
        result_.planned = std::move(planned);
        result_.action = stillUpdates() ? ActionAfter::Update : ActionAfter::NoOp;
        return std::move(result_);
    }

private:
    bool isLegacy() { return situation_.isLegacySdk(world_); }

    void configure() {
        const std::shared_ptr<const Survey> survey = surveyOf(situation_, ignores_, world_);
        result_.divergences = survey->divergences;
        result_.configured = baseline_ = survey->configuration;
        // A new object is planned with nothing ignored, so a replacement shows even what the source ignores.
        std::vector<Path> existing;
        for (const SourceIgnore& ignore : situation_.lifecycle().ignores)
            if (ignore.path && replaces_ && !coversConfiguredCause(*ignore.path))
                existing.push_back(*ignore.path);
        if (!existing.empty()) {
            baseline_ = withIgnoresApplied(situation_, existing, baseline_, world_);
            std::erase_if(result_.divergences, [&](const Divergence& divergence) {
                return divergence.origin == Decider::Configured && !differAt(prior_, baseline_, divergence.path);
            });
            ignores_.insert(ignores_.end(), existing.begin(), existing.end());
        }
        result_.ignored = all_ ? prior_ : withIgnoresApplied(situation_, ignores_, result_.configured, world_);
    }

    /// Such an ignore would have prevented the replacement: it is newer than the plan.
    bool coversConfiguredCause(const Path& ignore) {
        const Value ignored = withIgnoresApplied(situation_, {&ignore, 1}, baseline_, world_);
        return std::ranges::any_of(situation_.change().replacePaths, [&](const Path& cause) {
            return differAt(prior_, baseline_, cause) && !differAt(prior_, ignored, cause);
        });
    }

    Value withIgnoresAppliedAgain(const Value& planned) {
        if (!differ(prior_, planned) || (!all_ && ignores_.empty()))
            return planned;
        const Value again = all_ ? prior_ : withIgnoresApplied(situation_, ignores_, planned, world_);
        return again != planned && isLegacy() ? again : planned;
    }

    bool stillReplaces(const Value& planned, bool driverIsTouched) {
        const std::vector<Path>& causes = situation_.change().replacePaths;
        if (causes.empty())
            return world_.assume(Doubt::Kind::StillForces, {}, differ(prior_, planned));
        for (const Path& cause : causes) {
            const bool isLeft = differAt(prior_, planned, cause);
            const bool isOnlyEmpty = isLeft && valueAt(prior_, cause).isBlank() && valueAt(planned, cause).isBlank() &&
                                     valueAt(planned, cause) != valueAt(present_, cause);
            // The plan shows the new object, in which a cause may look as it did. If the provider raised it, no ignore
            // helps.
            const Place place = situation_.at(cause);
            const bool isProviders =
                isComputedOnly(place.type) || (!place.type && place.written.isSet(false) != Answer::Yes);
            const bool isInvisible = !differAt(prior_, present_, cause) && (isProviders || (!all_ && !isNamed(cause)));
            if (isOnlyEmpty || isInvisible
                    ? world_.assume(Doubt::Kind::StillForces, cause, isProviders || !driverIsTouched)
                    : isLeft)
                result_.causes.push_back(cause);
        }
        return !result_.causes.empty();
    }

    bool isNamed(const Path& path) {
        return std::ranges::any_of(ignores_, [&](const Path& ignore) {
            const Landing landing = landingOf(situation_, ignore, result_.configured, world_);
            return landing.pins != Landing::Pins::Nothing && isWithin(path, PathView(ignore).first(landing.depth));
        });
    }

    /// A plan shows only the outermost mark, and one that changes below it is an update all the same. So may be a
    /// new mark on a value that the provider drops.
    bool hidesMovedMark(const Value& prior, const Value& planned, const Path& path) {
        if (prior.isSensitive() || planned.isSensitive())
            return (prior.size() > 0 ||
                    (prior.isUnset() && planned.isUnset() && prior.isSensitive() != planned.isSensitive())) &&
                   !isComputedOnly(situation_.at(path).type) && !isNamed(path) &&
                   world_.assume(Doubt::Kind::HidesMark, path, false);
        const auto hidesBelow = [&](const Step& step) {
            const Value& left = valueAt(prior, step);
            const Value& right = valueAt(planned, step);
            return (left.containsSensitive() || right.containsSensitive()) &&
                   hidesMovedMark(left, right, extended(path, step));
        };
        for (std::size_t i = 0; i < prior.elements().size(); ++i)
            if (hidesBelow(Step::element(i)))
                return true;
        return std::ranges::any_of(
            prior.members(), [&](const Value::Member& member) { return hidesBelow(Step::attribute(member.name)); });
    }

    /// The legacy SDK lets a provider overlook a list's order, until something else in it changes.
    Value withOrderOverlooked(const Value& planned) {
        std::vector<Assignment> lists;
        for (const Divergence& divergence : result_.divergences)
            for (Path list = divergence.path; !list.empty(); list.pop_back())
                if (const Value& left = valueAt(planned, list);
                    left.size() > 1 && left != valueAt(present_, list) && left != valueAt(prior_, list) &&
                    (sameElements(valueAt(prior_, list), left) ||
                     (left.at(0).isPartial() && left.size() == valueAt(prior_, list).size())) &&
                    isLegacy() && world_.assume(Doubt::Kind::IgnoresOrder, list, false))
                    lists.push_back({list, valueAt(prior_, list)});
        return withAssignments(planned, lists);
    }

    bool stillUpdates() {
        if (differ(prior_, result_.planned))
            return true;
        if (all_)
            return std::ranges::any_of(result_.divergences, [&](const Divergence& divergence) {
                return divergence.origin == Decider::Computed &&
                       mayStayUnknown(situation_, situation_.at(divergence.path), world_);
            });
        if (result_.divergences.empty() && !replaces_)
            return true;
        if (hidesMovedMark(prior_, present_, {}))
            return true;
        // A value pinned inside a sensitive one brings a mark of its own, and a new mark is an update.
        return std::ranges::any_of(ignores_, [&](const Path& ignore) {
            const Landing landing = landingOf(situation_, ignore, result_.configured, world_);
            const std::size_t depth = landing.depth - (landing.pins == Landing::Pins::Key ? 1 : 0);
            for (std::size_t above = 1; landing.pins != Landing::Pins::Nothing && above < depth; ++above)
                if (valueAt(prior_, PathView(ignore).first(above)).isSensitive())
                    return world_.assume(Doubt::Kind::MarkMoves, PathView(ignore).first(above), true);
            return false;
        });
    }

    const Situation& situation_;
    World& world_;
    const Value& prior_;
    const Value& present_;
    std::vector<Path> ignores_;
    bool all_;
    bool replaces_;

    /// The configuration with only the source's own ignores applied.
    Value baseline_;
    Forecast result_;
};

} // namespace

Forecast forecast(const Situation& situation, const Ignoring& ignoring, World& world) {
    return Forecaster(situation, ignoring, world).run();
}

ActionAfter presentAction(const Entry& entry) {
    switch (entry.action) {
    case Action::NoOp:
        return ActionAfter::NoOp;
    case Action::Update:
        return ActionAfter::Update;
    case Action::Replace:
        return ActionAfter::Replace;
    case Action::Create:
        return ActionAfter::Create;
    case Action::Delete:
        return ActionAfter::Delete;
    case Action::Read:
        return ActionAfter::Read;
    default:
        return ActionAfter::Unknown;
    }
}

} // namespace tfloupe::lifecycle
