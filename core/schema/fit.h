#pragma once

#include "core/document/entry.h"
#include "core/schema/type.h"

#include <map>

namespace tfloupe {

/// How a catalogue's type, perhaps of another version of the provider, compares with one resource's values.
struct Fit {
    /// The members to change, with the name that the values have for each, or none if it must go.
    using Corrections = std::map<const Type*, std::string>;

    struct Rules {
        /// The values are Terraform's own JSON, with every attribute present and sets in order. Console text is not.
        bool valuesAreWhole = true;
        /// Names may differ in underscores.
        bool looseNames = false;
    };

    Corrections corrections;
    /// The values have attributes that the type lacks.
    bool hasStrangers = false;
    /// Most of the resource's attributes are as the type says.
    bool plausible = true;

    bool exact() const { return corrections.empty() && !hasStrangers; }

    static Fit of(const Type& type, const Change& change, Rules rules);
    /// `type` without what the values contradict.
    Type corrected(const Type& type) const;
};

} // namespace tfloupe
