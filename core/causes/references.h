#pragma once

#include "core/causes/terms.h"

namespace tfloupe::causes {

/// What an expression in a plan's `configuration` may read.
struct Readings {
    struct Block {
        ModulePath module;
        std::string localName;
    };
    struct Named {
        Read read;
        /// Reached through a part of a variable or of `each.value`, so it may well not be the part that is used.
        bool isIndirect = false;
    };

    /// Attributes that are named outright, and change.
    std::vector<Named> named;
    /// Named without an instance or an attribute, as a splat or a computed index is.
    std::vector<Block> blocks;
    /// It goes through a local value or something else that the plan does not describe.
    bool isOpaque = false;
};

/// Follows the references in `configuration` through module inputs and outputs.
class References {
public:
    explicit References(const PlanIndex& plan) : plan_(plan) {}

    /// `block` is the resource or module call in which they stand.
    Readings of(const std::vector<Path>& references, const ModulePath& module, const ConfiguredBlock& block);

private:
    void follow(const Path& reference, const ModulePath& module, const ConfiguredBlock& block, Readings& found);
    void followResource(const Path& reference, const ModulePath& module, Readings& found);
    const Readings& ofName(const ModulePath& module, const Path& name);
    Readings ofOutputs(const ModulePath& module, PathView reference);

    const PlanIndex& plan_;
    std::unordered_map<std::string, Readings> byName_;
    std::size_t nesting_ = 0;
};

} // namespace tfloupe::causes
