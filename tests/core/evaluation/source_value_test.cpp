#include "core/evaluation/written.h"
#include "core/input/reading.h"
#include "tests/support/suite.h"

using namespace tfloupe;

class SourceValueTest : public QObject {
    Q_OBJECT

    /// The resource's `input`, in a plan that records `var.on` as false and nothing of `var.unrecorded`.
    static SourceValue valueOf(const std::string& expression) {
        const std::string source = "variable \"on\" {}\nvariable \"unrecorded\" {}\n"
                                   "locals {\n  tags = { Team = upper(\"a\"), Id = aws_vpc.main.id }\n}\n"
                                   "resource \"terraform_data\" \"x\" {\n  input = " +
                                   expression + "\n}\n";
        static std::vector<Unit::Shared> kept;
        kept.push_back(std::make_shared<Unit>(
            readInput(
                Bytes::copyOf(
                    R"({"format_version":"1.2","resource_changes":[],"planned_values":{},"variables":{"on":{"value":false}}})"),
                "plan.json")
                ->documents.front(),
            SchemaSet(), SourceTree::fromFiles({{"main.tf", source}}).value()));
        return Written(*kept.back(), *parseAddress("terraform_data.x")).child(Step::attribute("input"), {}).source();
    }

private Q_SLOTS:
    void onlyWhatWaitsForApplyIsSurelyUnknown() {
        QCOMPARE(valueOf(R"("at ${timestamp()}")").isUnknown(), Answer::Yes);
        QCOMPARE(valueOf("plantimestamp()").isUnknown(), Answer::No);
        QCOMPARE(valueOf("var.on ? timestamp() : null").isUnknown(), Answer::No);
        QCOMPARE(valueOf("[for each in var.unrecorded : terraform.workspace]").isUnknown(), Answer::No);
        QCOMPARE(valueOf(R"(terraform.workspace == "dev" ? timestamp() : "")").isUnknown(), Answer::Unsure);
        QCOMPARE(valueOf("[for each in var.unrecorded : aws_vpc.main.id]").isUnknown(), Answer::Unsure);
    }

    void aMapKeepsTheKeysThatCanBeWorkedOut() {
        const MapOutline merged = valueOf("merge(local.tags, { When = uuid() })").outline();
        QCOMPARE(merged.isWhollyUnknown, Answer::No);
        QCOMPARE(merged.members.at("Team").constant.text(), "A");
        QCOMPARE(merged.members.at("Id").isUnknown, Answer::Unsure);
        QCOMPARE(merged.members.at("When").isUnknown, Answer::Yes);
        QCOMPARE(valueOf("merge(local.tags, aws_vpc.main.tags)").outline().isWhollyUnknown, Answer::Unsure);
        QCOMPARE(valueOf("tomap(jsondecode(aws_vpc.main.id))").outline().isWhollyUnknown, Answer::Yes);
    }

    void aShapeIsGivenOnlyWhereItIsSettled() {
        QCOMPARE(valueOf("{ a = 1 }").shape(), Shape::Object);
        QCOMPARE(valueOf("var.on ? { a = 1 } : { b = 2 }").shape(), Shape::Map);
        QCOMPARE(valueOf("{ a = toset([1]) }").child(Step::attribute("a")).shape(), Shape::Set);
        QCOMPARE(valueOf("var.on ? aws_vpc.main.tags : { a = 1 }").shape(), Shape::Unstated);
        QCOMPARE(valueOf("var.unrecorded ? { a = 1 } : { a = 2 }").shape(), Shape::Object);
        QCOMPARE(valueOf("var.unrecorded").shape(), Shape::Unstated);
    }
};

TFLOUPE_TEST(SourceValueTest)
#include "source_value_test.moc"
