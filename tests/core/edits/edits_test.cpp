#include "core/edits/edits.h"
#include "core/report/edits_report.h"
#include "tests/support/based_project.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/units.h"

using namespace tfloupe;
using test::BasedProject;

class EditsTest : public QObject {
    Q_OBJECT

    static std::string update(const std::string& address, const std::string& before, const std::string& after,
                              const std::string& more = {}) {
        return fmt::format(
            R"({{"address":"{}","mode":"managed","type":"{}","provider_name":"x/y/aws","change":{{"actions":["update"],"before":{},"after":{}{}}}}})",
            address, contains(address, "aws_t.") ? "aws_t" : "t", before, after, more);
    }
    static std::string replacement(const std::string& address, const std::string& before, const std::string& after,
                                   const std::string& more) {
        return QString::fromStdString(update(address, before, after, more))
            .replace(R"(["update"])", R"(["delete","create"])")
            .toStdString();
    }
    static std::string planOf(const std::vector<std::string>& changes, const std::string& variables = "{}") {
        return fmt::format(R"({{"format_version":"1.2","planned_values":{{}},"variables":{},"resource_changes":[{}]}})",
                           variables, joined(changes, ","));
    }
    static std::string headings(const Edits& edits) {
        std::vector<std::string> lines;
        for (const Edit& edit : edits.all())
            lines.push_back(fmt::format("{} {}: {}", edit.place(), edit.title().plain(), edit.summary));
        for (const UnexplainedChange& change : edits.unexplained())
            lines.push_back(edits.document().entries[change.entry].address + ": " + change.reason.plain());
        return joined(lines, "\n");
    }

private Q_SLOTS:
    void agreesWithPlanningEachEditAlone_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"aws", "wiring", "expressions", "repetition", "lifecycle"})
            QTest::newRow(name) << name;
    }
    void agreesWithPlanningEachEditAlone() {
        QFETCH(QString, name);
        const BasedProject project = BasedProject::recorded(name);
        const Edits::Shared edits = project.edits();
        const auto read = [&](const QString& file) { return test::readBytes(project.path(file)).toStdString(); };
        const Value made = test::json(read("edits.json"));
        const Value truth = test::json(read("truth.json"));
        for (const Value& change : truth.elements()) {
            const std::string& address = change["address"].text();
            const Entry& entry =
                *edits->document().find(address, address.starts_with("output.") ? Section::Output : Section::Resource);
            std::set<std::string> expected;
            std::set<std::string> found;
            for (const Value& edit : made.elements()) {
                if (!edit["file"].isString())
                    continue;
                const std::string text = read(QString::fromStdString(edit["file"].text()));
                const auto lineAt = [&](std::size_t offset) {
                    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
                };
                const std::size_t at = text.find(edit["new"].text());
                // Two recorded edits may lie in one argument, which is one edit here.
                const auto told = std::ranges::find_if(edits->all(), [&](const Edit& each) {
                    return each.file == edit["file"].text() && each.endLine >= lineAt(at) &&
                           each.line <= lineAt(at + edit["new"].text().size());
                });
                QVERIFY2(told != edits->all().end(), edit["new"].text().c_str());
                if (std::ranges::count(change["roots"].elements(), edit["root"]) > 0)
                    expected.insert(told->place());
            }
            for (const Edit& told : edits->all())
                for (const Consequence& consequence : told.consequences)
                    if (consequence.entry == entry.id && !consequence.needsOthers)
                        found.insert(told.place());
            QCOMPARE(address + ": " + joined(std::vector(found.begin(), found.end()), " "),
                     address + ": " + joined(std::vector(expected.begin(), expected.end()), " "));
            QVERIFY2(!expected.empty() ||
                         std::ranges::count(edits->unexplained(), entry.id, &UnexplainedChange::entry) == 1,
                     address.c_str());
        }
    }

    void leadsFromAnAttributeToItsLine() {
        const BasedProject project;
        project.write(
            "main.tf",
            "locals {\n a = 1\n}\n# old\nresource t r {\n x = local.a\n y = 1\n z = uuid()\n}\nlocals { idle = 1 }",
            "locals {\n a = 2\n}\n# new\nresource t r {\n x = local.a\n y = 2\n z = uuid()\n}\nlocals { idle = 2 }");
        project.plan(
            planOf({update("t.r", R"({"x":1,"y":1,"z":"u"})", R"({"x":2,"y":2})", R"(,"after_unknown":{"z":true})")}));
        const Edits::Shared edits = project.edits();
        QCOMPARE(
            headings(*edits),
            "main.tf:2 local.a changed: updates 1\nmain.tf:7 t.r.y changed: updates 1\nmain.tf:4 comment changed: \n"
            "main.tf:10 local.idle changed: \nt.r: z comes from uuid(), which gives something new on each run");
        QCOMPARE(edits->behind(0, *parsePath("y")), std::vector<std::size_t>{1});
        QCOMPARE(toTerminal(hunkText(edits->all()[0], 9), false), "   2 -  a = 1\n   2 +  a = 2\n");
    }

    void seesThroughLayoutAndLineEnds() {
        const BasedProject project;
        project.write(
            "main.tf", "resource t r {\n x = <<E\na\nE\n y = [1,2]\n z = file(\"f\")\n}\n",
            "\xEF\xBB\xBFresource t r {\r\n  x   = <<E\r\na\r\nE\r\n\r\n  y = [1, 2]\r\n z = file(\"f\")\r\n}\r\n");
        project.write("f", "a\n", "a\r\n");
        project.plan(planOf({update("t.r", R"({"w":1})", R"({"w":2})")}));
        const auto lock = [](const char* version) {
            return fmt::format("provider \"x/y/aws\" {{ version = \"{}\" }}", version);
        };
        project.write(".terraform.lock.hcl", lock("5.0.0"), lock("6.0.0"));
        QCOMPARE(headings(*project.edits()), "t.r: no edit reaches w; the provider was upgraded from 5.0.0 to 6.0.0");
    }

    void findsTheVariableFileThatWasUsed() {
        const BasedProject project;
        const std::string source =
            "variable a { default = 0 }\nvariable b {}\nresource t r {\n x = var.a\n y = var.b\n}";
        project.write("main.tf", source, source);
        project.write("envs/dev.tfvars", "a = 1\n", "a = 7\n");
        project.write("envs/prod.tfvars.json", "{\n\"a\": 1}", "{\n\"a\": 2}");
        project.plan(planOf({update("t.r", R"({"x":1,"y":"p"})", R"({"x":2,"y":"q"})")},
                            R"({"a":{"value":2},"b":{"value":"q"}})"));
        QCOMPARE(headings(*project.edits()), "envs/prod.tfvars.json:2 var.a changed: updates 1\nt.r: y comes from "
                                             "var.b, which is set outside the source");
    }

    void laysWhatIsLeftInAModuleAtItsVersion() {
        const BasedProject project;
        const auto call = [](int n) {
            return fmt::format("module m {{\n source = \"a/b/c\"\n version = \"{0}\"\n x = {0}\n}}", n);
        };
        project.write("main.tf", call(1), call(2));
        test::writeBytes(project.path(".terraform/modules/modules.json"),
                         R"({"Modules":[{"Key":"m","Dir":".terraform/modules/m"}]})");
        test::writeBytes(project.path(".terraform/modules/m/main.tf"),
                         "variable x {}\nresource t given { v = var.x }\nresource t own { v = \"new\" }");
        project.plan(planOf({update("module.m.t.given", R"({"v":1})", R"({"v":2})"),
                             update("module.m.t.own", R"({"v":"old"})", R"({"v":"new"})")}));
        const Edits::Shared edits = project.edits();
        QCOMPARE(headings(*edits),
                 "main.tf:3 module.m.version changed: updates 1\nmain.tf:4 module.m.x changed: updates 1");
        QCOMPARE(edits->all()[0].consequences[0].entry, 1U);
        QVERIFY(edits->all()[0].consequences[0].inferred);
    }

    void hunksHoldNoSecret() {
        const BasedProject project;
        const auto both = [&](const char* name, const char* text) {
            project.write(name, QString(text).replace("@", "CANARY_old").toStdString(),
                          QString(text).replace("@", "CANARY_new").toStdString());
        };
        both("main.tf", R"(
            variable "marked" { sensitive = true }
            variable "passing" { ephemeral = true }
            variable "unused" {
              sensitive = true
              default   = "@1"
            }
            locals { far = "@2" }
            # password = "@3"
            resource t r {
              a    = var.marked
              b_wo = local.far
              c    = file("key.txt")
              d    = "x-${upper("@4")}"
            })");
        both("terraform.tfvars", "marked = \"@5\"\npassing = [\"@6\"]\n");
        both("key.txt", "@7\n");
        const char* marks =
            R"(,"before_sensitive":{"a":true,"c":true,"d":true},"after_sensitive":{"a":true,"c":true,"d":true})";
        project.plan(planOf({update("t.r", R"({"a":"1","c":"1","d":"1"})", R"({"a":"2","c":"2","d":"2"})", marks)}));
        const std::vector hidden{project.edits()};
        QCOMPARE(hidden[0]->all().size(), 6U);
        const std::string shown = editsJson(hidden) + toTerminal(editsText(hidden), false);
        QVERIFY2(!contains(shown, "CANARY"), shown.c_str());
        QCOMPARE(QString::fromStdString(editsJson(std::vector{project.edits(Edits::Secrecy::Shown)})).count("CANARY"),
                 12);
    }

    void readsARevisionAndTouchesNothing() {
        const BasedProject project = BasedProject::recorded("wiring");
        const std::string expected = headings(*project.edits());
        test::writeBytes(project.path(".gitignore"), "*.auto.tfvars\n");
        project.commitBase();
        test::writeBytes(project.path("mine.auto.tfvars"), "kept_out = 1\n");
        test::writeBytes(project.path(".gitattributes"), "* filter=trap diff=trap\n");
        for (const char* setting : {"filter.trap.smudge", "filter.trap.clean", "diff.trap.textconv", "core.fsmonitor"})
            project.git({"config", setting, "touch " + project.path("sprung").toStdString() + " #"});
        const QByteArray index = test::readBytes(project.path("../.git/index"));

        const std::vector<OfferedBase> offers = offeredBases(project.path().toStdString());
        QCOMPARE(offers.size(), 1U);
        QCOMPARE(headings(*Edits::since(offers[0].revision, project.causes()).value()), expected);
        QCOMPARE(test::readBytes(project.path("../.git/index")), index);
        QVERIFY(!QFile::exists(project.path("sprung")));
        for (const char* wrong : {"no-such-branch", "--output=x"})
            QVERIFY(contains(Edits::since(wrong, project.causes()).error().message, "neither a folder nor a revision"));
    }

    void offersTheMergeBaseOnABranch() {
        const BasedProject project = BasedProject::recorded("wiring");
        project.commitBase();
        project.git({"checkout", "-b", "work"});
        project.git({"commit", "-am", "Edit"});
        const std::vector<OfferedBase> offers = offeredBases(project.path().toStdString());
        QCOMPARE(offers.size(), 2U);
        QVERIFY(offers[0].kind == OfferedBase::Kind::MergeBase && offers[0].branch == "main");
        QCOMPARE(Edits::sinceLikeliest(offers, project.causes()).value()->baseName(), offers[0].revision);
        QVERIFY(!Edits::sinceLikeliest(std::span(offers).last(1), project.causes()).value());
    }

    void refusesABaseThatDoesNotParse() {
        const BasedProject project;
        project.write("main.tf", "\n<<<<<<< HEAD", "resource t r {}");
        project.plan(planOf({}));
        const test::CliRun run = test::runCli({"why", project.path("plan.json"), "--base", project.basePath()});
        QCOMPARE(run.exitCode, 1);
        QVERIFY2(run.err.contains("The base cannot be read: main.tf:2"), run.err.constData());
    }

    void withoutABaseOneInputIsOneCause() {
        const BasedProject project;
        project.write("main.tf", "",
                      "locals {\n size = \"large\"\n name = \"shop\"\n}\nmodule m {\n source = \"./m\"\n size = "
                      "local.size\n name = local.name\n}");
        project.write("m/main.tf", "",
                      "variable size {}\nvariable name {}\nresource t a { v = var.size }\nresource t b { v = "
                      "\"${var.name}-${var.size}\" }");
        project.plan(planOf({update("module.m.t.a", R"({"v":"small"})", R"({"v":"large"})"),
                             update("module.m.t.b", R"({"v":"shop-small"})", R"({"v":"shop-large"})")}));
        QCOMPARE(project.causes()->groups().size(), 2U);
        QCOMPARE(headings(*Edits::byInput(project.causes())), "main.tf:2 local.size: updates 2");
    }

    void aBarePlanBlamesOnlyWhatForces() {
        const auto tagged = [](const char* size, const char* tag) {
            return fmt::format(R"({{"size":"{}","tags_all":{{"Centre":"{}"}}}})", size, tag);
        };
        const std::string plan = planOf(
            {update("aws_t.net", tagged("a", "cc-1001"), tagged("a", "cc-2040")),
             replacement("aws_t.db", tagged("a", "cc-1001"), tagged("b", "cc-2040"), R"(,"replace_paths":[["size"]])"),
             replacement("t.odd", R"({"v":"found"})", R"({"v":"ignored"})", "")});
        const Causes::Shared causes = Causes::trace(test::openText(plan)->units[0]).value();
        const std::string said = headings(*Edits::byInput(causes));
        QVERIFY2(said.starts_with(
                     " aws_t.db.size: replaces 1\n provider.aws.default_tags: updates 2\nt.odd: cause not known"),
                 said.c_str());
    }
};

TFLOUPE_TEST(EditsTest)
#include "edits_test.moc"
