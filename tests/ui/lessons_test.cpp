#include "core/lesson/lesson.h"
#include "tests/ui/driver.h"
#include "ui/pages/lesson_panel.h"

#include <QPlainTextEdit>

using namespace tfloupe;
using test::Driver;

class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLessonIsFinishedByKeyboard() {
        const std::vector<LessonSummary>& lessons = builtInLessons();
        QVERIFY(lessons.size() >= 12);
        Driver user;
        for (std::size_t index = 0; index < lessons.size(); ++index) {
            const Lesson lesson = *readLesson(lessons[index].folder);
            user.press(Qt::Key_9, Qt::ControlModifier);
            user.followLink("lessons", QString::fromStdString(lesson.title));
            for (const LessonStep& step : lesson.steps) {
                VERIFY_HAS(user.textOf("lessonText"), QString::fromStdString(lesson.title));
                if (step.view.entry)
                    QCOMPARE(user.selectedAddress().toStdString(), step.view.entry.entry->address);
                if (!step.view.path.empty())
                    QVERIFY(samePlace(user.bench.session.row()->path(), step.view.path));
                if (step.question) {
                    QVERIFY(!user.textOf("lessonText").contains("really did"));
                    QCOMPARE(user.textOf("aboutAttribute"), "");
                    user.press(static_cast<Qt::Key>(Qt::Key_1 + step.question->answer), Qt::AltModifier);
                    VERIFY_HAS(user.textOf("lessonText"), "Right.");
                    VERIFY_HAS(user.window.windowTitle(),
                               QString::fromStdString(step.question->reveal.recording->name));
                }
                // A button's key presses it a moment later.
                const QString shown = user.textOf("lessonText");
                user.press(Qt::Key_N, Qt::AltModifier);
                user.waitUntil([&] { return user.textOf("lessonText") != shown; }, "the next step");
                user.settle();
            }
            QVERIFY2(!user.window.lessons().isTeaching(), lesson.id.c_str());
        }
    }

    void anExplanationLeadsToItsLessonAndBack() {
        Driver user("awscc/plan.json");
        user.bench.filters.setSearch("custom");
        user.settle();
        user.followLink("aboutAttribute", "Lesson on this");
        VERIFY_HAS(user.textOf("lessonText").toLower(), "ignored, yet replaced");
        user.click("lessonLeave");
        QCOMPARE(user.textOf("search"), "custom");
        QCOMPARE(user.window.windowTitle(), "plan.json — tfloupe");
        QCOMPARE(user.selectedAddress(), "awscc_iot_domain_configuration.custom");
    }

    void aFindingARiskAndAMarkLeadToTheirLessons() {
        Driver user;
        user.openOnVerdict("perpetual/aws-two-owners/plan.json");
        user.window.showView(View::Idempotency);
        user.settle();
        user.followLink("idempotency", "Lesson on this");
        VERIFY_HAS(user.textOf("lessonText"), "Two owners");
        user.openOnVerdict(TFLOUPE_SOURCE_DIR "/resources/lessons/16-reading-for-risk/no-clients/plan.json");
        user.window.showView(View::Overview);
        user.settle();
        user.followLink("overview", "Lesson on this");
        VERIFY_HAS(user.textOf("lessonText"), "Reading a plan for risk");
        user.open(TFLOUPE_SOURCE_DIR "/resources/lessons/01-update-or-replace/server/plan.json");
        user.clickRow("length");
        user.followLink("aboutAttribute", "a lesson");
        VERIFY_HAS(user.textOf("lessonText"), "Update or replace");
    }

    void thePlaygroundShowsWhatAnEntryCopies() {
        Driver user("advice/aws-tags/plan.json");
        user.clickResource("aws_cloudwatch_log_group.changed");
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.type("tags.Owner");
        user.followLink("aboutAttribute", "step by step");
        const auto ownerAfterIgnoring = [&] {
            const QString text = user.window.findChildren<QPlainTextEdit*>("playgroundStep").at(2)->toPlainText();
            return text.section("tags = {", 1).section("\"Owner\" = ", 1).section('"', 1, 1);
        };
        QCOMPARE(ownerAfterIgnoring(), "new");
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.type("tags[\"Owner\"]");
        QCOMPARE(ownerAfterIgnoring(), "old");
    }

    void aLessonIsExportedAsOnePage() {
        const QTemporaryDir folder;
        Driver user;
        user.window.lessons().open("two-owners");
        user.settle();
        user.followLink("lessonText", "Export");
        user.chooseFile(folder.filePath("owners.html"));
        VERIFY_HAS(user.textOf("notice"), "owners.html");
        VERIFY_HAS(test::readBytes(folder.filePath("owners.html")), "<h1>Two owners</h1>");
    }

    void aTeachersFolderOpensWithoutBuilding() {
        Driver user;
        user.window.lessons().open(QStringLiteral(TFLOUPE_SOURCE_DIR "/resources/lessons/08-sets"));
        user.settle();
        VERIFY_HAS(user.textOf("lessonText"), "step 1 of");
        user.window.lessons().open(test::dataPath("files"));
        user.settle();
        VERIFY_HAS(user.textOf("notice"), "lesson.md");
    }
};

TFLOUPE_TEST(LessonsTest)
#include "lessons_test.moc"
