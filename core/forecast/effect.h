#pragma once

#include "core/forecast/forecast.h"

namespace tfloupe::lifecycle {

/// What an ignore achieves, across worlds.
struct Effect {
    /// No target differs any more. With no target: the resource has no change.
    Consensus<bool> silences;
    bool maySilence = false;
    Consensus<ActionAfter> action;

    ActionAfter sureAction() const { return action.doubt ? ActionAfter::Unknown : action.likely; }
};

Effect effectOf(const Situation& situation, const Ignoring& ignoring, std::span<const Path> targets);

} // namespace tfloupe::lifecycle
