#include "core/causes/headline.h"
#include "core/comparison/comparison.h"
#include "core/diff/equality.h"
#include "core/document/mirrors.h"
#include "tests/support/files.h"
#include "tests/support/small_plans.h"
#include "tests/support/suite.h"
#include "tests/support/units.h"

#include <QDir>

using namespace tfloupe;

class ComparisonTest : public QObject {
    Q_OBJECT

    static Comparison ofData(const char* first, const char* second) {
        return compare(*test::openData(first), *test::openData(second)).value();
    }

    static Comparison ofText(const std::string& first, const std::string& second) {
        return compare(*test::openText(first), *test::openText(second)).value();
    }

    static std::string status(const Comparison& comparison, std::string_view address) {
        return std::string(nameOf(comparison.bundle->find(address).value().entry->contrast->status));
    }

private Q_SLOTS:
    void bothFormatsOfOneStateAreTheSame() {
        for (const auto& [shown, raw] :
             {std::pair("large/state.json", "large/terraform.tfstate"),
              {"files/state_numbers.json", "files/state_numbers.tfstate"},
              {"files/state_nested_modules.json", "files/state_nested_modules.tfstate"},
              {"advice/dynamic-values/state.json", "advice/dynamic-values/terraform.tfstate"}})
            QVERIFY2(!ofData(shown, raw).differs, shown);
        const Comparison large = ofData("large/state.json", "large/terraform.tfstate");
        QCOMPARE(large.bundle->counts().summaryLine(), "45 same");
        QCOMPARE(large.afterTitle, "terraform.tfstate (serial 45)");
    }

    void followsAnObjectOntoAnotherOnesAddress() {
        const Comparison shifted = ofText(
            test::stateJson(
                {{"a_b.x[0]", R"({"id":"p"})"}, {"a_b.x[1]", R"({"id":"q"})"}, {"a_b.y", R"({"id":"r","n":1})"}}),
            test::stateJson(
                {{"a_b.x[0]", R"({"id":"q"})"}, {"a_b.y", R"({"id":"s","n":1})"}, {"a_b.z", R"({"id":"t"})"}}));
        QCOMPARE(shifted.bundle->counts().summaryLine(), "1 different, 1 new, 1 gone, 1 moved");
        const EntryRef moved = shifted.bundle->find("a_b.x[0]").value();
        QCOMPARE(headline(*moved.unit, *moved.entry, *moved.unit->diff(*moved.entry)).plain(),
                 "The same object was at a_b.x[1].");
    }

    void aSharedPlaceholderIdIsNoMove() {
        const Comparison other = ofText(test::stateJson({{"a_b.x", R"({"id":"none","n":1})"}}),
                                        test::stateJson({{"a_b.y", R"({"id":"none","n":2})"}}));
        QCOMPARE(other.bundle->counts().summaryLine(), "1 new, 1 gone");
    }

    void warnsOfAnotherLineageAndOfTheWrongOrder() {
        const auto raw = [](const char* lineage, int serial) {
            return fmt::format(R"({{"version":4,"lineage":"{}","serial":{},"resources":[]}})", lineage, serial);
        };
        QVERIFY(ofText(raw("a", 9), raw("a", 10)).bundle->notices.empty());
        QVERIFY(contains(ofText(raw("a", 1), raw("b", 2)).bundle->notices.at(0).plain(), "lineages"));
        QVERIFY(contains(ofText(raw("a", 10), raw("a", 9)).bundle->notices.at(0).plain(), "newer"));
    }

    void sortsTheChangesOfTwoPlans() {
        const Comparison plans = ofData("advice/perpetual/plan-previous.json", "advice/perpetual/plan.json");
        QCOMPARE(status(plans, "aws_ec2_tag.rival"), "new");
        QCOMPARE(status(plans, "aws_vpc.tagged"), "gone");
        QCOMPARE(status(plans, "aws_cloudwatch_event_rule.normalised"), "same");
        QCOMPARE(status(plans, "terraform_data.clock"), "different");
    }

    void aPlanIsTheSameAsItselfUnknownsIncluded() {
        const Comparison same = ofData("large/plan.json", "large/plan.json");
        QVERIFY(!same.differs);
        const Unit& unit = *same.bundle->units.front();
        for (const Entry& entry : unit.document().entries)
            QVERIFY2(unit.diff(entry)->changes().empty(), entry.address.c_str());
    }

    void showsWhatEachUnknownBecame() {
        const Comparison applied = ofData("advice/perpetual/state.json", "advice/perpetual/plan-previous.json");
        QCOMPARE(applied.beforeTitle, "plan-previous.json");
        QCOMPARE(applied.bundle->counts().summaryLine(), "2 not as planned, 7 as planned");
        QCOMPARE(status(applied, "aws_cloudwatch_event_rule.normalised"), "not as planned");
        const DiffTree::Shared clock = test::diffOf(*applied.bundle, "terraform_data.clock");
        QCOMPARE(test::rowAt(*clock, "input").before.state, Side::State::Unknown);
        QCOMPARE(test::rowAt(*clock, "input").after.text, "2026-12-25T11:47:00Z");
    }

    void aPlanThatWasNotAppliedIsNeverAsPlanned() {
        const Bundle::Shared plan = test::openData("large/plan.json");
        const Comparison comparison = compare(*plan, *test::openData("large/state.json")).value();
        for (const Entry& entry : plan->units.front()->document().entries)
            if (entry.section == Section::Resource &&
                (entry.action == Action::Replace || entry.action == Action::Delete))
                QVERIFY2(status(comparison, entry.address) != "as planned", entry.address.c_str());
    }

    void unknownElementsOfASetMayComeInAnyOrder() {
        const Value planned = withUnknowns(test::json(R"([{"n":null},{"n":1}])"), test::json(R"([{"n":true},{}])"));
        QVERIFY(fulfils(planned, test::json(R"([{"n":1},{"n":2}])")));
        QVERIFY(!fulfils(planned, test::json(R"([{"n":3},{"n":2}])")));
        QVERIFY(!fulfils(test::json("[1,2]"), test::json("[2,1]")));
    }

    void hidesTheSecretsOfBothInputs() {
        const QStringList files = QDir(test::dataPath("files")).entryList({"secret_*"});
        QVERIFY(files.size() > 5);
        for (qsizetype i = 0; i < files.size(); ++i) {
            const QString& next = files[(i + 1) % files.size()];
            const test::CliRun run = test::runCli(
                {"compare", "--all", test::dataPath("files/" + files[i]), test::dataPath("files/" + next)});
            QVERIFY2(run.exitCode != 1 && !run.out.contains("CANARY"), qPrintable(files[i]));
        }
    }

    void theCommandSaysWhetherTheyDiffer() {
        const QString state = test::dataPath("large/state.json");
        QCOMPARE(test::runCli({"compare", state, state}).exitCode, 0);
        const test::CliRun run = test::runCli({"compare", "--json", state, test::dataPath("large/plan.json")});
        QCOMPARE(run.exitCode, 2);
        QCOMPARE(run.json()["kind"].text(), "plan_and_state");
        QCOMPARE(run.json()["statuses"]["not as planned"].text(), "12");
    }

    void stopsWhenCancelled() {
        const Bundle::Shared plan = test::openData("large/plan.json");
        QCOMPARE(compare(*plan, *plan, {.isCancelled = [] { return true; }}).error().kind, Error::Kind::Cancelled);
    }
};

TFLOUPE_TEST(ComparisonTest)
#include "comparison_test.moc"
