#include "core/diagnosis/terragrunt_inputs.h"

#include "core/run/terragrunt_unit.h"

#include <QDir>

#include <algorithm>

namespace tfloupe {
namespace {

/// Follows `local.x`, once: locals may refer to each other in a ring.
const hcl::Expression& behindTerragruntLocal(const SourceFile& file, const hcl::Expression& expression) {
    const Path path = hcl::asTraversal(expression).value_or(Path());
    const hcl::Block* locals = file.body().block("locals");
    const hcl::Argument* local =
        locals && path.size() == 2 && path[0].name == "local" ? locals->argument(path[1].name) : nullptr;
    return local ? local->value : expression;
}

/// Empty unless it is written out, or is the usual search upwards.
QString includedFile(const hcl::Expression& path, QDir folder) {
    if (path.isString())
        return folder.absoluteFilePath(QString::fromStdString(path.value.text()));
    if (path.kind != hcl::Expression::Kind::Call || path.name != "find_in_parent_folders")
        return {};
    const QString name =
        path.operands.empty() ? "terragrunt.hcl" : QString::fromStdString(path.operands[0].value.text());
    while (folder.cdUp())
        if (folder.exists(name))
            return folder.filePath(name);
    return {};
}

} // namespace

const hcl::Expression* terragruntInputIn(const SourceFile& file, const std::string& variable) {
    const hcl::Argument* inputs = file.body().argument("inputs");
    if (!inputs)
        return nullptr;
    const bool isMerged = inputs->value.kind == hcl::Expression::Kind::Call && inputs->value.name == "merge";
    const hcl::Expression* found = nullptr;
    for (const hcl::Expression& part : isMerged ? std::span(inputs->value.operands) : std::span(&inputs->value, 1))
        if (const hcl::Expression* object = &behindTerragruntLocal(file, part);
            object->kind == hcl::Expression::Kind::Object && hcl::memberOf(*object, variable))
            found = &behindTerragruntLocal(file, *hcl::memberOf(*object, variable));
    return found;
}

TerragruntInputs::TerragruntInputs(const SourceTree& tree) {
    const std::optional<std::string> unit =
        tree.rootDirectory().empty() ? std::nullopt : TerragruntUnit::folderOf(tree.rootDirectory());
    if (!unit)
        return;
    const QDir folder(QString::fromStdString(*unit));
    const auto add = [&](const QString& shown, const std::string& path) {
        if (const Result<std::string> text = readSourceText(path))
            files_.push_back(std::make_shared<SourceFile>(folder.relativeFilePath(shown).toStdString(), path, *text));
    };
    // A stack's unit is itself a copy.
    const std::string original = tree.fileToEdit("terragrunt.hcl");
    add("terragrunt.hcl", contains(original, "/.terragrunt-") ? *unit + "/terragrunt.hcl" : original);
    const std::shared_ptr<const SourceFile> own = files_.empty() ? nullptr : files_.front();
    for (const hcl::Block& block : own ? std::span(own->body().blocks) : std::span<const hcl::Block>())
        if (const hcl::Argument* path = block.type == "include" ? block.argument("path") : nullptr) {
            const QString file = QDir::cleanPath(includedFile(path->value, folder));
            add(file, file.toStdString());
        }
    // Of the included files, the last wins.
    if (own)
        std::reverse(files_.begin() + 1, files_.end());
}

std::optional<TerragruntInputs::Input> TerragruntInputs::of(const std::string& variable) const {
    for (const std::shared_ptr<const SourceFile>& file : files_)
        if (const hcl::Expression* expression = terragruntInputIn(*file, variable))
            return Input{file, expression};
    return std::nullopt;
}

} // namespace tfloupe
