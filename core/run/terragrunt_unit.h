#pragma once

#include "core/run/terraform_run.h"
#include "core/value/value.h"

namespace tfloupe {

/// What Terragrunt gives Terraform in one unit, for running it on a copy of that unit's cache.
class TerragruntUnit {
public:
    /// The unit that plans `rootModule`, which is its cache or its own folder. Nothing if it is not Terragrunt's.
    static std::optional<std::string> folderOf(const std::string& rootModule);
    /// What `ask` runs in the unit's folder.
    static std::vector<Invocation> questions(const std::string& folder);
    /// Like any command of Terragrunt's, this brings the cache up to date.
    static Result<TerragruntUnit> ask(const std::string& folder, const Secrets& secrets, const Progress& progress);

    /// Terraform's command with the unit's program, inputs, credentials and `extra_arguments`. Its own settings win.
    Invocation wrapping(Invocation command) const;

private:
    std::string program_;
    std::map<std::string, std::string> environment_;
    Value extraArguments_;
};

} // namespace tfloupe
