#include "core/risk/grant_reading.h"

#include "core/risk/surroundings.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

Words stringsIn(const Value& value) {
    Words texts;
    for (const Placed& placed : valuesAt(value, ""))
        texts.emplace_back(placed.value.isUnknown() ? unknownText : placed.value.text());
    return texts;
}

/// An account, by its number or by its root, stands for every identity in it.
Words principalsIn(const Value& value) {
    Words names = value.isObject() ? Words() : stringsIn(value);
    for (const auto& [kind, member] : value.members())
        for (std::string& name : stringsIn(member))
            names.push_back(std::move(name));
    for (std::string& name : names)
        if (name.ends_with(":root"))
            name.replace(name.size() - 4, 4, "*");
        else if (!name.empty() && std::ranges::all_of(name, isAsciiDigit))
            name = fmt::format("arn:aws:iam::{}:*", name);
    return names;
}

NameSet nameSetOf(Words names, Words except, std::string_view otherwise) {
    if (names.empty())
        names.emplace_back(except.empty() ? otherwise : "*");
    return {std::move(names), std::move(except)};
}

class GrantReader {
public:
    GrantReader(const Subject& subject, const Value& side, const Surroundings& plan)
        : subject_(subject), side_(side), plan_(plan), path_(subject.root) {
        findPolicies(side, subject.ofType->top);
        for (const Rule* rule : subject.ofType->ofWholeResource)
            if (rule->compare == RuleMethod::Permissions || rule->compare == RuleMethod::Role)
                for (const std::string& name : (*rule)["blocks"].empty() ? Words{""} : (*rule)["blocks"])
                    for (const Placed& block : valuesAt(side, name, subject.root))
                        addBlock(*rule, block);
    }

    Grants grants;

private:
    void findPolicies(const Value& value, const Attribute& attribute) {
        for (std::size_t i = 0; i < value.elements().size() && value.at(i).isObject(); ++i) {
            path_.push_back(Step::element(i));
            findPolicies(value.at(i), attribute);
            path_.pop_back();
        }
        for (const auto& [name, member] : value.members()) {
            const bool mayBePolicy = member.isUnknown() || member.isObject() || contains(member.text(), "Statement") ||
                                     (member.isSensitive() && member.isString());
            if (!mayBePolicy && !member.at(0).isObject())
                continue;
            const Attribute& below = subject_.rules.attribute(*subject_.ofType, attribute, name);
            const auto fit = std::ranges::find_if(
                below.fits, [](const NameMatch& each) { return each.rule->compare == RuleMethod::Policy; });
            const Rule* rule = fit == below.fits.end() || !mayBePolicy ? nullptr : fit->rule;
            if (below.isFree || (!rule && !member.isContainer()))
                continue;
            path_.push_back(Step::attribute(name));
            if (rule && FieldHolder{value, side_}.admits(*rule))
                addPolicy({.rule = rule, .path = path_, .holder = FieldHolder{value, side_}.text((*rule)["holder"])},
                          member);
            else
                findPolicies(member, below);
            path_.pop_back();
        }
    }

    void addPolicy(Grant model, const Value& value) {
        if (value.isUnknown()) {
            const auto [document, isInferred] = plan_.documentBehind(subject_.entry, model.path);
            model.isInferred = isInferred;
            if (!document || !addDocument(model, *document, 0))
                grants.gaps.push_back(uncheckedAlarm(*model.rule, model.path, value));
            return;
        }
        const Value policy = unpacked(value);
        if (!policy.isObject() && value.isSensitive())
            grants.gaps.push_back(uncheckedAlarm(*model.rule, model.path, value));
        Path path = extended(model.path, Step::key("Statement"));
        for (const Placed& statement : valuesAt(policy["Statement"], "", std::move(path))) {
            model.path = model.document ? model.path : statement.path;
            addStatement(model, statement.value);
        }
    }

    void addStatement(Grant grant, const Value& statement) {
        const Value& effect = statement["Effect"];
        const bool hasActions = !statement["Action"].isAbsent() || !statement["NotAction"].isAbsent();
        grant.isPartial = plan_.isText() && (effect.isAbsent() || !hasActions);
        grant.denies = globMatches("deny", effect.text());
        grant.who = nameSetOf(principalsIn(statement["Principal"]), principalsIn(statement["NotPrincipal"]), "");
        grant.actions = nameSetOf(stringsIn(statement["Action"]), stringsIn(statement["NotAction"]), omittedText);
        grant.where = nameSetOf(stringsIn(statement["Resource"]), stringsIn(statement["NotResource"]),
                                grant.isPartial ? omittedText : "");
        for (const auto& [test, keys] : statement["Condition"].members())
            for (const auto& [key, values] : keys.members())
                grant.conditions.push_back({test, key, stringsIn(values)});
        if (statement.isObject())
            grants.all.push_back(std::move(grant));
    }

    /// From a data source that is read during apply. False if some of it is still not known.
    bool addDocument(Grant model, const Entry& document, int depth) {
        constexpr int deepestMerge = 4;
        const auto field = [&](const char* name) -> const Words& {
            return subject_.rules.list(std::string("document_") + name);
        };
        const Value values = plan_.document().decode(document).after;
        model.document = &document;
        bool isWhole = true;
        for (const std::string& name : field("sources")) {
            for (const Placed& source : valuesAt(values, name)) {
                const Entry* merged = source.value.isUnknown() && values[name].size() <= 1 && depth < deepestMerge
                                          ? plan_.documentBehind(document, Path{Step::attribute(name)}).first
                                          : nullptr;
                if (!source.value.isUnknown())
                    addPolicy(model, source.value);
                else
                    isWhole &= merged && addDocument(model, *merged, depth + 1);
            }
        }
        for (const Placed& statement : valuesAt(values, field("statements").front())) {
            const FieldHolder scope{statement.value, values};
            isWhole &= !statement.value.isUnknown();
            Grant grant = model;
            grant.denies = globMatches("deny", scope.text(field("effect")));
            const auto principals = [&](const char* name) {
                std::vector<Value> names;
                for (std::string& text : scope.texts(field(name)))
                    names.push_back(Value::string(std::move(text)));
                return principalsIn(Value::array(std::move(names)));
            };
            grant.who = nameSetOf(principals("who"), principals("except_who"), "");
            grant.actions = nameSetOf(scope.texts(field("actions")), scope.texts(field("except_actions")), unknownText);
            grant.where = nameSetOf(scope.texts(field("where")), scope.texts(field("except_where")), "");
            for (const Placed& condition : valuesAt(statement.value, field("conditions").front())) {
                const FieldHolder part{condition.value, values};
                grant.conditions.push_back(
                    {part.text(field("test")), part.text(field("key")), part.texts(field("values"))});
            }
            if (!statement.value.isUnknown())
                grants.all.push_back(std::move(grant));
        }
        return isWhole;
    }

    void addBlock(const Rule& rule, const Placed& block) {
        const FieldHolder scope{block.value, side_};
        if (!block.value.isObject() || !scope.admits(rule))
            return;
        Grant grant{.rule = &rule, .path = block.path, .isPartial = block.value.isPartial()};
        const Words& actionFields = rule[rule.compare == RuleMethod::Role ? "role" : "actions"];
        // A grant that is a whole resource is marked where its role or its actions stand.
        for (const std::string& field : actionFields)
            if (const std::vector<Placed> places = valuesAt(side_, field, subject_.root);
                grant.path == subject_.root && !places.empty() && !places.front().value.isBlank())
                grant.path.push_back(places.front().path.at(subject_.root.size()));
        if (rule.compare == RuleMethod::Permissions) {
            grant.actions = {scope.texts(actionFields), scope.texts(rule["except_actions"])};
            grant.where = nameSetOf(scope.texts(rule["scope"]), {}, "");
            grants.all.push_back(std::move(grant));
            return;
        }
        // Of two fields that name one role, as by its name and by its id, the first will do.
        Words roles;
        for (const std::string& field : actionFields)
            if (std::ranges::none_of(roles, isSettled))
                if (Words named = scope.texts({field}); !named.empty())
                    roles = std::move(named);
        if (roles.empty() && grant.isPartial)
            roles.emplace_back(omittedText);
        grant.where = {{scope.text(rule["scope"])}};
        const Words members = scope.texts(rule["who"]);
        for (const std::string& who :
             members.empty() ? Words{grant.isPartial ? std::string(omittedText) : ""} : members) {
            for (const std::string& role : roles) {
                grant.holder = who;
                grant.who = {{who}};
                grant.actions = {{role}};
                grants.all.push_back(grant);
            }
        }
    }

    const Subject& subject_;
    const Value& side_;
    const Surroundings& plan_;
    Path path_;
};

} // namespace

Grants grantsOf(const Subject& subject, const Value& side, const Surroundings& plan) {
    return GrantReader(subject, side, plan).grants;
}

} // namespace tfloupe::risk
