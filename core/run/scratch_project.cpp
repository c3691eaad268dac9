#include "core/run/scratch_project.h"

#include "core/document/mirrors.h"
#include "core/run/reach.h"
#include "core/system/confinement.h"
#include "core/value/json.h"
#include "core/value/limits.h"

#include <QtGlobal>

namespace tfloupe {
namespace {

using ProjectFile = ScratchCopy::File;

constexpr const char* scratchVariablesName = "variables.tfvars.json";

/// The plan records `-var` and `-var-file` values too, which are nowhere else. It has no true value for an
/// ephemeral variable, and Terraform warns of one that is no longer declared.
Value variablesToReplay(const Document& document, const SourceModule& root) {
    std::vector<Value::Member> values;
    const Value recorded = document.member("variables");
    for (const auto& [name, variable] : recorded.members()) {
        const SourceBlock* declared = findBlock(root.variables, name);
        const Located<hcl::Argument> ephemeral = declared ? declared->argument("ephemeral") : Located<hcl::Argument>();
        if (declared && !(ephemeral && ephemeral->value.value.isTrue()) && !variable["value"].isAbsent())
            values.push_back({name, variable["value"]});
    }
    return Value::object(std::move(values));
}

/// Modules are listed by absolute path if `TF_DATA_DIR` was one.
Result<void> redirectModuleList(ScratchCopy& copy, const ProjectFile& list, const ProjectFile& place) {
    const Value manifest = readSourceText(list.string())
                               .and_then([](const std::string& text) { return parseJson(text); })
                               .value_or(Value());
    std::vector<Value> records;
    for (const Value& record : manifest["Modules"].elements()) {
        std::vector<Value::Member> members(record.members().begin(), record.members().end());
        if (const ProjectFile folder = record["Dir"].text(); folder.is_absolute())
            members.push_back({"Dir", Value::string(ScratchCopy::mirrored(place, folder).string())});
        records.push_back(Value::object(std::move(members)));
    }
    if (records.empty())
        return {};
    return copy.replace(list, toJson(Value::object({{"Modules", Value::array(std::move(records))}})));
}

bool projectMentions(const SourceTree& tree, std::string_view text) {
    return std::ranges::any_of(tree.modules(), [&](const auto& module) {
        return std::ranges::any_of(module->files, [&](const auto& file) { return contains(file->text(), text); });
    });
}

} // namespace

Result<ScratchProject> ScratchProject::prepare(const std::string& directory, const Document* plan) {
    const Result<Terraform> terraform =
        Terraform::find(directory, plan ? plan->product() : Terraform::Product::Unknown);
    if (!terraform)
        return failure(terraform.error());
    const Dialect dialect = contains(terraform->name(), "tofu") ? Dialect::OpenTofu : Dialect::Terraform;
    return SourceTree::load(directory, dialect).map([&](std::shared_ptr<const SourceTree> source) {
        ScratchProject project;
        project.source_ = std::move(source);
        project.terraform_ = *terraform;
        project.place_ = ScratchCopy::newPlace().string();
        project.workspace_ = plan ? plan->workspace : "";
        project.variables_ = plan ? variablesToReplay(*plan, project.source_->root()) : Value::object({});
        return project;
    });
}

std::string selectedWorkspace(const std::string& directory) {
    std::string name = qEnvironmentVariable("TF_WORKSPACE").toStdString();
    if (name.empty())
        name = trimmed(readSourceText(terraformDataDirectory(directory) + "/environment").value_or(""));
    return name.empty() ? "default" : name;
}

std::string ScratchProject::workspace() const {
    return workspace_.empty() ? selectedWorkspace(source_->rootDirectory()) : workspace_;
}

void ScratchProject::assign(const Value& variables) {
    variables_ = mapChildren(variables_, [&](const Step& step, const Value& recorded) {
        return variables[step.name].isAbsent() ? recorded : variables[step.name];
    });
}

const hcl::Block* ScratchProject::setting(std::string_view type) const {
    const hcl::Block* found = nullptr;
    for (const auto& file : source_->root().files)
        for (const hcl::Block& block : file->body().blocks)
            if (block.type == "terraform" && block.block(type) && (!found || file->isOverride()))
                found = block.block(type);
    return found;
}

std::vector<std::string> ScratchProject::variableFlags() const {
    if (variables_.size() == 0)
        return {};
    return {fmt::format("-var-file={}/{}", place_, scratchVariablesName)};
}

bool ScratchProject::loadsWithVariables() const {
    const auto isComputed = [](const Located<hcl::Argument>& argument) {
        return argument && !argument->value.isString();
    };
    for (const auto& module : source_->modules())
        for (const auto& [name, call] : module->calls)
            if (isComputed(call.argument("source")) || isComputed(call.argument("version")))
                return true;
    const hcl::Block* backend = setting("backend");
    const auto usesVariable = [](const hcl::Argument& argument) {
        return hcl::asTraversal(argument.value) || argument.value.kind == hcl::Expression::Kind::Template;
    };
    const auto isConstant = [](const auto& variable) {
        const Located<hcl::Argument> constant = variable.second.argument("const");
        return constant && constant->value.value.isTrue();
    };
    return setting("encryption") || (backend && std::ranges::any_of(backend->arguments, usesVariable)) ||
           std::ranges::any_of(source_->root().variables, isConstant);
}

bool ScratchProject::plansRemotely() const {
    const hcl::Block* backend = setting("backend");
    return setting("cloud") != nullptr || (backend && backend->labels == std::vector<std::string>{"remote"});
}

std::vector<Prose> ScratchProject::caveats() const {
    std::vector<Prose> caveats;
    caveats.emplace_back(
        Confinement::isAvailable()
            ? "It can write only to the copy, and to the folders where cloud tools keep their sign-in."
            : "This system cannot confine it, so it sees only the files that the source names, and a data source that "
              "writes to an absolute path still does.");
    if (plansRemotely())
        caveats.emplace_back("It runs on this machine, without the credentials that the remote workspace holds.");
    if (projectMentions(*source_, "path.cwd") || projectMentions(*source_, "abspath("))
        caveats.push_back(
            Prose::format("Values made with {} or {} are different in the copy.", code("path.cwd"), code("abspath")));
    for (const char* name : {"TF_CLI_ARGS", "TF_CLI_ARGS_plan"})
        if (!qEnvironmentVariableIsEmpty(name))
            caveats.push_back(Prose::format("The arguments in your {} apply too.", code(name)));
    return caveats;
}

Invocation ScratchProject::invocation(std::vector<std::string> arguments) const {
    const std::string& root = source_->rootDirectory();
    Invocation invocation = terraform_.invocation(ScratchCopy::mirrored(place_, root).string(), std::move(arguments));
    if (ProjectFile(qEnvironmentVariable("TF_DATA_DIR").toStdString()).is_absolute())
        invocation.environment["TF_DATA_DIR"] = ScratchCopy::mirrored(place_, terraformDataDirectory(root)).string();
    if (!workspace_.empty())
        invocation.environment["TF_WORKSPACE"] = workspace_;
    // Otherwise the copy would be uploaded, and leave a run there that someone could apply.
    invocation.environment["TF_FORCE_LOCAL_BACKEND"] = "1";
    invocation.environment["TMPDIR"] = ScratchCopy::temporaryFolder(place_).string();
    if (Confinement::isAvailable()) {
        invocation.writableFolders = credentialFolders(root);
        invocation.writableFolders.push_back(place_);
        // For /dev/null and the like.
        if (!root.starts_with("/dev/"))
            invocation.writableFolders.emplace_back("/dev");
    }
    return invocation;
}

Result<std::unique_ptr<ScratchCopy>> ScratchProject::copy(const Progress& progress) const {
    const ProjectFile root = source_->rootDirectory();
    std::error_code ignored;
    const ProjectFile data = std::filesystem::weakly_canonical(terraformDataDirectory(root.string()), ignored);
    std::vector<ProjectFile> originals{root, data};
    for (const auto& module : source_->modules())
        originals.push_back(root / module->directory);
    // A plan only reads these, and they are huge. The modules in use are named above.
    std::set<ProjectFile> skipped{".git", ".terraform", ".terragrunt-cache"};
    const std::set<ProjectFile> linkedPaths{data / "providers", data / "plugins"};

    const bool isConfined = Confinement::isAvailable();
    if (isConfined)
        skipped.insert(data / "modules");
    Result<std::unique_ptr<ScratchCopy>> copy =
        ScratchCopy::create(place_, isConfined ? ScratchCopy::Rest::Linked : ScratchCopy::Rest::LeftOut);
    if (!copy)
        return copy;
    ScratchCopy& files = **copy;
    const Result<void> filled =
        files.copy(originals, skipped, linkedPaths, progress)
            .and_then(
                [&] { return files.copy(neighboursNamedBy(*source_, variables_), skipped, linkedPaths, progress); })
            .and_then([&] { return redirectModuleList(files, data / "modules" / "modules.json", place_); })
            .and_then([&] { return files.addInMemory(scratchVariablesName, toJson(variables_)); });
    if (filled && files.lacksFiles())
        return failure("Nothing was run: the project is too large to copy whole (over {} files or {} MiB), and this "
                       "system cannot keep Terraform from writing to the rest.",
                       ScratchCopy::mostCopiedFiles, ScratchCopy::mostCopiedBytes / limits::mebibyte);
    if (!filled)
        return failure(filled.error());
    return copy;
}

Result<TerraformRun> ScratchProject::run(ScratchCopy& copy, Invocation invocation, TerraformOutput output,
                                         const Secrets& secrets, const Progress& progress,
                                         const LineListener& listener) {
    // Each run finds the writes that wait on none that was refused.
    constexpr int mostRuns = 8;
    invocation.inherited = copy.descriptors();
    for (int runs = 1;; ++runs) {
        Result<TerraformRun> run = runTerraform(invocation, output, secrets, progress, listener);
        if (!run || run->succeeded || run->denied.empty() || invocation.writableFolders.empty())
            return run;
        bool widened = false;
        for (const ProjectFile& path : run->denied) {
            const Result<bool> copied = copy.makeWritable(invocation.directory / path);
            if (!copied)
                return failure(copied.error());
            widened |= *copied;
        }
        if (!widened || runs == mostRuns) {
            run->errors = fmt::format("The run was refused the use of {}. It may write only inside its scratch copy, "
                                      "which an absolute path leads out of.\n{}",
                                      printable(secrets.redact(run->denied.front().string())), run->errors);
            return run;
        }
        if (listener)
            listener("It writes outside the folders that were copied. Copying those places too, and starting again.");
    }
}

} // namespace tfloupe
