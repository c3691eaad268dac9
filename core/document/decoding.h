#pragma once

#include "core/document/entry.h"
#include "core/value/json.h"

// Each function reads one entry's JSON, in one of the forms that Terraform writes.
namespace tfloupe {

/// For parsing an element of `resource_changes`.
JsonRole roleInResourceChange(std::string_view name, std::size_t depth);
Change decodeResourceChange(const Value& change);
Change decodePlanOutput(const Value& change, bool sensitive);
Change decodeInvocation(const Value& invocation);
Change decodeVariable(const Value& variable, bool secret);

Change decodeShownResource(const Value& resource);
/// `json` is the text of `instance`.
Change decodeRawInstance(const Value& instance, std::string_view json);
Change decodeStateOutput(const Value& output);

/// From `checks`, or from a raw state's `check_results`.
Entry decodeCheck(const Value& check);

} // namespace tfloupe
