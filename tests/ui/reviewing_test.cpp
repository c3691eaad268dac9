#include "tests/ui/driver.h"
#include "ui/entry/graph_painter.h"
#include "ui/entry/graph_view.h"
#include "ui/models/outline_model.h"

#include <QInputDialog>

using namespace tfloupe;
using test::Driver;

/// What a reviewer does with a whole plan.
class ReviewingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanOpensOnItsVerdictWithTheMostDestructiveChangeSelected() {
        Driver user;
        user.openOnVerdict("large/plan.json");
        QCOMPARE(user.bench.session.entry().entry->action, Action::Replace);
        VERIFY_HAS(user.textOf("verdict"), "7 destroyed or replaced");
        VERIFY_HAS(user.textOf("overview"), "may hold data");
        user.followLink("overview", "legacy_url");
        VERIFY_HAS(user.selectedAddress(), "legacy_url");
        QCOMPARE(user.textOf("action"), "- destroy");
    }

    void aLongPlanOpensAsItsKindsOfChange() {
        QStringList changes;
        for (int i = 0; i < 300; ++i)
            changes << QStringLiteral(
                           R"({"address":"module.m[%1].a_%1.b","module_address":"module.m[%1]","mode":"managed",)"
                           R"("type":"a_%1","name":"b","change":{"actions":["%2"],"before":{"size":%1},"after":%3}})")
                           .arg(QString::number(i), i % 2 == 0 ? "update" : "delete",
                                i % 2 == 0 ? R"({"size":-1})" : "null");
        const QTemporaryDir folder;
        test::writeBytes(folder.filePath("plan.json"),
                         R"({"format_version":"1.2","resource_changes":[)" + changes.join(',').toUtf8() + "]}");
        Driver user(folder.filePath("plan.json"));
        QCOMPARE(user.listed(), QStringList({"Destroy, closed", "Update: size, closed"}));
        user.trigger("review");
        user.followLink("overview", "135 more");
        QCOMPARE(user.listed().filter(", delete").size(), 150);

        user.bench.filters.setGrouping(Grouping::Type);
        user.open(folder.filePath("plan.json"));
        VERIFY_HAS(user.textOf("grouping"), "By type");
    }

    void aCountFiltersAndAnotherClickUndoesIt() {
        Driver user("large/plan.json");
        const QStringList all = user.listed();
        user.click("count-delete");
        QCOMPARE(user.listed().filter(", update").size(), 1);
        VERIFY_HAS(user.listed().filter(", update").front(), "high risk");
        QVERIFY(!user.listed().filter(", delete").isEmpty());
        user.click("count-delete");
        QCOMPARE(user.listed(), all);
    }

    void anUnchangedResourceSaysThatItsAttributesAre() {
        Driver user("large/plan.json");
        user.click("count-no-op");
        user.clickResource("aws_ecs_cluster.main");
        VERIFY_HAS(user.rows().last(), "unchanged attributes");
    }

    void searchFindsValuesAndUnfoldsThem() {
        Driver user("advice/aws-values/plan.json");
        user.press(Qt::Key_Slash);
        user.type("type:aws_security_group Terraform-nonesuch");
        VERIFY_HAS(user.textOf("hiddenByFilters"), "Nothing matches");
        user.press(Qt::Key_Escape);
        QCOMPARE(user.textOf("search"), "");
        user.press(Qt::Key_F, Qt::ControlModifier);
        user.type("action:update /rotated");
        user.press(Qt::Key_Return);
        QCOMPARE(user.selectedAddress(), "aws_ssm_parameter.rotated");
        QVERIFY(user.rows().contains(R"(name | "/rotated" | "/rotated" | "/rotated")"));
    }

    void aNoiseFilterSaysHowMuchItHides() {
        Driver user("advice/aws-tags/plan.json");
        QVERIFY(!user.listed().filter("log_group.two").isEmpty());
        user.bench.filters.toggleNoise(Noise::Tags);
        user.settle();
        QVERIFY(user.listed().filter("log_group.two").isEmpty());
        QVERIFY(!user.listed().filter("random_pet.upstream").isEmpty());
        // Eight updates, and three resources that drifted in their tags alone.
        VERIFY_HAS(user.textOf("hiddenByFilters"), "11 hidden as noise");
        user.followLink("hiddenByFilters", "Show all");
        QVERIFY(!user.listed().filter("log_group.two").isEmpty());
    }

    void aGroupsNoteKeepsItsMembersOwn() {
        Driver user("large/plan.json");
        const auto note = [&](const QString& text) {
            user.press(Qt::Key_N);
            user.type(text);
            user.press(Qt::Key_Return);
            Reviews::flush();
        };
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Down, Qt::Key_Down})
            user.press(key);
        note("ask Eve");
        user.press(Qt::Key_Home);
        note("seen");
        user.press(Qt::Key_Down);
        VERIFY_HAS(user.textOf("headline"), "Note: seen");
        user.press(Qt::Key_Down);
        VERIFY_HAS(user.textOf("headline"), "Note: ask Eve · seen");
    }

    void ticksAndNotesOutliveTheWindow() {
        {
            Driver user("advice/actions/plan.json");
            const QString first = user.selectedAddress();
            user.press(Qt::Key_N);
            dynamic_cast<QInputDialog&>(user.dialog()).setTextValue("ask <b>Ops</b>");
            user.press(Qt::Key_Return);
            user.press(Qt::Key_R, Qt::ShiftModifier);
            QVERIFY(user.selectedAddress() != first);
        }
        Driver user("advice/actions/plan.json");
        VERIFY_HAS(user.textOf("reviewProgress"), "1 of ");
        QCOMPARE(user.listed().filter("reviewed, has a note").size(), 1);
        VERIFY_HAS(user.textOf("headline"), "Note: ask <b>Ops</b>");
        const qsizetype all = user.listed().size();
        user.click("reviewProgress");
        QCOMPARE(user.listed().size(), all - 1);
    }

    void aGroupIsTickedAtOnce() {
        Driver user("large/plan.json");
        user.clickResource("module.data");
        user.press(Qt::Key_R);
        const Reviews::Standing standing = user.bench.reviews.overall();
        QVERIFY(standing.reviewed > 3 && standing.reviewed < standing.reviewable);
        user.press(Qt::Key_R);
        QCOMPARE(user.bench.reviews.overall().reviewed, 0U);
    }

    void aCascadeReadsAsSixCauses() {
        Driver user("causes/aws/plan.json");
        user.bench.filters.setGrouping(Grouping::Cause);
        user.settle();
        const auto& groups =
            static_cast<OutlineModel*>(user.find<QAbstractItemView>("resources").model())->outline()->root().children;
        QCOMPARE(std::ranges::count(groups, OutlineNode::Kind::Group, &OutlineNode::kind), 6);
    }

    void anUnknownValueLeadsToItsOriginAndBack() {
        Driver user("causes/aws/plan.json");
        user.clickResource("aws_kms_alias.data");
        user.clickRow("target_key_id");
        user.followLink("aboutAttribute", "aws_kms_key.data.key_id");
        QCOMPARE(user.selectedAddress(), "aws_kms_key.data");
        QCOMPARE(user.bench.session.row()->label(), "key_id");
        user.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(user.selectedAddress(), "aws_kms_alias.data");
        QCOMPARE(user.bench.session.row()->label(), "target_key_id");
        user.press(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(user.selectedAddress(), "aws_kms_key.data");
    }

    void theGraphIsClickedAndExported() {
        Driver user("causes/aws/plan.json");
        user.clickResource("aws_kms_alias.data");
        user.press(Qt::Key_3, Qt::ControlModifier);
        GraphView& view = user.find<GraphView>("graph");
        const auto root = std::ranges::find(view.graph().nodes, true, &GraphNode::isRoot);
        QVERIFY(root != view.graph().nodes.end());
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.mapFromScene(boundsOf(*root).center()));
        user.settle();
        QCOMPARE(user.selectedAddress(), "aws_kms_key.data");

        const QTemporaryDir folder;
        user.click("exportSvg");
        user.chooseFile(folder.filePath("causes.svg"));
        QVERIFY(test::readBytes(folder.filePath("causes.svg")).contains(">aws_kms_alias.data<"));
        user.click("exportPng");
        user.chooseFile(folder.filePath("causes.png"));
        QVERIFY(QImage(folder.filePath("causes.png")).width() > 400);
    }

    void aReportIsExported() {
        Driver user("advice/aws-values/plan.json");
        const QTemporaryDir folder;
        user.trigger("exportMarkdown");
        user.chooseFile(folder.filePath("report"));
        QVERIFY(test::readBytes(folder.filePath("report.md")).contains("aws_security_group.replaced"));
    }

    void anEntryIsWrittenAfterAskingAndUndone() {
        const QTemporaryDir folder;
        test::copyFolder(test::dataPath("advice/aws270-codepipeline"), folder.path());
        const QByteArray original = test::readBytes(folder.filePath("main.tf"));
        Driver user(folder.filePath("plan.json"));
        user.click("addToSource");
        VERIFY_HAS(user.textOf("editDiff"), "+    ignore_changes = [stage[0].action[0].configuration[\"OAuthToken\"]]");
        QCOMPARE(test::readBytes(folder.filePath("main.tf")), original);
        user.click("write");
        QVERIFY(test::readBytes(folder.filePath("main.tf")).contains("ignore_changes"));
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(test::readBytes(folder.filePath("main.tf")), original);
    }

    void aFileThatChangedSinceIsNotWritten() {
        const QTemporaryDir folder;
        test::copyFolder(test::dataPath("advice/aws270-codepipeline"), folder.path());
        Driver user(folder.filePath("plan.json"));
        user.click("addToSource");
        test::writeBytes(folder.filePath("main.tf"), "# mine\n");
        user.click("write");
        QCOMPARE(test::readBytes(folder.filePath("main.tf")), "# mine\n");
        VERIFY_HAS(user.textOf("notice"), "changed");
    }

    void helpListsTheKeys() {
        Driver user("awscc/plan.json");
        user.press(Qt::Key_F1);
        VERIFY_HAS(user.textOf("helpText"), "Alt+Down");
    }
};

TFLOUPE_TEST(ReviewingTest)
#include "reviewing_test.moc"
