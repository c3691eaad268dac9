#include "core/secrets/gathering.h"

#include "core/embedded/unpacking.h"
#include "core/secrets/from_source.h"
#include "core/secrets/implied_marks.h"
#include "core/secrets/plain_values.h"
#include "core/secrets/suspicion.h"
#include "core/secrets/variables.h"
#include "core/system/parallel.h"

#include <algorithm>
#include <set>

namespace tfloupe {
namespace {

constexpr std::size_t deepestGatheredDocument = 3;

bool isSecretType(const Type* type) {
    return type && (type->sensitive || type->writeOnly);
}

/// Undecoded JSON sets an attribute whose name the schema calls sensitive.
bool setsAnyOf(std::string_view json, const std::vector<std::string>& quotedNames) {
    return std::ranges::any_of(quotedNames, [&](const std::string& name) {
        // A search for the opening quote would stop at every string.
        const std::string_view rest = std::string_view(name).substr(1);
        for (std::size_t at = json.find(rest, 1); at != json.npos; at = json.find(rest, at + 1))
            if (json[at - 1] == '"' && !json.substr(at + rest.size()).starts_with(":null"))
                return true;
        return false;
    });
}

void collectSensitiveNames(const Type& type, std::vector<std::string>& quotedNames) {
    if (type.sensitive)
        quotedNames.push_back('"' + type.name + '"');
    for (const Type& child : type.children)
        collectSensitiveNames(child, quotedNames);
}

void findSecretsIn(std::vector<Value>& found, const Value& value, const Value& opposite, const Type* type,
                   bool suspected, std::size_t depth) {
    if (value.isBlank())
        return;
    if (value.isSensitive() || opposite.isSensitive() || isSecretType(type) || isApiMask(opposite))
        return found.push_back(value);
    if (suspected && couldBeCredential(value) && value.text().size() >= shortestSuspectedCopy)
        found.push_back(value);
    for (std::size_t i = 0; i < value.elements().size(); ++i)
        findSecretsIn(found, value.at(i), opposite.at(i), type ? type->child(Step::element(i)) : nullptr,
                      suspected || followsCredentialOption(value, i), depth);
    // An output's or a variable's name speaks for its one member.
    const bool inherits = suspected && value.size() == 1 && !value["value"].isAbsent();
    for (const auto& [name, member] : value.members()) {
        if (member.isBlank())
            continue;
        if (isCredentialMap(value, name, member))
            for (const Value::Member& credential : member.members())
                findSecretsIn(found, credential.value, {}, nullptr, !credential.value.isContainer(), depth);
        const Type* memberType = !type                           ? nullptr
                                 : type->kind == Type::Kind::Map ? type->child(Step::key({}))
                                                                 : type->member(name);
        const bool named = isCredentialMember(value, name) || holdsKey(value, name, member) || inherits;
        findSecretsIn(found, member, opposite[name], memberType, named, depth);
    }
    if (value.isString() && depth < deepestGatheredDocument && mentionsCredentials(value.text()))
        findSecretsIn(found, unpackString(value.text()).structure, {}, nullptr, false, depth + 1);
}

/// In one entry.
struct Finds {
    std::vector<Value> secrets;
    std::vector<Value> plain;
};

class SecretGatherer {
public:
    SecretGatherer(const SchemaSet& schemas, Secrets& secrets) : schemas_(schemas), secrets_(secrets) {}

    /// For a prior state, `plan` is its plan, whose changes repeat most of it.
    std::vector<Finds> fromEntries(const Document& document, const Document* plan) {
        std::vector<std::pair<const Entry*, const KnownType*>> entries;
        for (const Entry& entry : document.entries)
            if (!plan || !plan->find(entry.address, entry.section, entry.deposed) || entry.section == Section::Output)
                entries.emplace_back(&entry, &typeOf(entry));
        std::vector<Finds> found(entries.size());
        forEachInParallel(entries.size(), [&](std::size_t i) {
            found[i] = secretsOf(document, *entries[i].first, *entries[i].second);
        });
        return found;
    }

    /// `fromSource` are the references to root variables that the source shows to be secret.
    void fromConfiguration(const Document& document, const std::set<std::string>& fromSource) {
        const Configuration& configuration = document.configuration();
        SecretVariables secretVariables = fromModule(configuration.module());
        for (const std::string& reference : fromSource)
            noteReference(parsePath(reference).value_or(Path()), false, secretVariables);
        for (const ConfiguredBlock& provider : configuration.providers())
            fromExpressions(provider.arguments(), nullptr, secretVariables);
        if (secretVariables.empty())
            return;
        const Value variables = document.member("variables");
        for (const auto& [path, suspected] : secretVariables) {
            const std::string& name = path.front().name;
            fromVariable(configuration.module().variable(name).defaultValue(), path, suspected);
            if (fromVariable(variables[name]["value"], path, suspected) && path.size() == 1)
                secrets_.addEntry("var." + name);
        }
    }

private:
    /// A variable's name and the path into it, with whether only the name of what it feeds speaks for it.
    using SecretVariables = std::set<std::pair<Path, bool>>;

    struct KnownType {
        std::shared_ptr<const Type> type;
        std::vector<std::string> sensitiveNames;
    };

    static Finds secretsOf(const Document& document, const Entry& entry, const KnownType& known) {
        const bool worthDecoding = entry.hasSensitiveMarks || entry.json.empty() || !entry.isResource() ||
                                   setsAnyOf(entry.json, known.sensitiveNames) || mentionsCredentials(entry.json);
        if (!worthDecoding)
            return {};
        Change change = document.decode(entry);
        // In console text, the copy is the only place where the secret itself stands.
        if (document.format == Document::Format::PlanText)
            for (Value* side : {&change.before, &change.after})
                *side = withEchoesMarked(*side, entry.type);
        if (known.type && !known.sensitiveNames.empty())
            for (Value* side : {&change.before, &change.after})
                *side = withSchemaMarks(*side, *known.type);
        const bool suspected =
            !entry.isResource() && entry.section != Section::Check && isCredentialName(entry.address);
        std::vector<Value> found;
        findSecretsIn(found, change.before, change.after, known.type.get(), suspected, 0);
        if (change.after != change.before)
            findSecretsIn(found, change.after, change.before, known.type.get(), suspected, 0);
        return {std::move(found), plainValuesOf(entry, change)};
    }

    const KnownType& typeOf(const Entry& entry) {
        const auto [found, isNew] = types_.try_emplace({entry.mode, entry.type});
        if (isNew && entry.isResource())
            if ((found->second.type = schemas_.findUnchecked(entry.mode, entry.type, entry.provider)))
                collectSensitiveNames(*found->second.type, found->second.sensitiveNames);
        return found->second;
    }

    /// Returns whether the part of the variable's `value` that `path` names is a secret.
    bool fromVariable(const Value& value, PathView path, bool suspected) {
        const Value& part = valueAt(value, path.subspan(1));
        const bool isSecret = !suspected || couldBeCredential(part);
        if (secrets_.isPlain(part))
            return false;
        fromValue(part.asSensitive(!suspected), {}, nullptr, suspected, 0);
        return isSecret;
    }

    void fromValue(const Value& value, const Value& opposite, const Type* type, bool suspected, std::size_t depth) {
        std::vector<Value> found;
        findSecretsIn(found, value, opposite, type, suspected, depth);
        for (const Value& secret : found)
            secrets_.add(secret);
    }

    /// Returns the module's variables that hold secrets.
    SecretVariables fromModule(const ConfiguredModule& module) {
        SecretVariables secretVariables;
        for (const ConfiguredBlock& resource : module.resources()) {
            const auto type = schemas_.findUnchecked(resource.mode(), resource.type(), {});
            fromExpressions(resource.arguments(), type.get(), secretVariables);
            for (const ConfiguredBlock& provisioner : resource.provisioners())
                fromExpressions(provisioner.arguments(), nullptr, secretVariables);
        }
        for (const std::string& name : module.outputNames())
            if (const ConfiguredOutput output = module.output(name); output.isSensitive())
                fromSecretExpression(output.value(), secretVariables);
        for (const std::string& name : module.callNames())
            for (const auto& [path, suspected] : fromModule(module.called(name)))
                fromModuleInput(module.call(name).arguments()[path.front().name], path, suspected, secretVariables);
        for (const std::string& name : module.variableNames()) {
            const ConfiguredVariable variable = module.variable(name);
            if (variable.isSecret() || isCredentialName(name))
                secretVariables.emplace(Path{Step::attribute(name)}, !variable.isSecret());
            fromValue(variable.defaultValue(), {}, nullptr, isCredentialName(name), 0);
        }
        for (const auto& [path, suspected] : secretVariables)
            fromVariable(module.variable(path.front().name).defaultValue(), path, suspected);
        return secretVariables;
    }

    void fromExpressions(const Setting& parent, const Type* type, SecretVariables& secretVariables) {
        parent.forEachChild([&](const Step& step, const Setting& setting) {
            const Type* childType = !type ? nullptr : step.isIndex() ? type->child(step) : type->member(step.name);
            if (!step.isIndex() && (isSecretType(childType) || step.name.ends_with(writeOnlySuffix)))
                fromSecretExpression(setting, secretVariables);
            else if (setting.isConstant())
                fromValue(setting.constant(), {}, childType, isCredentialName(step.name), 0);
            else if (!setting.isArgument())
                fromExpressions(setting, childType, secretVariables);
            else if (isCredentialName(step.name))
                noteReference(soleReference(setting), true, secretVariables);
        });
    }

    void fromSecretExpression(const Setting& expression, SecretVariables& secretVariables) {
        secrets_.add(expression.constant());
        noteReference(soleReference(expression), false, secretVariables);
    }

    void fromModuleInput(const Setting& expression, PathView path, bool suspected, SecretVariables& secretVariables) {
        fromVariable(expression.constant(), path, suspected);
        noteReference(soleReference(expression), suspected, secretVariables, path.subspan(1));
    }

    /// Of unrelated references, any may be a harmless part such as a region.
    static Path soleReference(const Setting& expression) {
        const std::vector<Path> references = expression.references();
        const auto leadsToFirst = [&](const Path& other) { return isWithin(references[0], other); };
        return !references.empty() && std::ranges::all_of(references, leadsToFirst) ? references[0] : Path();
    }

    static void noteReference(PathView reference, bool suspected, SecretVariables& secretVariables,
                              PathView further = {}) {
        if (reference.size() < 2 || reference[0].name != "var")
            return;
        Path path(reference.begin() + 1, reference.end());
        path.insert(path.end(), further.begin(), further.end());
        secretVariables.emplace(std::move(path), suspected);
    }

    const SchemaSet& schemas_;
    Secrets& secrets_;
    std::map<std::pair<Mode, std::string>, KnownType> types_;
};

} // namespace

const Secrets& SecretPool::secrets() const {
    return secrets_.get([this] {
        Secrets secrets;
        std::map<const SourceTree*, std::set<std::string>> variablesBySource{{nullptr, {}}};
        for (const auto& [document, schemas, source] : members_) {
            if (!variablesBySource.contains(source.get()))
                variablesBySource[source.get()] = gatherSourceSecrets(*source, schemas, secrets);
            // What the user declares secret is so, even in a plain parameter.
            for (const Entry& entry : document->entries)
                if (entry.section == Section::Variable)
                    if (const Value value = document->decode(entry).after["value"]; value.isSensitive())
                        secrets.add(value);
            SecretGatherer gatherer(schemas, secrets);
            std::vector<Finds> finds = gatherer.fromEntries(*document, nullptr);
            std::ranges::move(gatherer.fromEntries(document->priorState(), document.get()), std::back_inserter(finds));
            for (const Finds& found : finds)
                for (const Value& value : found.plain)
                    secrets.addPlain(value);
            for (const Finds& found : finds)
                for (const Value& secret : found.secrets)
                    secrets.add(secret);
            gatherer.fromConfiguration(*document, variablesBySource[source.get()]);
        }
        addVariablesInDoubt(members_, secrets);
        return secrets;
    });
}

} // namespace tfloupe
