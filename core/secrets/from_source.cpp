#include "core/secrets/from_source.h"

#include "core/schema/knowledge.h"
#include "core/secrets/source_expressions.h"
#include "core/source/references.h"
#include "core/source/tree.h"

#include <QDir>

#include <algorithm>

namespace tfloupe {
namespace {

bool declaresSecret(const SourceBlock& block) {
    return std::ranges::any_of(std::array{"sensitive", "ephemeral"}, [&](const char* flag) {
        const Located<hcl::Argument> argument = block.argument(flag);
        return argument && (argument->value.value.isTrue() || argument->value.value.text() == "true");
    });
}

class SourceSecretGatherer {
public:
    SourceSecretGatherer(const SourceTree& source, const SchemaSet& schemas, Secrets& secrets)
        : source_(source), schemas_(schemas), secrets_(secrets) {}

    std::set<std::string> run() {
        readVariableFiles();
        for (const auto& module : source_.modules())
            fromModule(*module);
        while (!pending_.empty()) {
            const Reference reference = std::move(pending_.back());
            pending_.pop_back();
            follow(reference);
        }
        expressions_.addPassages();
        return std::move(rootVariables_);
    }

private:
    /// `local.a.b` or `var.a.b`, in a module.
    struct Reference {
        const SourceModule* module;
        Path path;
        Secrecy secrecy;

        friend auto operator<=>(const Reference&, const Reference&) = default;
    };
    using Site = SecretExpressions::Site;

    /// Console text and states record no variables, and which of these a plan was given is not known.
    void readVariableFiles() {
        if (source_.rootDirectory().empty())
            return;
        const QDir root(QString::fromStdString(source_.rootDirectory()));
        for (const QFileInfo& file : root.entryInfoList({"*.tfvars", "*.tfvars.json"}, QDir::Files))
            if (Result<std::string> text = readSourceText(file.filePath().toStdString()))
                variableFiles_.push_back(
                    std::make_unique<SourceFile>(file.fileName().toStdString(), "", std::move(*text)));
    }

    void fromModule(const SourceModule& module) {
        for (const auto& file : module.files)
            for (const hcl::Block& block : file->body().blocks) {
                expressions_.setForEach({file.get(), block.argument("for_each")});
                fromBlock(module, {file.get(), &block}, schemaOf(block).get());
            }
        expressions_.setForEach({});
        for (const auto& [name, variable] : module.variables)
            if (const Secrecy secrecy = declaresSecret(variable) ? Secrecy::Certain : secrecyOfName(name);
                secrecy != Secrecy::None)
                refer({&module, {Step::attribute("var"), Step::attribute(name)}, secrecy});
        for (const auto& [name, output] : module.outputs)
            if (const Located<hcl::Argument> value = output.argument("value"))
                expressions_.read({module, value}, value->value,
                                  declaresSecret(output) ? Secrecy::Certain : secrecyOfName(name), false);
    }

    std::shared_ptr<const Type> schemaOf(const hcl::Block& block) const {
        const bool isResource = block.type == "resource" || block.type == "data" || block.type == "ephemeral";
        return isResource && !block.labels.empty()
                   ? schemas_.findUnchecked(modeFromName(block.type), block.labels[0], {})
                   : nullptr;
    }

    void fromBlock(const SourceModule& module, const Located<hcl::Block>& block, const Type* type,
                   Secrecy outer = Secrecy::None) {
        const auto secrecyOf = [&](const Type* member) {
            return member && (member->sensitive || member->writeOnly) ? Secrecy::Certain : outer;
        };
        const hcl::Argument* label = block->argument("name") ? block->argument("name") : block->argument("key");
        const PlainValue* rule =
            block->labels.size() == 2 ? providerFactsOf(block->labels[0]).plainValueOf(block->labels[0]) : nullptr;
        const hcl::Argument* kind = rule ? block->argument(rule->kind) : nullptr;
        const bool isPlain = kind && rule->kinds.has(kind->value.value.text());
        for (const hcl::Argument& argument : block->arguments) {
            const std::string& name = argument.name == "value" && label ? label->value.value.text() : argument.name;
            const Secrecy secrecy =
                std::max(secrecyOf(type && !isPlain ? type->member(argument.name) : nullptr), secrecyOfName(name));
            expressions_.read({module, {block.file, &argument}}, argument.value, secrecy, true);
        }
        for (const hcl::Block& nested : block->blocks) {
            const Type* member = type ? type->member(nested.attributeName()) : nullptr;
            const Type* element =
                member && member->isCollection() && !member->children.empty() ? &member->children.front() : member;
            const bool isContent = block->type == "dynamic" && nested.type == "content";
            fromBlock(module, {block.file, &nested}, isContent ? type : element, secrecyOf(member));
        }
    }

    void refer(Reference reference) {
        // Locals that refer to each other's members could make a path grow without end.
        constexpr std::size_t longestPath = 6;
        reference.path.resize(std::min(reference.path.size(), longestPath));
        if (reference.path.size() >= 2 && seen_.insert(reference).second)
            pending_.push_back(std::move(reference));
    }

    void follow(const Reference& reference) {
        for (const ModulePath& module : callersOf(*reference.module)) {
            const PlacedReferent referent = referentOf(source_, module, reference.path);
            if (referent.argument && referent.kind != Referent::Kind::Default)
                fromPartOf({*source_.module(referent.module), referent.argument}, referent.rest, reference.secrecy);
            if (referent.kind == Referent::Kind::RootInput && reference.secrecy == Secrecy::Certain)
                rootVariables_.insert(toString(reference.path));
            if (!referent.declaration || referent.kind == Referent::Kind::Output)
                return;
            // A default that is overridden is still in the text.
            for (const Located<hcl::Block>& part : referent.declaration->parts)
                if (const hcl::Argument* unset = part->argument("default");
                    unset && &module == callersOf(*reference.module).data())
                    fromGiven({*reference.module, {part.file, unset}}, referent, reference.secrecy);
            if (referent.kind == Referent::Kind::RootInput)
                for (const auto& file : variableFiles_)
                    if (const hcl::Argument* given = file->body().argument(reference.path[1].name))
                        fromGiven({*reference.module, {file.get(), given}}, referent, reference.secrecy);
        }
    }

    /// A variable's value. The keys of a sensitive map are secret too, as an object's attributes are not.
    void fromGiven(const Site& site, const PlacedReferent& variable, Secrecy secrecy) {
        fromPartOf(site, variable.rest, secrecy);
        if (!declaresSecret(*variable.declaration) || !variable.rest.empty())
            return;
        const Value value = hcl::asConstant(site.argument->value).value_or(Value());
        secrets_.add(value);
        if (const Located<hcl::Argument> type = variable.declaration->argument("type");
            !type || type->value.name != "object")
            secrets_.addKeysOf(value);
    }

    /// Goes as far into the argument's value as the reference does.
    void fromPartOf(const Site& site, PathView rest, Secrecy secrecy) {
        const hcl::Expression* part = &site.argument->value;
        for (; !rest.empty() && part->kind == hcl::Expression::Kind::Object && hcl::memberOf(*part, rest[0].name);
             rest = rest.subspan(1))
            part = hcl::memberOf(*part, rest[0].name);
        if (std::optional<Path> onward = hcl::asTraversal(*part)) {
            onward->insert(onward->end(), rest.begin(), rest.end());
            refer({&site.module, std::move(*onward), secrecy});
        } else {
            expressions_.read(site, *part, secrecy, rest.empty());
        }
    }

    /// One path for each block that calls the module.
    const std::vector<ModulePath>& callersOf(const SourceModule& module) {
        const auto [paths, isNew] = callers_.try_emplace(&module);
        std::set<const SourceBlock*> calls;
        for (const std::string& address : isNew ? std::span(module.callers) : std::span<const std::string>())
            if (ModulePath path = parseModulePath(address).value_or(ModulePath());
                calls.insert(callOf(source_, path)).second)
                paths->second.push_back(std::move(path));
        return paths->second;
    }

    const SourceTree& source_;
    const SchemaSet& schemas_;
    Secrets& secrets_;
    SecretExpressions expressions_{secrets_, [this](const SourceModule& module, Path path, Secrecy secrecy) {
                                       refer({&module, std::move(path), secrecy});
                                   }};
    std::vector<std::unique_ptr<SourceFile>> variableFiles_;
    std::vector<Reference> pending_;
    std::set<Reference> seen_;
    std::map<const SourceModule*, std::vector<ModulePath>> callers_;
    std::set<std::string> rootVariables_;
};

} // namespace

std::set<std::string> gatherSourceSecrets(const SourceTree& source, const SchemaSet& schemas, Secrets& secrets) {
    return SourceSecretGatherer(source, schemas, secrets).run();
}

} // namespace tfloupe
