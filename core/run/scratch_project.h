#pragma once

#include "core/document/document.h"
#include "core/run/scratch_copy.h"
#include "core/run/terraform_run.h"
#include "core/source/tree.h"
#include "core/system/terraform.h"
#include "core/value/prose.h"

namespace tfloupe {

/// The workspace that a command in `directory` would use.
std::string selectedWorkspace(const std::string& directory);

/// A user's configuration, and how to run Terraform on a copy of it.
class ScratchProject {
public:
    /// Reads the configuration anew, as the program that will run reads it. Creates nothing. The variables
    /// that `plan` records are given again.
    static Result<ScratchProject> prepare(const std::string& directory, const Document* plan);

    const SourceTree& source() const { return *source_; }
    const Terraform& terraform() const { return terraform_; }
    /// Where the copy will be.
    const std::string& place() const { return place_; }
    std::string workspace() const;
    /// What the user should know before agreeing.
    std::vector<Prose> caveats() const;
    /// The flag that gives the plan's variables. None if it records none.
    std::vector<std::string> variableFlags() const;
    /// Even a command that plans nothing needs the variables: they choose a module, or hold the key to the state.
    bool loadsWithVariables() const;

    /// Gives these variables other values than the plan's.
    void assign(const Value& variables);

    /// To run in the copy of the root module.
    Invocation invocation(std::vector<std::string> arguments) const;
    Result<std::unique_ptr<ScratchCopy>> copy(const Progress& progress) const;

    /// If the program is refused a write through a link, that place is copied too and the program runs again.
    static Result<TerraformRun> run(ScratchCopy& copy, Invocation invocation, TerraformOutput output,
                                    const Secrets& secrets, const Progress& progress, const LineListener& listener);

private:
    /// A block in the root module's `terraform` block, such as `backend`. Null if there is none.
    const hcl::Block* setting(std::string_view type) const;
    bool plansRemotely() const;

    std::shared_ptr<const SourceTree> source_;
    Terraform terraform_;
    std::string place_;
    std::string workspace_;
    Value variables_;
};

} // namespace tfloupe
