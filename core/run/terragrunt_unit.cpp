#include "core/run/terragrunt_unit.h"

#include "core/system/terraform.h"
#include "core/value/json.h"

#include <QDir>

#include <algorithm>

namespace tfloupe {

std::optional<std::string> TerragruntUnit::folderOf(const std::string& rootModule) {
    const std::string folder = rootModule.substr(0, rootModule.find("/.terragrunt-cache/"));
    return QFileInfo::exists(QString::fromStdString(folder + "/terragrunt.hcl")) ? std::optional(folder) : std::nullopt;
}

std::vector<Invocation> TerragruntUnit::questions(const std::string& folder) {
    const Terraform terragrunt{findProgram("terragrunt").value_or("terragrunt")};
    std::vector<Invocation> commands{terragrunt.invocation(folder, {"exec", "--", "env", "-0"}),
                                     terragrunt.invocation(folder, {"render", "--json"}),
                                     terragrunt.invocation(folder, {"info", "print"})};
    for (Invocation& command : commands)
        command.environment["TG_NO_COLOR"] = "true";
    return commands;
}

Result<TerragruntUnit> TerragruntUnit::ask(const std::string& folder, const Secrets& secrets,
                                           const Progress& progress) {
    std::vector<std::string> answers;
    for (const Invocation& question : questions(folder)) {
        const Result<TerraformRun> run = runTerraform(question, TerraformOutput::Document, secrets, progress, {});
        if (!run)
            return failure(run.error());
        if (!run->succeeded)
            return failure("Terragrunt did not say how it runs {}.\n{}", printable(folder), run->errors);
        answers.push_back(run->out);
    }
    TerragruntUnit unit;
    for (const QByteArray& variable : QByteArray::fromStdString(answers[0]).split('\0'))
        if (const qsizetype sign = variable.indexOf('='); sign > 0 && !variable.startsWith("PWD="))
            unit.environment_[variable.left(sign).toStdString()] = variable.mid(sign + 1).toStdString();
    unit.extraArguments_ = parseJson(answers[1]).value_or(Value())["terraform"]["extra_arguments"];
    const std::string program = parseJson(answers[2]).value_or(Value())["terraform_binary"].text();
    unit.program_ = contains(program, "/")
                        ? QDir(QString::fromStdString(folder)).filePath(QString::fromStdString(program)).toStdString()
                        : program;
    return unit;
}

Invocation TerragruntUnit::wrapping(Invocation command) const {
    std::map<std::string, std::string> environment = environment_;
    std::vector<std::string> arguments;
    for (const auto& [name, extra] : extraArguments_.members()) {
        if (std::ranges::count(extra["commands"].elements(), command.arguments.front(), &Value::text) == 0)
            continue;
        for (const auto& [variable, value] : extra["env_vars"].members())
            environment[variable] = value.text();
        for (const Value& argument : extra["arguments"].elements())
            arguments.push_back(argument.text());
        for (const Value& file : extra["required_var_files"].elements())
            arguments.push_back("-var-file=" + file.text());
        for (const Value& file : extra["optional_var_files"].elements())
            if (QDir(QString::fromStdString(command.directory)).exists(QString::fromStdString(file.text())))
                arguments.push_back("-var-file=" + file.text());
    }
    command.program = program_;
    command.arguments.insert(command.arguments.begin() + 1, arguments.begin(), arguments.end());
    command.environment.merge(environment);
    return command;
}

} // namespace tfloupe
