#include "tests/ui/driver.h"
#include "ui/advice/inspector.h"
#include "ui/theme/theme.h"

#include <QAccessible>
#include <QApplication>
#include <QScopeGuard>

using namespace tfloupe;

class InspectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void worksByKeyboardWithLargeText_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("two columns") << QSize(1366, 768);
        QTest::newRow("one column") << QSize(1024, 768);
    }
    void worksByKeyboardWithLargeText() {
        QFETCH(QSize, size);
        test::Driver user("advice/aws-tags/plan.json");
        user.clickResource("aws_cloudwatch_log_group.changed");
        user.clickRow("\"Owner\"");
        const auto restore = qScopeGuard([] { theme().apply(Theme::Mode::Light, 100); });
        theme().apply(Theme::Mode::Light, 200);
        user.window.resize(size);
        user.settle();
        user.window.inspector().focusTrial();
        user.type("tags");

        QStringList reached;
        for (int presses = 0; presses < 12 && !reached.contains("verify"); ++presses) {
            QWidget* focused = QApplication::focusWidget();
            reached << focused->objectName();
            QVERIFY2(!QAccessible::queryAccessibleInterface(focused)->text(QAccessible::Name).isEmpty(),
                     qPrintable(reached.last()));
            QVERIFY2(focused->visibleRegion().boundingRect().size() == focused->size(), qPrintable(reached.last()));
            if (reached.last() == "copyBlock")
                user.press(Qt::Key_Space);
            user.press(Qt::Key_Tab);
        }
        QVERIFY(reached.contains("addToSource") && reached.contains("verify"));
        VERIFY_HAS(test::clipboardText(), "    tags,");
    }
};

TFLOUPE_TEST(InspectorTest)
#include "inspector_test.moc"
