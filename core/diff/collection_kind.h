#pragma once

#include "core/diff/pairing.h"
#include "core/schema/type.h"

// What a JSON object or array is to Terraform: from the schema, else from what the input says, else a guess.
namespace tfloupe {

/// `step` leads to the object.
bool isMapValue(const Value& before, const Value& after, const Type* type, const Step& step, bool insideDynamic);

Ordering orderingOf(const Value& before, const Value& after, const Type* type);

} // namespace tfloupe
