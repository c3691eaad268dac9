#pragma once

#include "core/advice/advice.h"
#include "core/forecast/mechanism.h"
#include "core/forecast/question.h"

namespace tfloupe::lifecycle {

constexpr const char* cannotTitle = "ignore_changes will not stop this";

/// Fills in the verdict, the ignores and the reasons, for something that the plan changes.
/// `spelling` is that of the first path asked about.
void adviseOnChange(const Situation& situation, const Question& question, const Spelling& spelling, Advice& advice);

} // namespace tfloupe::lifecycle
