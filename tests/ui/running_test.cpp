#include "core/system/process.h"
#include "tests/ui/driver.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBrowser>

using namespace tfloupe;
using test::Driver;

/// The window's dialogs that run the real Terraform.
class RunningTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    QByteArray terraform(std::vector<std::string> arguments) const {
        const Result<ProcessOutput> output = runProcess(
            {"terraform", std::move(arguments), folder_->path().toStdString(), {{"CHECKPOINT_DISABLE", "1"}}});
        if (!output || output->exitCode != 0)
            qFatal("terraform failed: %s", output ? output->err.c_str() : output.error().message.c_str());
        return QByteArray::fromStdString(output->out);
    }

    void configure(const QByteArray& owner) const {
        test::writeBytes(folder_->filePath("main.tf"),
                         "resource \"terraform_data\" \"it\" {\n  triggers_replace = tomap({ Owner = \"" + owner +
                             "\" })\n}\n");
    }

private Q_SLOTS:
    void initTestCase() {
        if (!findProgram("terraform")) {
            QVERIFY2(qEnvironmentVariable("TFLOUPE_REQUIRE_LIVE") != "1", "terraform is required");
            QSKIP("terraform is not on PATH");
        }
        folder_ = std::make_unique<QTemporaryDir>();
        configure("ann");
        terraform({"init"});
        terraform({"apply", "-auto-approve"});
        configure("bob");
        terraform({"plan", "-out=tfplan"});
        test::writeBytes(folder_->filePath("plan.json"), terraform({"show", "-json", "tfplan"}));
    }

    void verifyingAsksFirstAndShowsBothAnswers() {
        Driver user(folder_->filePath("plan.json"));
        user.clickRow("triggers_replace");
        user.click("verify");
        VERIFY_HAS(user.textOf("question"), " plan ");
        QCOMPARE(user.textOf("output"), "");
        user.click("run");
        VERIFY_HAS(user.textOf("result"), "Predicted: it stops the change");
        VERIFY_HAS(user.textOf("result"), "Confirmed");
        QVERIFY(!user.textOf("output").isEmpty());
        QVERIFY(!test::readBytes(folder_->filePath("main.tf")).contains("lifecycle"));
    }

    void aRenameIsVerifiedWrittenAndUndone() {
        const QByteArray source = test::readBytes(folder_->filePath("main.tf"));
        configure("ann");
        test::writeBytes(folder_->filePath("main.tf"),
                         test::readBytes(folder_->filePath("main.tf")).replace("\"it\"", "\"renamed\""));
        terraform({"plan", "-out=renaming"});
        test::writeBytes(folder_->filePath("renaming.json"), terraform({"show", "-json", "renaming"}));
        Driver user(folder_->filePath("renaming.json"));
        user.trigger("findMoves");
        VERIFY_HAS(user.textOf("moves"), "to   = terraform_data.renamed");
        user.click("verifyMoves");
        user.click("run");
        VERIFY_HAS(user.textOf("result"), "keeps 1 of 1 object");
        user.find("run").window()->close();
        user.click("writeMoves");
        QVERIFY(!QFile::exists(folder_->filePath("moved.tf")));
        user.click("write");
        VERIFY_HAS(test::readBytes(folder_->filePath("moved.tf")), "from = terraform_data.it");
        user.trigger("undo");
        QVERIFY(!QFile::exists(folder_->filePath("moved.tf")));
        test::writeBytes(folder_->filePath("main.tf"), source);
    }

    void aProjectIsPlannedAndCuredByKeyboard() {
        std::unique_ptr<QTemporaryDir> others = std::exchange(folder_, std::make_unique<QTemporaryDir>());
        const auto restore = qScopeGuard([&] { folder_ = std::move(others); });
        const QByteArray stamped = "resource \"terraform_data\" \"it\" {\n  input = timestamp()\n}\n";
        test::writeBytes(folder_->filePath("main.tf"), stamped);
        terraform({"apply", "-auto-approve"});
        Driver user;
        const auto pressButton = [&](const char* id) {
            for (int tabs = 0; tabs < 8 && QApplication::focusWidget()->objectName() != id; ++tabs)
                user.press(Qt::Key_Tab);
            QCOMPARE(QApplication::focusWidget()->objectName(), id);
            user.press(Qt::Key_Space);
        };
        user.openOnVerdict(folder_->path());
        if (!QApplication::activeModalWidget())
            user.press(Qt::Key_F5, Qt::ControlModifier);
        VERIFY_HAS(user.textOf("question"), " plan ");
        pressButton("run");
        VERIFY_HAS(user.textOf("idempotency"), "timestamp() at main.tf:2");

        user.followLink("idempotency", "Add");
        QVERIFY(test::readBytes(folder_->filePath("main.tf")) != stamped);
        // The keys are now on Undo.
        user.press(Qt::Key_Return);
        QCOMPARE(test::readBytes(folder_->filePath("main.tf")), stamped);

        const auto& page = user.find<QTextBrowser>("idempotency");
        QCOMPARE(page.textCursor().selectedText(), "Add");
        for (int links = 0; links < 8 && !page.textCursor().selectedText().startsWith("Fix all"); ++links)
            user.press(Qt::Key_Backtab, Qt::ShiftModifier);
        user.followLink("idempotency", "Fix all");
        user.press(Qt::Key_Space);
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Space);
        VERIFY_HAS(user.textOf("curesDiff"), "ignore_changes = [input]");
        pressButton("write");
        pressButton("run");
        VERIFY_HAS(user.textOf("idempotency"), "No change remains.");
        VERIFY_HAS(user.textOf("project"), "1 fixed, 0 kept, 0 added");
    }

    void aRunCanBeStopped() {
        Driver user(folder_->filePath("plan.json"));
        user.clickRow("triggers_replace");
        user.click("verify");
        QTest::mouseClick(&user.find<QPushButton>("run"), Qt::LeftButton);
        user.click("close");
        QCOMPARE(user.textOf("result"), "Cancelled.");
    }

    void aRunCanFollowAStopAtOnce() {
        Driver user(folder_->filePath("plan.json"));
        user.clickRow("triggers_replace");
        user.click("verify");
        QTest::mouseClick(&user.find<QPushButton>("run"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!user.find<QPlainTextEdit>("output").toPlainText().isEmpty(), 60'000);
        QTest::mouseClick(&user.find<QPushButton>("close"), Qt::LeftButton);
        user.click("run");
        VERIFY_HAS(user.textOf("result"), "Confirmed");
    }

    void aBinaryPlanIsConvertedOnTheUsersSay() {
        Driver user(folder_->filePath("tfplan"));
        user.followLink("notice", "Convert it");
        VERIFY_HAS(user.textOf("question"), "show -json");
        QVERIFY(!user.bench.session.bundle());
        user.click("run");
        QCOMPARE(user.selectedAddress(), "terraform_data.it");
    }

    void theSchemaIsLoadedFromTerraform() {
        Driver user(folder_->filePath("plan.json"));
        user.trigger("schemaFromTerraform");
        VERIFY_HAS(user.textOf("question"), "providers schema -json");
        user.click("run");
        VERIFY_HAS(user.textOf("schemaStatus"), "your schema");
    }
};

TFLOUPE_TEST(RunningTest)
#include "running_test.moc"
