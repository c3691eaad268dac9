#pragma once

#include <functional>

namespace tfloupe {

/// How long work tells its caller how far it is, and learns that it should stop.
struct Progress {
    std::function<void(double fraction)> onAdvance;
    std::function<bool()> isCancelled;

    bool cancelled() const { return isCancelled && isCancelled(); }

    void report(double fraction) const {
        if (onAdvance)
            onAdvance(fraction);
    }

    /// For one stage of the work, which fills the range from `from` to `to`.
    Progress stage(double from, double to) const {
        return {[whole = *this, from, to](double fraction) { whole.report(from + (to - from) * fraction); },
                isCancelled};
    }
};

} // namespace tfloupe
