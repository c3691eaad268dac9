#pragma once

#include "core/advice/advice.h"

// What console text does not show: conditions, and in an excerpt, lines that may hold another change or cause.
namespace tfloupe {

/// Takes back what was concluded from the lines that are there. `forAll`: it is about the whole resource.
void allowForMissingLines(Advice& advice, const Entry& entry, bool forAll);
void allowForMissingLines(Judgement& judgement, const Entry& entry);

/// Makes the answer conditional, in its title too.
void allowForConditions(Advice& advice);
void allowForConditions(Judgement& judgement);

} // namespace tfloupe
