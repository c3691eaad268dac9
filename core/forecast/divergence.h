#pragma once

#include "core/forecast/situation.h"

namespace tfloupe::lifecycle {

/// Where a planned value comes from. Only the first can be overwritten in the configuration.
enum class Decider : std::uint8_t {
    Configured,
    Default,  ///< Not configured: the provider gives it a value.
    Gap,      ///< Optional, computed and not configured: the provider leaves it unknown.
    Computed, ///< Never configurable.
    Noise,    ///< The legacy SDK respells "not set".
    Echo,     ///< Filled from another attribute, as `tags_all` is.
};

struct Divergence {
    Path path;
    Decider origin = Decider::Configured;
    /// What the configuration says here, as far as the input shows.
    Value configured;
    /// The legacy SDK plans a collection as unknown when any one value in it is.
    bool collapses = false;

    /// An ignore for this place takes the difference away.
    bool isPinnable() const { return origin == Decider::Configured || origin == Decider::Default; }
};

/// The places where the plan differs from the prior state. They are in the order of their paths.
/// None lies below another, in a set, or in a secret.
/// `ignores` are those on trial: where the input does not say which value in a collection is unknown, the best case
/// is that they name it.
std::vector<Divergence> divergencesOf(const Situation& situation, std::span<const Path> ignores, World& world);

/// `divergencesOf` and `configurationOf` together.
struct Survey {
    std::vector<Divergence> divergences;
    Value configuration;
    /// What was asked of the world on the way.
    std::vector<Doubt> asked;
};

/// Worked out once for each world, unless the ignores bear on it.
std::shared_ptr<const Survey> surveyOf(const Situation& situation, std::span<const Path> ignores, World& world);

/// Those that lie on the way to `path`, or below it.
std::span<const Divergence> divergencesAround(std::span<const Divergence> divergences, PathView path);

/// The plan with what the provider added taken out again.
Value configurationOf(const Situation& situation, std::span<const Divergence> divergences);

/// One of the plan's `replace_paths` lies on the way to `path`, or below it.
bool touchesCause(const Situation& situation, PathView path);

} // namespace tfloupe::lifecycle
