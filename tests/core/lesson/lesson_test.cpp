#include "core/lesson/lesson.h"
#include "core/lesson/links.h"
#include "core/report/lesson_page.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace tfloupe;

class LessonTest : public QObject {
    Q_OBJECT

    static std::string bundled(const std::string& name = "") { return TFLOUPE_SOURCE_DIR "/resources/lessons/" + name; }

    /// The first lesson, with one piece of its text exchanged.
    static Result<Lesson> readEdited(const QByteArray& from, const QByteArray& to) {
        const QTemporaryDir folder;
        test::copyFolder(QString::fromStdString(bundled("01-update-or-replace")), folder.path());
        test::writeBytes(folder.filePath("lesson.md"), test::readBytes(folder.filePath("lesson.md")).replace(from, to));
        return readLesson(folder.path().toStdString());
    }

private Q_SLOTS:
    void everyBundledLessonIsTrueOfItsRecordings() {
        const std::vector<LessonSummary> lessons = listLessons(bundled());
        QCOMPARE(std::ssize(lessons),
                 QDir(QString::fromStdString(bundled())).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size());
        QVERIFY(lessons.size() >= 13);
        for (const LessonSummary& listed : lessons) {
            const Result<Lesson> lesson = readLesson(listed.folder);
            QVERIFY2(lesson, lesson ? "" : (listed.id + ": " + lesson.error().message).c_str());
            QVERIFY(
                std::ranges::any_of(lesson->steps, [](const LessonStep& step) { return step.question.has_value(); }));
            for (const LessonStep& step : lesson->steps) {
                QVERIFY2(step.view.entry.unit->source(), step.title.c_str());
                QVERIFY2(!step.question || step.question->reveal.recording != step.view.recording, step.title.c_str());
            }
        }
    }

    void theRecordingDecidesTheAnswer() {
        const Lesson lesson = readLesson(bundled("01-update-or-replace")).value();
        QCOMPARE(lesson.id, "update-or-replace");
        const auto answerAt = [&](std::size_t step) {
            return lesson.steps.at(step).question->choices.at(lesson.steps.at(step).question->answer);
        };
        QVERIFY(contains(answerAt(0), "updated"));
        QVERIFY(contains(answerAt(1), "destroyed"));
        QVERIFY(!contains(lesson.steps.at(1).text, "It is replaced"));
        QVERIFY(lesson.steps.at(1).question->explanation.starts_with("It is replaced"));
    }

    void theHandWrittenPlanSaysSo() {
        const Lesson lesson = readLesson(bundled("09-ignored-yet-replaced")).value();
        QVERIFY(contains(lesson.steps.at(0).view.recording->bundle->notices.at(0).plain(), "written by hand"));
    }

    void aFolderMayBeGivenByARelativePath() {
        const QString earlier = QDir::currentPath();
        QVERIFY(QDir::setCurrent(QString::fromStdString(bundled())));
        const Result<Lesson> lesson = readLesson("12-drift/");
        QDir::setCurrent(earlier);
        QCOMPARE(lesson.value().id, "drift");
    }

    void windowsLineEndsChangeNothing() {
        QCOMPARE(readEdited("\n", "\r\n").value().steps.at(0).text, readEdited("\n", "\n").value().steps.at(0).text);
    }

    void namesATeachersMistake() {
        const std::array<const char*, 3> mistakes[] = {
            {"format: 1", "format: 2", "`format: 1`"},
            {"recording: note", "recording: notes", "lesson.md:7: There is no recording notes"},
            {"recording: note", "recording: ../note", "a folder beside lesson.md"},
            {"address: random_pet.server", "address: random_pet.servers", "Nothing here has the address"},
            {"path: length", "path: width", "has no row width"},
            {"path: length", "paht: length", "`paht` means nothing here"},
            {"after: 3", "after: 4", "`after` is `3`, not `4`"},
            {"action: update", "action: delete", "No choice is true"},
            {"action: replace", "action: update", "Several choices are true"},
            {"### Answer", "", "text under `### Answer`"},
            {"path: input}", "path: input[0]}", "lesson.md:14: This is not valid YAML"},
            {"## Edit a note", "Edit a note", "Text must be in a step"}};
        for (const auto& [from, to, message] : mistakes) {
            const Result<Lesson> lesson = readEdited(from, to);
            QVERIFY2(!lesson, to);
            QVERIFY2(contains(lesson.error().message, message), lesson.error().message.c_str());
        }
    }

    void noPositionGivesTheAnswerAway() {
        int questions = 0;
        int first = 0;
        int last = 0;
        for (const LessonSummary& listed : builtInLessons())
            for (const Lesson lesson = openLesson(listed.id).value(); const LessonStep& step : lesson.steps)
                if (step.question) {
                    ++questions;
                    first += step.question->answer == 0;
                    last += step.question->answer + 1 == step.question->choices.size();
                }
        QVERIFY2(std::max(first, last) < 0.6 * questions, fmt::format("{} {} {}", first, last, questions).c_str());
    }

    void everyLinkLeadsToABuiltInLesson() {
        QCOMPARE(builtInLessons().size(), listLessons(bundled()).size());
        std::set<std::string, std::less<>> ids;
        for (const LessonSummary& lesson : builtInLessons()) {
            QVERIFY(!lesson.topic.empty());
            ids.insert(lesson.id);
        }
        for (int topic = 0; topic <= static_cast<int>(Topic::WriteOnly); ++topic)
            QVERIFY(ids.contains(lessonFor(static_cast<Topic>(topic))));
        for (int kind = 0; kind < static_cast<int>(FindingKind::Ordinary); ++kind)
            QVERIFY(ids.contains(lessonFor(static_cast<FindingKind>(kind))));
        for (std::size_t kind = 0; kind < riskKindNames.size(); ++kind)
            QVERIFY(ids.contains(lessonFor(static_cast<RiskKind>(kind))));
    }

    void whatALessonRevealsLinksBackToIt() {
        const std::pair<const char*, std::size_t> questions[] = {{"01-update-or-replace", 1},
                                                                 {"02-known-after-apply", 1},
                                                                 {"03-create-before-destroy", 1},
                                                                 {"04-prevent-destroy", 1},
                                                                 {"05-replace-triggered-by", 0},
                                                                 {"09-ignored-yet-replaced", 1},
                                                                 {"10-write-only", 0},
                                                                 {"11-tainted", 0},
                                                                 {"12-drift", 0},
                                                                 {"13-count-and-moved", 3},
                                                                 {"17-refactoring-with-moved", 2}};
        for (const auto& [name, step] : questions) {
            const Lesson lesson = readLesson(bundled(name)).value();
            const LessonView& view = lesson.steps.at(step).question->reveal;
            const DiffTree::Shared tree = view.entry.unit->diff(*view.entry.entry);
            QVERIFY2(lessonFor(*view.entry.entry) == lesson.id ||
                         lessonFor(*view.entry.unit, *view.entry.entry, tree->closest(view.path)) == lesson.id,
                     name);
        }
    }

    void theMovedBlocksThatDiagnoseGivesAreThoseThatTerraformAccepted() {
        const Recording::Shared shifted = readRecording(bundled("13-count-and-moved/shifted")).value();
        const std::string blocks = diagnose(*shifted->bundle).value().findings.at(0).steps.at(0).snippet;
        QVERIFY(blocks.starts_with("moved"));
        QVERIFY(test::readBytes(QString::fromStdString(bundled("13-count-and-moved/moved/main.tf")))
                    .contains(blocks.c_str()));
    }

    void whatALessonDiagnosesLinksBackToIt() {
        for (const std::string name : {"14-perpetual-diffs", "15-two-owners"})
            for (const char* recording : {"/applied-once", "/applied-twice"}) {
                const Recording::Shared shown = readRecording(bundled(name + recording)).value();
                const Diagnosis diagnosis = diagnose(*shown->bundle).value();
                QVERIFY(diagnosis.perpetualChanges > 0);
                QCOMPARE(std::string(lessonFor(diagnosis.findings.front().kind)), name.substr(3));
            }
    }

    void aPageHoldsTheWholeLessonAndItsTextStaysText() {
        const std::string page = lessonPage(
            readEdited("### Answer", "<script>a</script> *b `<c>`* [d](http://e) \\*f\\* g_h_i __j__\n\n1. k\n2. l\n"
                                     "   m\n\n```\n*n*\n\n```\n### Answer")
                .value());
        for (const char* part :
             {"&lt;script&gt;a&lt;/script&gt; <em>b <code>&lt;c&gt;</code></em> <span>d</span> *f* g_h_i <b>j</b>",
              "2. l m</p>", "<pre>*n*\n\n</pre>", "It is destroyed and created again", "# forces replacement",
              "1 to add, 0 to change, 1 to destroy"})
            QVERIFY2(contains(page, part), part);
        QVERIFY(!contains(page, "http:") && !contains(page, "<script"));
    }

    void aPageHidesSecrets() {
        const QString source = test::readBytes(QString::fromStdString(bundled("10-write-only/before/main.tf")));
        const QString secret = source.section("secret_string_wo ", 1).section('"', 1, 1);
        const test::CliRun run = test::runCli({"lesson", "--html", "write-only"});
        QVERIFY(secret.size() > 4 && run.out.contains("secret_string_wo") && !run.out.contains(secret.toUtf8()));
    }

    void theCommandChecksAFolder() {
        const test::CliRun run = test::runCli({"lesson", "--json", QString::fromStdString(bundled("12-drift"))});
        QCOMPARE(run.json()["steps"].at(2)["answer"].text(), "90 days");
        QCOMPARE(test::runCli({"lesson", test::dataPath("large")}).exitCode, 1);
    }
};

TFLOUPE_TEST(LessonTest)
#include "lesson_test.moc"
