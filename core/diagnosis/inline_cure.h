#pragma once

#include "core/diagnosis/owner_block.h"

namespace tfloupe {

/// Writes what `part` sets into `attribute` of `host`. `fact` is the part's, from `parts`. Empty if that cannot be
/// done.
std::vector<Patch> movingInline(const Unit& unit, const OwnerBlock& part, const OwnerBlock& host, const Value& fact,
                                const std::string& attribute);

} // namespace tfloupe
