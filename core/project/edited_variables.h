#pragma once

#include "core/document/document.h"
#include "core/source/edit.h"

namespace tfloupe {

/// A `.tfvars` file, or one of Terragrunt's.
bool assignsVariables(const std::string& path);

/// The root variables whose values the edits change, as an object of their new values. A plan that is made again is
/// given the variables that `plan` records, which would undo an edit to the file that they came from.
Value variablesEditedBy(std::span<const SourceEdit> edits, const Document& plan);

} // namespace tfloupe
