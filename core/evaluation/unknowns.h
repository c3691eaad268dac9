#pragma once

#include "core/evaluation/written.h"

// Whether the provider, rather than the configuration, made a planned value unknown.
namespace tfloupe {

struct UnknownPlace {
    PathView path;
    const Value& prior;
    /// Null without a schema.
    const Type* type = nullptr;
    const Written& written;
};

/// `usesLegacySdk` is asked only where it matters: that SDK has computed blocks, which its schema does not flag.
Answer isLeftToProvider(const UnknownPlace& place, const std::function<bool()>& usesLegacySdk);

/// The same for a row of a resource's tree.
Answer isLeftToProvider(const Unit& unit, const Entry& entry, const Change& change, const Row& row);

} // namespace tfloupe
