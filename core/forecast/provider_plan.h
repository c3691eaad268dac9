#pragma once

#include "core/forecast/forecast.h"

// What a provider plans for a configuration with ignores applied. It is judged by what it did in the present plan.
namespace tfloupe::lifecycle {

struct ProviderPlan {
    Value values;
    /// The ignores alter a change that the provider's own changes may follow from.
    bool driverIsTouched = false;
};

/// The legacy SDK plans a computed collection as unknown for as long as the state has none.
bool mayStayUnknown(const Situation& situation, const Place& place, World& world);

/// Reads `ignored` and `divergences` of `given`. `baseline` has only the source's own ignores applied.
ProviderPlan planByProvider(const Situation& situation, const Forecast& given, const Value& baseline, bool ignoresAll,
                            World& world);

} // namespace tfloupe::lifecycle
