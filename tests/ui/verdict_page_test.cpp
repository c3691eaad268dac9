#include "tests/ui/driver.h"

/// What a reviewer does with a plan's risks.
class VerdictPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRiskIsTickedCopiedAndFollowedToItsLine() {
        tfloupe::test::Driver user;
        user.openOnVerdict("risks/tuned-aws-access/plan.json");
        VERIFY_HAS(user.textOf("verdict"), "medium risks in 18 resources");
        user.followLink("overview", "☐");
        VERIFY_HAS(user.textOf("reviewProgress"), "1 of ");
        user.click("copyVerdict");
        VERIFY_HAS(tfloupe::test::clipboardText(), "- [x] **high**");
        user.followLink("overview", "☑");

        user.followLink("overview", "aws_iam_role.metrics_reader");
        VERIFY_HAS(user.textOf("risks"), "high risk: anyone gains sts:AssumeRole");
        VERIFY_HAS(user.listed().filter("metrics_reader").join(' '), "high risk");
        QCOMPARE(toString(user.bench.session.row()->path()), R"(assume_role_policy["Statement"][0])");
        QVERIFY(user.rows().filter("Principal").isEmpty());

        QCOMPARE(user.textOf("aboutAttribute"), "");
        user.clickRow("assume_role_policy");
        VERIFY_HAS(user.textOf("aboutAttribute"), "This entry would hide a risk");
        QVERIFY(!user.textOf("aboutAttribute").contains("✓"));
    }

    void thePageIsWorkedByKeysAlone() {
        tfloupe::test::Driver user;
        user.openOnVerdict("risks/tuned-aws-access/plan.json");
        QWidget& page = user.find("overview");
        page.setFocus();
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Down);
        const QString second = page.accessibleDescription();
        QVERIFY2(second.startsWith("high risk, aws_") && second.endsWith(", not reviewed"), qPrintable(second));
        user.press(Qt::Key_Space);
        QCOMPARE(page.accessibleDescription(), QString(second).replace("not reviewed", "reviewed"));
        user.press(Qt::Key_Space);
        QCOMPARE(page.accessibleDescription(), second);
        user.press(Qt::Key_End);
        user.press(Qt::Key_Home);
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QCOMPARE(user.selectedAddress(), second.section(", ", 1, 1));
    }

    void aFilterSaysWhichRisksItLeavesOut() {
        tfloupe::test::Driver user("risks/tuned-aws-access/plan.json");
        user.bench.filters.setSearch("metrics_reader");
        user.settle();
        VERIFY_HAS(user.textOf("hiddenByFilters"), "17 resources with risks are not listed");
        user.followLink("hiddenByFilters", "with risks");
        VERIFY_HAS(user.textOf("hiddenByFilters"), "18 matches");
        QVERIFY(!user.textOf("hiddenByFilters").contains("not listed"));
        user.bench.reviews.toggle(std::vector{user.bench.analysis.digest()->withRisks().front()});
        user.bench.filters.setUnreviewedOnly(true);
        user.settle();
        VERIFY_HAS(user.textOf("hiddenByFilters"), "1 resource with a risk is not listed");
    }

    void aRuleThatIsAWholeResourceIsOneRow() {
        tfloupe::test::Driver user;
        user.openOnVerdict("risks/tuned-aws-network-data/plan.json");
        user.followLink("overview", "ingress_rule.desktops");
        QCOMPARE(user.rows().size(), 2);
        VERIFY_HAS(user.rows().join('\n'), "other attributes");
    }
};

TFLOUPE_TEST(VerdictPageTest)
#include "verdict_page_test.moc"
