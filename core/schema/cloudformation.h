#pragma once

#include "core/schema/catalogue_pack.h"

namespace tfloupe {

/// Adds the `awscc_*` resource that the provider generates from one CloudFormation resource schema.
Result<void> addCloudFormationType(const Value& schema, CataloguePack::Types& types);

/// Copies the write-only, create-only and read-only marks onto the provider's own schema, which has none.
Type withCloudFormationMarks(Type type, const Type& cloudFormation);

/// The member whose name differs at most in underscores: awscc has split words differently from release to release.
const Type* looseMember(const Type& object, std::string_view name);

} // namespace tfloupe
