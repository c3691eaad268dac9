#pragma once

#include "core/source/tree.h"

namespace tfloupe {

/// The expression that one of Terragrunt's files gives a variable in its `inputs`, through `merge` and its own locals.
/// Null if it shows none.
const hcl::Expression* terragruntInputIn(const SourceFile& file, const std::string& variable);

/// Where a root module's variables are set in its unit's `terragrunt.hcl`, or in a file that it includes.
class TerragruntInputs {
public:
    struct Input {
        std::shared_ptr<const SourceFile> file;
        const hcl::Expression* expression = nullptr;
    };

    explicit TerragruntInputs(const SourceTree& tree);

    std::optional<Input> of(const std::string& variable) const;

private:
    /// An earlier one overrides a later one.
    std::vector<std::shared_ptr<const SourceFile>> files_;
};

} // namespace tfloupe
