#include "core/secrets/from_source.h"

#include "core/schema/knowledge.h"
#include "core/secrets/suspicion.h"
#include "core/source/references.h"
#include "core/source/tree.h"

#include <QDir>

#include <algorithm>

namespace tfloupe {
namespace {

using ExpressionKind = hcl::Expression::Kind;

/// Why an expression is looked at.
enum class Secrecy : std::uint8_t { None, Suspected, Certain };

/// Functions whose result gives their arguments away.
bool passesArgumentsOn(std::string_view function) {
    constexpr std::string_view names[] = {"sensitive", "nonsensitive", "ephemeralasnull", "tostring",     "tomap",
                                          "tolist",    "toset",        "trimspace",       "chomp",        "coalesce",
                                          "try",       "merge",        "base64encode",    "base64decode", "base64gzip",
                                          "bcrypt",    "jsonencode",   "yamlencode",      "urlencode"};
    return std::ranges::count(names, function) > 0;
}

bool declaresSecret(const SourceBlock& block) {
    return std::ranges::any_of(std::array{"sensitive", "ephemeral"}, [&](const char* flag) {
        const Located<hcl::Argument> argument = block.argument(flag);
        return argument && (argument->value.value.isTrue() || argument->value.value.text() == "true");
    });
}

Secrecy secrecyOfName(std::string_view name) {
    return name.ends_with(writeOnlySuffix) ? Secrecy::Certain
           : isCredentialName(name)        ? Secrecy::Suspected
                                           : Secrecy::None;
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
        for (auto& [argument, found] : passages_)
            secrets_.addPassage(found.text, std::move(found.parts));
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
    struct Site {
        const SourceModule& module;
        Located<hcl::Argument> argument;
    };
    struct Passage {
        std::string_view text;
        std::vector<TextRange> parts;
    };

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
                forEach_ = {file.get(), block.argument("for_each")};
                fromBlock(module, {file.get(), &block}, schemaOf(block).get());
            }
        forEach_ = {};
        for (const auto& [name, variable] : module.variables)
            if (const Secrecy secrecy = declaresSecret(variable) ? Secrecy::Certain : secrecyOfName(name);
                secrecy != Secrecy::None)
                refer({&module, {Step::attribute("var"), Step::attribute(name)}, secrecy});
        for (const auto& [name, output] : module.outputs)
            if (const Located<hcl::Argument> value = output.argument("value"))
                fromExpression({module, value}, value->value,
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
            fromExpression({module, {block.file, &argument}}, argument.value, secrecy, true);
        }
        for (const hcl::Block& nested : block->blocks) {
            const Type* member = type ? type->member(nested.attributeName()) : nullptr;
            const Type* element =
                member && member->isCollection() && !member->children.empty() ? &member->children.front() : member;
            const bool isContent = block->type == "dynamic" && nested.type == "content";
            fromBlock(module, {block.file, &nested}, isContent ? type : element, secrecyOf(member));
        }
    }

    /// `isWhole`: the expression is the secret, not one of the things that it is made of.
    void fromExpression(const Site& site, const hcl::Expression& expression, Secrecy secrecy, bool isWhole) {
        const std::span<const hcl::Expression> operands = expression.operands;
        if (const std::optional<Path> path = secrecy != Secrecy::None ? hcl::asTraversal(expression) : std::nullopt) {
            if (const Located<hcl::Argument> each =
                    toString(*path) == "each.value" ? std::exchange(forEach_, {}) : Located<hcl::Argument>())
                fromExpression({site.module, each}, each->value, secrecy, isWhole);
            else if (isWhole)
                refer({&site.module, *path, secrecy});
            return;
        }
        switch (expression.kind) {
        case ExpressionKind::Literal:
            return fromLiteral(site, expression, secrecy, isWhole);
        case ExpressionKind::Object:
            return fromObject(site, expression, secrecy);
        case ExpressionKind::Template:
            if (secrecy != Secrecy::None && holdsOwnText(expression, secrecy))
                return fromTemplate(site, expression, secrecy);
            return fromOperands(site, operands, operands.size() == 1 ? secrecy : Secrecy::None, isWhole);
        case ExpressionKind::Index:
            // Which element is taken is not known, so each may be.
            fromExpression(site, operands.back(), Secrecy::None, false);
            return fromExpression(site, operands.front(), secrecy, isWhole);
        case ExpressionKind::Conditional:
            fromExpression(site, operands.front(), Secrecy::None, false);
            return fromOperands(site, operands.subspan(1), secrecy, isWhole);
        case ExpressionKind::Call:
            if (expression.name == "sensitive")
                return fromOperands(site, operands, Secrecy::Certain, true);
            if (passesArgumentsOn(expression.name))
                return fromOperands(site, operands, secrecy, isWhole);
            // A file's name or a map's key is no secret, but a lookup's default or a part of a join may be.
            return fromOperands(site, operands.subspan(operands.empty() ? 0 : 1),
                                expression.name == "element" ? Secrecy::None : secrecy, false);
        default:
            return fromOperands(site, operands, expression.kind == ExpressionKind::Tuple ? secrecy : Secrecy::None,
                                isWhole);
        }
    }

    void fromOperands(const Site& site, std::span<const hcl::Expression> operands, Secrecy secrecy, bool isWhole) {
        for (const hcl::Expression& operand : operands)
            fromExpression(site, operand, secrecy, isWhole);
    }

    /// What it works out to is not known here, but its own text is part of that.
    void fromTemplate(const Site& site, const hcl::Expression& pattern, Secrecy secrecy) {
        constexpr std::size_t shortestTellingPart = 16;
        hide(site, pattern);
        for (const hcl::Expression& part : pattern.operands) {
            std::string_view text = trimmed(part.value.text());
            while (!text.empty() && !isAsciiLetter(text.back()) && !isAsciiDigit(text.back()))
                text.remove_suffix(1);
            if (secrecy == Secrecy::Certain && !contains(text, "\n") && !readsAsName(text) &&
                !isCloudIdentifier(text) && (text.size() >= shortestTellingPart || looksLikePassword(text)))
                secrets_.addPassage(text, {{0, text.size()}});
        }
    }

    /// More than the punctuation that joins what it interpolates.
    static bool holdsOwnText(const hcl::Expression& pattern, Secrecy secrecy) {
        return std::ranges::any_of(pattern.operands, [&](const hcl::Expression& part) {
            return part.isString() && (secrecy == Secrecy::Certain || couldBeCredential(part.value)) &&
                   std::ranges::any_of(part.value.text(), [](char c) { return isAsciiLetter(c) || isAsciiDigit(c); });
        });
    }

    void fromObject(const Site& site, const hcl::Expression& object, Secrecy outer) {
        const hcl::Expression* label =
            hcl::memberOf(object, "name") ? hcl::memberOf(object, "name") : hcl::memberOf(object, "key");
        const bool inherits = outer == Secrecy::Certain || (outer == Secrecy::Suspected && !label);
        for (std::size_t i = 0; i + 1 < object.operands.size(); i += 2) {
            const hcl::Expression& key = object.operands[i];
            const Secrecy named = secrecyOfName((key.value.text() == "value" && label ? *label : key).value.text());
            const std::string& name = key.value.text();
            if (outer == Secrecy::Certain &&
                (looksGenerated(name) || (looksLikePassword(name) && named == Secrecy::None))) {
                hide(site, key);
                secrets_.add(key.value);
            }
            fromExpression(site, object.operands[i + 1], std::max(named, inherits ? outer : Secrecy::None),
                           named != Secrecy::None);
        }
    }

    void fromLiteral(const Site& site, const hcl::Expression& literal, Secrecy secrecy, bool isWhole) {
        const Value& value = literal.value;
        if (secrecy == Secrecy::None || value.isBlank() || value.kind() == Value::Kind::Bool ||
            (secrecy == Secrecy::Suspected && !couldBeCredential(value)))
            return;
        hide(site, literal);
        const bool isTelling = secrecy == Secrecy::Certain || value.text().size() >= shortestSuspectedCopy;
        if ((isWhole && isTelling) || looksGenerated(value.text()))
            secrets_.add(value);
        else if (secrecy == Secrecy::Certain && site.argument->name == "default")
            secrets_.add(Value::array({value}));
    }

    void hide(const Site& site, const hcl::Expression& expression) {
        const TextRange whole = site.argument->range;
        if (expression.range.begin < whole.begin || expression.range.end > whole.end)
            return;
        Passage& passage = passages_[site.argument.node];
        passage.text = site.argument.text();
        TextRange part{expression.range.begin - whole.begin, expression.range.end - whole.begin};
        if (part.size() > 2 && part.of(passage.text).starts_with('"') && part.of(passage.text).ends_with('"'))
            part = {part.begin + 1, part.end - 1};
        passage.parts.push_back(part);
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
        for (; !rest.empty() && part->kind == ExpressionKind::Object && hcl::memberOf(*part, rest[0].name);
             rest = rest.subspan(1))
            part = hcl::memberOf(*part, rest[0].name);
        if (std::optional<Path> onward = hcl::asTraversal(*part)) {
            onward->insert(onward->end(), rest.begin(), rest.end());
            refer({&site.module, std::move(*onward), secrecy});
        } else {
            fromExpression(site, *part, secrecy, rest.empty());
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
    /// Of the block being read, until `each.value` has led to it.
    Located<hcl::Argument> forEach_;
    std::vector<std::unique_ptr<SourceFile>> variableFiles_;
    std::vector<Reference> pending_;
    std::set<Reference> seen_;
    std::map<const hcl::Argument*, Passage> passages_;
    std::map<const SourceModule*, std::vector<ModulePath>> callers_;
    std::set<std::string> rootVariables_;
};

} // namespace

std::set<std::string> gatherSourceSecrets(const SourceTree& source, const SchemaSet& schemas, Secrets& secrets) {
    return SourceSecretGatherer(source, schemas, secrets).run();
}

} // namespace tfloupe
