#include "tests/ui/driver.h"
#include "ui/list/resource_pane.h"
#include "ui/pages/lesson_panel.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QPushButton>
#include <QTreeWidget>

using namespace tfloupe;

class NavigationTest : public QObject {
    Q_OBJECT

    static void runFromPalette(test::Driver& user, const QString& typed) {
        user.press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(&user.find("paletteField"), typed);
        user.press(Qt::Key_Return);
    }

private Q_SLOTS:
    void aPlanOpensOnThePurposeThatItWasOpenedFor() {
        test::Driver user;
        user.followLink("startDiagnose", "Tainted by a timeout");
        QCOMPARE(user.window.view(), View::Idempotency);
        QVERIFY(user.find<QPushButton>("diagnoseButton").isChecked());
        user.press(Qt::Key_W, Qt::ControlModifier);
        user.followLink("startReview", "A mixed AWS plan");
        QCOMPARE(user.window.view(), View::Overview);
        QVERIFY(user.find<QPushButton>("reviewButton").isChecked());
    }

    void withNoPlanAPurposeSaysHowToStart() {
        test::Driver user;
        user.click("diagnoseButton");
        QVERIFY(user.find("startDiagnoseButton").hasFocus() && !user.find("startReviewButton").isVisible());
        user.click("backButton");
        QVERIFY(user.find("startReviewButton").isVisible() && user.find("startLearnButton").isVisible());

        user.open("large/terraform.tfstate");
        user.click("diagnoseButton");
        QVERIFY(user.find("startDiagnoseButton").isVisible());
        user.click("reviewButton");
        QVERIFY(user.find("attributes").isVisible());
    }

    void backAndForwardRetraceViewsEntriesAndTabs() {
        test::Driver user;
        user.openOnVerdict("large/plan.json");
        QVERIFY(!user.find("backButton").isEnabled());
        user.press(Qt::Key_J);
        const QString first = user.selectedAddress();
        user.press(Qt::Key_Down, Qt::AltModifier);
        const std::string row = user.bench.session.row()->id();
        user.press(Qt::Key_5, Qt::ControlModifier);
        user.click("diagnoseButton");
        user.press(Qt::Key_J);
        const QString second = user.selectedAddress();
        QVERIFY(second != first && user.find<QPushButton>("diagnoseButton").isChecked());

        user.click("backButton");
        QCOMPARE(user.window.view(), View::Idempotency);
        user.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(user.find("json").isVisible() && user.find<QPushButton>("reviewButton").isChecked());
        QTest::mouseClick(user.window.windowHandle(), Qt::BackButton);
        user.settle();
        QVERIFY(user.find("attributes").isVisible());
        QCOMPARE(user.selectedAddress(), first);
        QCOMPARE(user.bench.session.row()->id(), row);
        user.click("backButton");
        QCOMPARE(user.window.view(), View::Overview);
        QVERIFY(!user.find("backButton").isEnabled());
        for (int i = 0; i < 4; ++i)
            user.click("forwardButton");
        QCOMPARE(user.selectedAddress(), second);
        QVERIFY(!user.find("forwardButton").isEnabled());
    }

    void theWayBackEndsWithItsFile() {
        test::Driver user("large/plan.json");
        user.press(Qt::Key_J);
        user.press(Qt::Key_F5);
        QVERIFY(!user.find("backButton").isEnabled());
        const QString kept = user.selectedAddress();
        user.press(Qt::Key_J);
        user.click("backButton");
        QCOMPARE(user.selectedAddress(), kept);
    }

    void thePaletteFindsCommandsLessonsAndResources() {
        test::Driver user("large/plan.json");
        runFromPalette(user, "theme dar");
        QVERIFY(theme().isDark());
        runFromPalette(user, "theme light");
        runFromPalette(user, "by type");
        QCOMPARE(user.bench.filters.options().grouping, Grouping::Type);
        runFromPalette(user, "SQS_queue.this orders");
        QCOMPARE(user.selectedAddress(), R"(module.data.aws_sqs_queue.this["orders"])");
        runFromPalette(user, "prevent_destroy");
        QVERIFY(user.window.lessons().isTeaching());

        runFromPalette(user, "no such thing");
        QCOMPARE(user.find<QTreeWidget>("paletteList").topLevelItem(0)->text(0), "Nothing matches.");
        user.press(Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
    }

    void aLessonReturnsToWhereItWasChosen() {
        test::Driver user("large/plan.json");
        const Bundle::Shared own = user.bench.session.bundle();
        user.press(Qt::Key_9, Qt::ControlModifier);
        user.followLink("lessons", "Update or replace");
        QVERIFY(user.find("lessonText").isVisible() && user.find<QPushButton>("learnButton").isChecked());
        user.click("lessonLeave");
        QVERIFY(user.find("lessons").hasFocus());
        user.followLink("lessons", "Update or replace");
        user.click("reviewButton");
        QVERIFY(user.bench.session.bundle() == own && user.window.view() == View::Overview);
    }

    void withLargeTextTheListAndTheViewTakeTurns() {
        test::Driver user("large/plan.json");
        theme().apply(Theme::Mode::Light, 200);
        user.settle();
        QVERIFY(!user.find("resources").isVisible() && user.find("attributes").isVisible());
        user.click("focusListButton");
        QVERIFY(user.find("resources").hasFocus() && !user.find("attributes").isVisible());
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QVERIFY(user.find("attributes").hasFocus() && !user.find("resources").isVisible());
    }

    void enterPressesTheButtonThatHasTheFocus() {
        test::Driver user;
        user.find("startLearnButton").setFocus();
        user.press(Qt::Key_Return);
        QCOMPARE(user.window.view(), View::Lessons);
    }

    void f6GoesFromPanelToPanel() {
        test::Driver user("large/plan.json");
        user.press(Qt::Key_F6);
        QVERIFY(user.find("attributes").hasFocus());
        user.press(Qt::Key_F6, Qt::ShiftModifier);
        QVERIFY(user.find("resources").hasFocus());
    }
};

TFLOUPE_TEST(NavigationTest)
#include "navigation_test.moc"
