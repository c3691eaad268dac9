#pragma once

#include "core/bundle/unit.h"
#include "core/run/scratch_project.h"
#include "core/source/edit.h"

namespace tfloupe {

/// Makes a plan again, on a scratch copy in which some files differ. Prepare, show the user, ask, and only then run.
/// It refers to `unit`, which must outlive it.
class Replan {
public:
    struct NewPlan {
        /// Null if Terraform made none.
        Unit::Shared unit;
        /// Then its own words, with secrets hidden.
        std::string errors;
    };

    /// Reads the configuration, and runs and writes nothing. `variableFiles` are for what the plan does not record.
    static Result<Replan> prepare(const Unit& unit, std::span<const std::string> variableFiles = {});

    /// Make the edits from its source, which is the one that will be planned.
    const ScratchProject& project() const { return project_; }
    /// Gives these variables other values than the plan's.
    void assign(const Value& variables) { project_.assign(variables); }
    /// What will run. No variable's value is among it.
    std::vector<Invocation> commands() const;
    /// What will happen, and what to know before agreeing. `difference` follows "with".
    std::vector<Prose> description(const Prose& difference) const;

    /// Blocks, so call it off the UI thread. An error means that Terraform could not be run, or was cancelled.
    Result<NewPlan> run(std::span<const SourceEdit> edits, const Progress& progress,
                        const LineListener& listener) const;

private:
    Replan(const Unit& unit, ScratchProject project) : unit_(&unit), project_(std::move(project)) {}

    const Unit* unit_;
    ScratchProject project_;
    /// The folder of the Terragrunt unit, if it is one.
    std::optional<std::string> terragrunt_;
    Invocation plan_;
    Invocation show_;
};

} // namespace tfloupe
