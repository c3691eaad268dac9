#include "core/run/replan.h"

#include "core/input/reading.h"
#include "core/run/terragrunt_unit.h"

#include <QFileInfo>

namespace tfloupe {

Result<Replan> Replan::prepare(const Unit& unit, std::span<const std::string> variableFiles) {
    if (!unit.source() || unit.source()->rootDirectory().empty())
        return failure("Verifying needs the initialised folder of the root module. Name it with --source.");
    const Result<ScratchProject> project = ScratchProject::prepare(unit.source()->rootDirectory(), &unit.document());
    if (!project)
        return failure(project.error());

    std::vector<std::string> variables;
    for (const std::span<const std::string> files : {std::span(unit.document().variableFiles), variableFiles})
        for (const std::string& file : files)
            variables.push_back("-var-file=" +
                                QFileInfo(QString::fromStdString(file)).absoluteFilePath().toStdString());
    std::ranges::move(project->variableFlags(), std::back_inserter(variables));
    const std::string planFile = project->place() + "/plan";
    // The `-json` log has no attribute values, so it cannot show a secret that is new since the user's plan.
    std::vector<std::string> plan{"plan", "-json", "-input=false", "-lock=false", "-out=" + planFile};
    plan.insert(plan.end(), variables.begin(), variables.end());
    for (const Entry& entry : unit.document().entries)
        if (entry.reason == ActionReason::Requested)
            plan.push_back("-replace=" + entry.address);
    std::vector<std::string> show{"show", "-json", "-no-color"};
    if (project->loadsWithVariables())
        show.insert(show.end(), variables.begin(), variables.end());
    show.push_back(planFile);

    Replan replan(unit, *project);
    replan.plan_ = project->invocation(std::move(plan));
    replan.show_ = project->invocation(std::move(show));
    replan.terragrunt_ = TerragruntUnit::folderOf(project->source().rootDirectory());
    return replan;
}

std::vector<Invocation> Replan::commands() const {
    std::vector<Invocation> commands =
        terragrunt_ ? TerragruntUnit::questions(*terragrunt_) : std::vector<Invocation>();
    commands.insert(commands.end(), {plan_, show_});
    return commands;
}

std::vector<Prose> Replan::description(const Prose& difference) const {
    std::vector<Prose> sentences{
        Prose::format("This plans a scratch copy of {} in the workspace {}, with {}.",
                      code(project_.source().rootDirectory()), code(project_.workspace()), difference),
        "Like any plan, it runs the configuration's providers and data sources with your credentials. It applies "
        "nothing and takes no lock."};
    if (!project_.variableFlags().empty())
        sentences.emplace_back("The variables are those of this plan. They and the new plan stay in memory.");
    if (terragrunt_)
        sentences.push_back(
            Prose::format("First Terragrunt brings its cache up to date, and gives the program, inputs, "
                          "credentials and {} to plan with. Its hooks do not run.",
                          code("extra_arguments")));
    std::ranges::move(project_.caveats(), std::back_inserter(sentences));
    return sentences;
}

Result<Replan::NewPlan> Replan::run(std::span<const SourceEdit> edits, const Progress& progress,
                                    const LineListener& listener) const {
    const Secrets& secrets = unit_->secrets();
    Invocation plan = plan_;
    Invocation show = show_;
    if (terragrunt_) {
        const Result<TerragruntUnit> unit = TerragruntUnit::ask(*terragrunt_, secrets, progress);
        if (!unit)
            return failure(unit.error());
        plan = unit->wrapping(plan_);
        show = unit->wrapping(show_);
    }
    for (const SourceEdit& edit : edits)
        if (readSourceText(edit.absolutePath).value_or("") != edit.before)
            return failure("{} has changed since it was read. Verify again.", printable(edit.path));
    const Result<std::unique_ptr<ScratchCopy>> copy = project_.copy(progress);
    if (!copy)
        return failure(copy.error());
    for (const SourceEdit& edit : edits)
        if (const Result<void> replaced = (*copy)->replace(edit.absolutePath, edit.after); !replaced)
            return failure(replaced.error());
    if (const Result<void> added = (*copy)->addInMemory("plan"); !added)
        return failure(added.error());

    Result<TerraformRun> run = ScratchProject::run(**copy, plan, TerraformOutput::Log, secrets, progress, listener);
    if (run && run->succeeded)
        run = ScratchProject::run(**copy, show, TerraformOutput::Document, secrets, progress, listener);
    if (!run)
        return failure(run.error());
    if (!run->succeeded)
        return NewPlan{.errors = run->errors};
    return readInput(Bytes::copyOf(run->out), "", {.isCancelled = progress.isCancelled}).map([&](const Input& input) {
        return NewPlan{std::make_shared<Unit>(input.documents.front(), unit_->schemas(), nullptr,
                                              std::vector{unit_->sharedDocument()})};
    });
}

} // namespace tfloupe
