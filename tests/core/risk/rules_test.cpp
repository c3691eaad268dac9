#include "core/embedded/yaml.h"
#include "core/risk/rules.h"
#include "core/schema/catalogue.h"
#include "tests/support/files.h"
#include "tests/support/plan_builder.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class RulesTest : public QObject {
    Q_OBJECT

    /// By type, the dotted names of its attributes.
    using Schemas = std::map<std::string, risk::Words>;

    static void addNames(const Type& type, const std::string& prefix, int depth, risk::Words& names) {
        for (const Type& child : depth < 12 ? std::span(type.children) : std::span<const Type>()) {
            if (!child.name.empty())
                names.push_back(prefix + child.name);
            addNames(child, child.name.empty() ? prefix : prefix + child.name + '.', depth + 1, names);
        }
    }

    static Schemas realSchemas() {
        Schemas schemas;
        for (const Catalogue::Provider& provider : Catalogue::standard()->providers())
            for (const std::string& type : provider.pack->resourceTypes())
                // These have hundreds of thousands of attributes, and no rule about one.
                if (risk::Words& names = schemas[type];
                    !risk::matchesAny({"*quicksight*", "*wafv2_rule_group", "*medialive*"}, type))
                    addNames(*provider.pack->find(Mode::Managed, type), "", contains(type, "wafv2") ? 7 : 0, names);
        for (const risk::Rule& rule : RuleSet::builtIn()->rules())
            for (const std::string& type : rule["types"])
                if (!schemas.contains(type) && !contains(type, "*"))
                    for (const Catalogue::Found& found : Catalogue::standard()->find(Mode::Managed, type, ""))
                        addNames(*found.type, "", 0, schemas[type]);
        for (const QByteArray& line : test::readBytes(test::dataPath("risks/github-schema.txt")).split('\n'))
            for (const QByteArray& word : line.split(' '))
                schemas[line.left(line.indexOf(' ')).toStdString()].push_back(word.toStdString());
        return schemas;
    }

    test::CliRun gate(const QByteArray& rules, const QStringList& flags = {"--json"}) {
        test::writeBytes(folder_.filePath("rules.yaml"), rules);
        return test::runCli(
            QStringList{"risks", folder_.filePath("plan.json"), "--rules", folder_.filePath("rules.yaml")} + flags);
    }

    const QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        test::writeBytes(folder_.filePath("plan.json"),
                         test::PlanBuilder()
                             .update("aws_db_instance.main", R"({"publicly_accessible":false,"instance_class":"a"})",
                                     R"({"publicly_accessible":true,"instance_class":"b"})")
                             .json()
                             .c_str());
        test::writeBytes(
            folder_.filePath("main.tf"),
            "resource \"aws_db_instance\" \"main\" {\n  instance_class = \"b\"\n  publicly_accessible = true\n}\n");
        test::writeBytes(folder_.filePath(".git/HEAD"), "");
    }

    /// A pattern is held as it is written, so one spelling in its braces is enough.
    void everyRuleNamesWhatTheProvidersHave() {
        const Schemas schemas = realSchemas();
        std::unordered_map<std::string_view, std::vector<std::string_view>> byLastName;
        for (const auto& [type, names] : schemas)
            for (const std::string_view name : names)
                byLastName[name.substr(name.rfind('.') + 1)].push_back(name);
        const auto isType = [&](const std::string& pattern) {
            return schemas.contains(pattern) ||
                   (contains(pattern, "*") && std::ranges::any_of(schemas, [&](const auto& each) {
                        return risk::globMatches(pattern, each.first);
                    }));
        };
        const auto isAttribute = [&](const std::string& pattern) {
            const std::string_view last = std::string_view(pattern).substr(pattern.find_last_of("./") + 1);
            const auto fits = [&](const auto& group) {
                return risk::globMatches(last, group.first) &&
                       std::ranges::any_of(
                           group.second, [&](std::string_view name) { return risk::attributeMatches(pattern, name); });
            };
            return contains(last, "*") ? std::ranges::any_of(byLastName, fits)
                                       : byLastName.contains(last) && fits(*byLastName.find(last));
        };
        const QStringList outsideSchemas =
            QString(test::readBytes(test::dataPath("risks/names-without-schema.txt"))).simplified().split(' ');
        risk::Words missing;
        for (const char* file : {"values", "roles", "access", "network", "resources", "guards", "platforms", "exposure",
                                 "protection", "data", "outage", "conventions"}) {
            const auto yaml = readYaml(
                test::readBytes(QString(TFLOUPE_SOURCE_DIR "/resources/risks/%1.yaml").arg(file)).toStdString());
            const auto check = [&](const Value& words, const std::function<bool(const std::string&)>& exists) {
                for (const QString& word :
                     QString::fromStdString(words.text()).simplified().split(' ', Qt::SkipEmptyParts))
                    if (!word.startsWith('$') && !outsideSchemas.contains(word) &&
                        std::ranges::none_of(risk::withBracesExpanded(word.toStdString()), exists))
                        missing.push_back(word.toStdString());
            };
            for (const char* list : {"stores", "machines", "lookalikes"})
                check(yaml->documents[0]["lists"][list], isType);
            for (const Value& rule : yaml->documents[0]["rules"].elements()) {
                check(rule["types"], isType);
                for (const char* field : {"attributes", "blocks", "holder", "sources", "peers", "targets", "ports",
                                          "protocol", "who", "role", "scope", "actions"})
                    check(rule[field], isAttribute);
            }
        }
        for (const std::string& name : missing)
            qWarning("%s", name.c_str());
        QCOMPARE(missing.size(), 0U);
    }

    void aTeamAddsOverridesAndWaives() {
        QCOMPARE(gate("version: 1", {"--fail-on", "high"}).exitCode, 2);
        QCOMPARE(gate("version: 1", {}).exitCode, 0);
        const QByteArray lowered =
            "version: 1\noverrides:\n  - {rule: public-database, severity: medium, reason: Behind a VPN.}\n";
        QCOMPARE(gate(lowered, {"--fail-on", "high"}).exitCode, 0);
        QCOMPARE(gate(lowered, {"--fail-on", "medium"}).exitCode, 2);

        const QByteArray file =
            "\xEF\xBB\xBFversion: 1\r\nrules:\r\n  - {id: resize, compare: changes, kind: outage, says: restarts it, "
            "attributes: instance_class, reason: No standby.}\r\n"
            "waivers:\r\n  - {rule: public-*, address: aws_db_instance.*, reason: Ticket 7.}\r\n";
        const Value found = gate(file).json();
        QCOMPARE(found["risks"].size(), 1U);
        QCOMPARE(found["risks"].at(0)["summary"].text(), "restarts it: instance_class goes from a to b");
        QCOMPARE(found["waived"].at(0)["reason"].text(), "Ticket 7.");
        const QByteArray report =
            test::runCli({"report", folder_.filePath("plan.json"), "--rules", folder_.filePath("rules.yaml")}).out;
        QVERIFY(report.contains("Waived: Ticket 7.") && report.contains("No standby."));
    }

    void aRuleTakesTwoKindsTheOldValueAndALiteralStar() {
        const auto found = [&](const char* keys) {
            return gate(
                       QByteArray("version: 1\nwaivers: [{rule: public-database, reason: x}]\nrules: [{id: a, says: b, "
                                  "reason: c, kind: outage data_loss, compare: changes, topics: class, ") +
                       keys + "}]")
                .json()["risks"];
        };
        QCOMPARE(found("when_before: {instance_class: a}").at(0)["second_kind"].text(), "data_loss");
        QCOMPARE(found("when_before: {instance_class: b}").size(), 0U);
        QCOMPARE(found("unless_before: {instance_class: a}").size(), 0U);
        QCOMPARE(found("when: {instance_class: '*'}").size(), 1U);
        QCOMPARE(found(R"(when: {instance_class: \*})").size(), 0U);
        QVERIFY(risk::globMatches(std::string("a") + risk::literalStar, "a*"));
    }

    void aRuleThatWasMergedIsStillKnownByItsName() {
        const Value found = gate("version: 1\nwaivers: [{rule: named-public, reason: x}]").json();
        QCOMPARE(found["scope"].elements().back().text(),
                 "The team's rules name named-public, which now stands for all of public-address.");
    }

    void aWaiverEndsAndKeepsToItsAddress() {
        for (const char* limit : {"until: 2020-01-01", "address: aws_db_instance.other"})
            QCOMPARE(gate(QByteArray("version: 1\nwaivers: [{rule: public-database, reason: x, ") + limit + "}]")
                         .json()["risks"]
                         .size(),
                     1U);
    }

    void aFaultyFileIsRefusedByCause() {
        const std::pair<const char*, const char*> faults[] = {
            {"", "one YAML document"},
            {"version: 2", "version 1"},
            {"version: 1\nwaiver: []", "`waiver` means nothing"},
            {"version: 1\nwaivers: [{rule: public-database}]", "item 1 of `waivers`: `reason` is missing"},
            {"version: 1\nwaivers: [{rule: public-databse, reason: x}]", "no rule public-databse"},
            {"version: 1\nwaivers: [{rule: public-database, reason: x, address: }]", "`address` is missing"},
            {"version: 1\nwaivers:\n  - rule: *", "line 3"},
            {"version: 1\nrules: [{id: a, compare: x, kind: outage, says: a}]", "`compare` takes one of"}};
        for (const auto& [text, cause] : faults) {
            const test::CliRun run = gate(text);
            QVERIFY2(run.exitCode == 1 && run.err.contains(cause), run.err.constData());
        }
    }

    void annotationsStandAtTheArgument() {
        QVERIFY(gate("version: 1", {"--format", "github"})
                    .out.startsWith(
                        "::error file=main.tf,line=3,title=high risk%3A exposure opened::aws_db_instance.main "));
        const Value result = gate("version: 1", {"--format", "sarif"}).json()["runs"].at(0)["results"].at(0);
        QCOMPARE(result["ruleId"].text(), "public-database");
        QCOMPARE(result["locations"].at(0)["physicalLocation"]["region"]["startLine"].text(), "3");
    }

    /// Each path is one that the schema of SARIF 2.1.0 allows, with the type that it demands there.
    void sarifKeepsToItsSchema() {
        std::set<std::string> paths;
        const std::function<void(const Value&, const std::string&)> walk = [&](const Value& value,
                                                                               const std::string& at) {
            for (const Value& element : value.elements())
                walk(element, at + "[]");
            for (const auto& [name, member] : value.members())
                walk(member, std::string(at).append(".").append(name));
            if (!value.isContainer())
                paths.insert(at + (value.isString() ? "" : value.isNumber() ? " number" : ' ' + value.text()));
        };
        const Value log =
            gate("version: 1\nwaivers: [{rule: public-database, reason: x}]", {"--format", "sarif"}).json();
        walk(log, "");
        QCOMPARE(joined(std::vector(paths.begin(), paths.end()), "\n") + '\n',
                 test::readBytes(test::dataPath("risks/sarif-paths.txt")).toStdString());
        QCOMPARE(log["version"].text(), "2.1.0");
        QCOMPARE(log["runs"].at(0)["results"].at(0)["level"].text(), "error");
        QCOMPARE(log["runs"].at(0)["results"].at(0)["suppressions"].at(0)["kind"].text(), "external");
    }

    void theGateDoesNotPassAPlanThatFailed() {
        const QByteArray plan = R"({"format_version":"1.2","errored":true,"planned_values":{},"resource_changes":[]})";
        QCOMPARE(test::runCli({"risks", "-"}, plan).exitCode, 0);
        QCOMPARE(test::runCli({"risks", "-", "--fail-on", "high"}, plan).exitCode, 1);
    }
};

TFLOUPE_TEST(RulesTest)
#include "rules_test.moc"
