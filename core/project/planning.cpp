#include "core/input/binary_plan.h"
#include "core/project/project.h"
#include "core/project/terragrunt.h"
#include "core/run/memory_file.h"
#include "core/schema/schema_cache.h"
#include "core/secrets/gathering.h"
#include "core/value/json.h"

#include <QDir>

namespace tfloupe {
namespace {

std::optional<StateVersion> stateVersionIn(const std::string& planFile) {
    const Result<Bytes::Shared> bytes = Bytes::read(planFile);
    const Value state = bytes ? stateInBinaryPlan((*bytes)->view()) : Value();
    if (!state["serial"].isNumber())
        return std::nullopt;
    return StateVersion{state["lineage"].text(), QString::fromStdString(state["serial"].text()).toULongLong()};
}

} // namespace

/// One plan of every unit.
class Project::Run {
public:
    Run(const Project& project, const Bundle* earlier, const Progress& progress, const LineListener& listener)
        : project_(project), progress_{.isCancelled = progress.isCancelled},
          listener_([listener](const std::string& line) {
              if (listener)
                  listener(line);
          }),
          fromSource_(std::make_shared<Document>(), {}, SourceTree::load(project.directory_).value_or(nullptr),
                      documentsOf(earlier)) {}

    Result<ProjectPlan> all(Initialising initialising) {
        if (initialising == Initialising::First || project_.generatesStack_) {
            const Result<TerraformRun> run =
                start(project_.generatesStack_ ? project_.generateCommand() : project_.initCommand());
            if (!run)
                return failure(run.error());
            if (!run->succeeded)
                return ProjectPlan{.errors = {{run->errors}}};
        }
        const std::vector<std::string> units =
            project_.isTerragrunt_ ? terragruntUnitsIn(project_.directory_) : std::vector{project_.directory_};
        for (const std::string& unit : units)
            if (const Result<void> done = planUnit(unit); !done)
                return failure(done.error());
        if (units.empty())
            plan_.errors.push_back({"The stack has no unit."});
        if (members_.empty())
            return plan_;
        bundle_->lacksAPlan = !plan_.errors.empty();
        const auto pool = std::make_shared<SecretPool>(std::move(members_));
        for (std::size_t member = 0; member < pool->members().size(); ++member)
            bundle_->units.emplace_back(std::make_shared<Unit>(pool, member))->secrets();
        plan_.bundle = bundle_;
        return plan_;
    }

private:
    static std::vector<Document::Shared> documentsOf(const Bundle* bundle) {
        std::vector<Document::Shared> documents;
        if (bundle)
            for (const Unit::Shared& unit : bundle->units)
                documents.push_back(unit->sharedDocument());
        return documents;
    }

    Result<TerraformRun> start(const Invocation& invocation, TerraformOutput output = TerraformOutput::Log) const {
        return runTerraform(invocation, output, fromSource_.secrets(), progress_,
                            output == TerraformOutput::Log ? listener_ : LineListener());
    }

    std::string fromProject(const std::string& path) const {
        return QDir(QString::fromStdString(project_.directory_))
            .relativeFilePath(QString::fromStdString(path))
            .toStdString();
    }

    /// Null if it cannot be read.
    std::shared_ptr<const SourceTree> sourceOf(const std::string& unit) const {
        if (!project_.isTerragrunt_) {
            const Dialect dialect = contains(project_.programName(), "tofu") ? Dialect::OpenTofu : Dialect::Terraform;
            return SourceTree::load(unit, dialect).value_or(nullptr);
        }
        std::vector<Value> answers;
        for (const Invocation& command : project_.locatingCommands(unit)) {
            const Result<TerraformRun> run = start(command, TerraformOutput::Document);
            answers.push_back(run ? parseJson(run->out).value_or(Value()) : Value());
        }
        const std::string& cache = answers[0]["working_dir"].isString() ? answers[0]["working_dir"].text() : unit;
        const bool isTerraform = answers[0]["terraform_binary"].text().ends_with("terraform");
        return SourceTree::load(cache, isTerraform ? Dialect::Terraform : Dialect::OpenTofu,
                                originalsBehindCache(unit, cache, answers[1]["terraform"]["source"].text()))
            .value_or(nullptr);
    }

    void noteErrors(const TerraformRun& run, const std::string& unit, const std::string& name) {
        const std::shared_ptr<const SourceTree> source = sourceOf(unit);
        const Unit known(std::make_shared<Document>(), {}, source);
        const auto shown = [&](std::string_view text) {
            return escaped(known.secrets().redact(fromSource_.secrets().redact(text)), Escaping::Block);
        };
        const std::string prefix = name.empty() ? "" : printable(name) + ": ";
        const std::size_t before = plan_.errors.size();
        for (const std::string_view line : splitLines(run.out)) {
            const Value diagnostic = parseJson(line).value_or(Value())["diagnostic"];
            if (diagnostic["severity"].text() != "error")
                continue;
            PlanError& error = plan_.errors.emplace_back(
                PlanError{prefix + shown(trimmed(diagnostic["summary"].text() + '\n' + diagnostic["detail"].text()))});
            if (const Value& range = diagnostic["range"]; range.isObject() && source) {
                const std::string file = source->fileToEdit(range["filename"].text());
                const std::string text = shown(readSourceText(file).value_or(""));
                const std::vector<std::string_view> lines = splitLines(text);
                error.file = printable(fromProject(file));
                error.line = QString::fromStdString(range["start"]["line"].text()).toULong();
                error.sourceLine = error.line - 1 < lines.size() ? lines[error.line - 1] : "";
            }
        }
        if (plan_.errors.size() == before)
            plan_.errors.push_back({prefix + shown(run.errors)});
        const QString said = QString::fromStdString(run.errors).simplified();
        plan_.needsInit |= !project_.isTerragrunt_ && (said.contains("terraform init") || said.contains("tofu init") ||
                                                       said.contains("Required plugins are not installed"));
        bundle_->notices.push_back(Prose::format("{} could not be planned.", code(name)));
    }

    Result<void> planUnit(const std::string& unit) {
        const std::string name =
            unit == project_.directory_
                ? ""
                : QString::fromStdString(fromProject(unit)).remove(".terragrunt-stack/").toStdString();
        if (!name.empty())
            listener_("== " + printable(name));
        const MemoryFile file;
        Result<TerraformRun> run = start(project_.planCommand(unit, file.path()));
        if (run && run->succeeded)
            run = start(project_.showCommand(unit, file.path()), TerraformOutput::Document);
        if (!run)
            return failure(run.error());
        if (!run->succeeded) {
            noteErrors(*run, unit, name);
            return progress_.cancelled() ? cancellation() : Result<void>();
        }
        const std::string planPath = file.path();
        return readInput(Bytes::copyOf(run->out), "", progress_).map([&](const Input& input) {
            const std::shared_ptr<const SourceTree> source = sourceOf(unit);
            input.documents.front()->name = name;
            input.documents.front()->workspace = project_.options_.workspace;
            input.documents.front()->variableFiles = project_.options_.variableFiles;
            members_.push_back({input.documents.front(),
                                SchemaSet(source ? cachedSchemas(schemaCacheKey(source->rootDirectory())) : nullptr),
                                source});
            plan_.states.push_back(stateVersionIn(planPath));
        });
    }

    const Project& project_;
    Progress progress_;
    LineListener listener_;
    /// Until there is a plan, the source and the plan before tell what is secret.
    Unit fromSource_;
    std::shared_ptr<Bundle> bundle_ = std::make_shared<Bundle>();
    std::vector<SecretPool::Member> members_;
    ProjectPlan plan_;
};

Result<ProjectPlan> Project::plan(Initialising initialising, const Bundle* earlier, const Progress& progress,
                                  const LineListener& listener) const {
    Result<ProjectPlan> plan = Run(*this, earlier, progress, listener).all(initialising);
    return progress.cancelled() ? cancellation() : std::move(plan);
}

} // namespace tfloupe
