#pragma once

#include "core/advice/advice.h"
#include "core/forecast/ignore_syntax.h"

namespace tfloupe::lifecycle {

struct IgnoreAssessment {
    IgnoreStatus status = IgnoreStatus::Ok;
    Prose explanation;
    /// Where a better ignore would point.
    std::vector<Path> meant;
    bool isMerelyAbsent = false;

    /// Worlds agree if they find the same status.
    friend bool operator==(const IgnoreAssessment& left, const IgnoreAssessment& right) {
        return left.status == right.status;
    }
};

/// Of an ignore in the source that is a path. `isPending`: the plan changes the attribute that it begins with.
IgnoreAssessment assessIgnore(const Situation& situation, const WrittenIgnore& ignore, bool isPending, World& world);

} // namespace tfloupe::lifecycle
