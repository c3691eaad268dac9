#include "core/diff/secret_gathering.h"

#include "core/diff/embedded.h"
#include "core/diff/suspicion.h"
#include "core/schema/conventions.h"

#include <set>

namespace tfloupe {
namespace {

/// A suspected value shorter than this is hidden where it stands, but too common to hide everywhere.
constexpr std::size_t shortestSuspectedCopy = 8;
constexpr std::size_t deepestGatheredDocument = 3;

bool isSecretType(const Type* type) {
    return type && (type->sensitive || type->writeOnly);
}

/// Undecoded JSON sets an attribute whose name the schema calls sensitive.
bool setsAnyOf(std::string_view json, const std::vector<std::string>& quotedNames) {
    return std::ranges::any_of(quotedNames, [&](const std::string& name) {
        for (std::size_t at = json.find(name); at != json.npos; at = json.find(name, at + 1))
            if (!json.substr(at + name.size()).starts_with(":null"))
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

class SecretGatherer {
public:
    SecretGatherer(const SchemaSet& schemas, Secrets& secrets) : schemas_(schemas), secrets_(secrets) {}

    /// For a prior state, `plan` is its plan, whose changes repeat most of it.
    void fromEntries(const Document& document, const Document* plan) {
        for (const Entry& entry : document.entries) {
            if (plan && plan->find(entry.address, entry.section, entry.deposed) && entry.section != Section::Output)
                continue;
            const KnownType& known = typeOf(entry);
            const bool worthDecoding = entry.hasSensitiveMarks || entry.decoded || !entry.isResource() ||
                                       setsAnyOf(entry.json, known.sensitiveNames) || mentionsCredentials(entry.json);
            if (!worthDecoding)
                continue;
            const Change change = document.decode(entry);
            const bool suspected =
                !entry.isResource() && entry.section != Section::Check && isCredentialName(entry.address);
            fromValue(change.before, change.after, known.type.get(), suspected, 0);
            if (!change.isSnapshot)
                fromValue(change.after, change.before, known.type.get(), suspected, 0);
        }
    }

    void fromConfiguration(const Document& document) {
        const Value& configuration = document.configuration().json();
        std::set<std::string> secretVariables = fromModule(configuration["root_module"]);
        for (const auto& [key, provider] : configuration["provider_config"].members())
            fromExpressions(provider["expressions"], nullptr, secretVariables);
        if (secretVariables.empty())
            return;
        const Value variables = document.member("variables");
        for (const std::string& name : secretVariables)
            addSecret(variables[name]["value"]);
    }

private:
    struct KnownType {
        std::shared_ptr<const Type> type;
        std::vector<std::string> sensitiveNames;
    };

    const KnownType& typeOf(const Entry& entry) {
        const auto [found, isNew] = types_.try_emplace({entry.mode, entry.type});
        if (isNew && entry.isResource())
            if ((found->second.type = schemas_.findUnchecked(entry.mode, entry.type, entry.provider)))
                collectSensitiveNames(*found->second.type, found->second.sensitiveNames);
        return found->second;
    }

    void addSecret(const Value& value) {
        secrets_.add(value);
        // A password inside a secret JSON document may be used on its own.
        fromValue(value.asSensitive(false), {}, nullptr, false, 0);
    }

    void fromValue(const Value& value, const Value& opposite, const Type* type, bool suspected, std::size_t depth) {
        if (value.isSensitive() || opposite.isSensitive() || isSecretType(type) || isApiMask(opposite))
            return addSecret(value);
        if (suspected && couldBeCredential(value) && value.text().size() >= shortestSuspectedCopy)
            secrets_.add(value);
        for (std::size_t i = 0; i < value.elements().size(); ++i)
            fromValue(value.at(i), opposite.at(i), type ? type->child(Step::element(i)) : nullptr, suspected, depth);
        for (const auto& [name, member] : value.members()) {
            const Type* memberType = !type                           ? nullptr
                                     : type->kind == Type::Kind::Map ? type->child(Step::key({}))
                                                                     : type->member(name);
            const bool named = isCredentialMember(value, name) || (suspected && name == "value");
            fromValue(member, opposite[name], memberType, named, depth);
        }
        if (value.isString() && depth < deepestGatheredDocument && mentionsCredentials(value.text()))
            fromValue(unpackString(value.text()).structure, {}, nullptr, false, depth + 1);
    }

    /// Returns the module's variables that hold secrets.
    std::set<std::string> fromModule(const Value& module) {
        std::set<std::string> secretVariables;
        for (const Value& resource : module["resources"].elements()) {
            const auto type =
                schemas_.findUnchecked(modeFromName(resource["mode"].text()), resource["type"].text(), {});
            fromExpressions(resource["expressions"], type.get(), secretVariables);
            for (const Value& provisioner : resource["provisioners"].elements())
                fromExpressions(provisioner["expressions"], nullptr, secretVariables);
        }
        for (const auto& [name, output] : module["outputs"].members())
            if (output["sensitive"].isTrue())
                fromSecretExpression(output["expression"], secretVariables);
        for (const auto& [name, call] : module["module_calls"].members())
            for (const std::string& input : fromModule(call["module"]))
                fromSecretExpression(call["expressions"][input], secretVariables);
        for (const auto& [name, variable] : module["variables"].members()) {
            if (variable["sensitive"].isTrue() || variable["ephemeral"].isTrue())
                secretVariables.insert(name);
            if (secretVariables.contains(name))
                addSecret(variable["default"]);
            else
                fromValue(variable["default"], {}, nullptr, isCredentialName(name), 0);
        }
        return secretVariables;
    }

    void fromExpressions(const Value& expressions, const Type* type, std::set<std::string>& secretVariables) {
        for (const Value& block : expressions.elements())
            fromExpressions(block, type ? type->child(Step::element(0)) : nullptr, secretVariables);
        for (const auto& [name, expression] : expressions.members()) {
            const Type* memberType = type ? type->member(name) : nullptr;
            if (isSecretType(memberType) || name.ends_with(conventions::writeOnlySuffix))
                fromSecretExpression(expression, secretVariables);
            else if (!expression["constant_value"].isAbsent())
                fromValue(expression["constant_value"], {}, memberType, isCredentialName(name), 0);
            else if (!expression["references"].isArray())
                fromExpressions(expression, memberType, secretVariables);
            else if (isCredentialName(name))
                fromSecretExpression(expression, secretVariables);
        }
    }

    void fromSecretExpression(const Value& expression, std::set<std::string>& secretVariables) {
        addSecret(expression["constant_value"]);
        // With several references, any of them may be a harmless part such as a region.
        const Value& references = expression["references"];
        if (references.size() == 1 && references.at(0).text().starts_with("var."))
            secretVariables.insert(references.at(0).text().substr(sizeof "var"));
    }

    const SchemaSet& schemas_;
    Secrets& secrets_;
    std::map<std::pair<Mode, std::string>, KnownType> types_;
};

} // namespace

void gatherSecrets(const Document& document, const SchemaSet& schemas, Secrets& secrets) {
    SecretGatherer gatherer(schemas, secrets);
    gatherer.fromEntries(document, nullptr);
    gatherer.fromEntries(document.priorState(), &document);
    gatherer.fromConfiguration(document);
}

} // namespace tfloupe
