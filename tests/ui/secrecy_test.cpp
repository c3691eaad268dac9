#include "tests/support/secret_project.h"
#include "tests/support/units.h"
#include "tests/ui/driver.h"

#include <QApplication>
#include <QClipboard>
#include <QDirIterator>

using namespace tfloupe;
using test::Driver;

class SecrecyTest : public QObject {
    Q_OBJECT

    static QString visitRow(Driver& user, const Row& row) {
        user.bench.session.selectRows({&row});
        user.settle();
        QString seen = user.textOf("aboutAttribute") + user.textOf("aboveBlock") + user.textOf("belowBlock");
        for (const char* id : {"copyValue", "copyPath", "copyLifecycle"}) {
            user.find<QAction>(id).trigger();
            seen += test::clipboardText();
        }
        if (row.holdsHidden) {
            user.trigger("textDiff");
            seen += user.everythingShown();
            user.click("close");
        }
        return seen;
    }

    static QString visitEntry(Driver& user, EntryRef ref) {
        QString seen;
        user.window.goTo(ref, {});
        for (const char* tab : {"text", "causes", "source", "json", "attributes"}) {
            user.window.showTab(*EntryPage::tabNamed(tab));
            user.settle();
            seen += user.everythingShown();
        }
        const DiffTree::Shared tree = user.bench.session.tree();
        tree->root().forEachBelow([&](const Row& row) {
            if (row.differs() || row.holdsHidden)
                seen += visitRow(user, row);
        });
        return seen;
    }

    static QString visitWholePlan(Driver& user) {
        QString seen;
        for (const auto view : {View::Overview, View::Idempotency}) {
            user.window.showView(view);
            user.settle();
            seen += user.everythingShown();
        }
        for (const Grouping grouping : allGroupings) {
            user.bench.filters.setGrouping(grouping);
            user.settle();
            seen += user.listed().join('\n');
        }
        const QTemporaryDir folder;
        for (const auto& [id, name] : {std::pair("exportMarkdown", "a.md"), std::pair("exportHtml", "a.html")}) {
            user.trigger(id);
            user.chooseFile(folder.filePath(name));
            seen += test::readBytes(folder.filePath(name));
        }
        return seen;
    }

    static QString everythingStored() {
        QString stored;
        for (QDirIterator files(qEnvironmentVariable("XDG_CONFIG_HOME") + "/..", QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            stored += test::readBytes(files.next());
        return stored;
    }

private Q_SLOTS:
    void noViewShowsASecret_data() {
        QTest::addColumn<QString>("file");
        for (const QString& file : QDir(test::dataPath("files")).entryList({"secret_*"}))
            QTest::newRow(qPrintable(file)) << file;
    }

    void noViewShowsASecret() {
        QFETCH(QString, file);
        QVERIFY(test::readBytes(test::dataPath("files/" + file)).contains("CANARY"));
        Driver user("files/" + file);
        QString seen = visitWholePlan(user);
        for (const EntryRef ref : allEntries(*user.bench.session.bundle()))
            seen += visitEntry(user, ref);
        user.bench.reviews.toggle(allEntries(*user.bench.session.bundle()));
        user.bench.filters.setSearch("CANARY");
        user.settle();
        QCOMPARE(user.listed(), QStringList());
        user.window.close();
        seen += everythingStored();
        VERIFY_HAS(seen, "(sensitive value)");
        QVERIFY2(!seen.contains("CANARY"), qPrintable(seen.mid(seen.indexOf("CANARY") - 200, 400)));
    }

    void noViewShowsADisguisedSecret() {
        const test::SecretProject project(2, 2);
        Driver user(project.folder.filePath("plan.json"));
        QString seen = visitWholePlan(user);
        // The plain build looks at every entry. Sanitizers need only the same code to run, and are ten times slower.
#ifdef TFLOUPE_SANITIZED
        constexpr std::size_t stride = 6;
#else
        constexpr std::size_t stride = 1;
#endif
        for (const EntryRef ref : allEntries(*user.bench.session.bundle()))
            if (ref.entry->id % stride == 0 || ref.entry->address == "test_thing.loses1")
                seen += visitEntry(user, ref);
        VERIFY_HAS(seen, "test_thing.loses1");
        QCOMPARE(test::leakIn(seen, project.cores), "");
    }

    void secretsAreRevealedOneAtATime() {
        Driver user("files/secret_variables.json");
        user.clickResource("terraform_data.a");
        user.clickRow("pw");
        user.press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(user.everythingShown().contains("CANARY_var_given_01"));
        QVERIFY(!user.everythingShown().contains("CANARY_var_default_02"));
        user.clickRow("[1]");
        user.followLink("aboutAttribute", "Reveal");
        QVERIFY(user.everythingShown().contains("CANARY_var_default_02"));
        QVERIFY(!user.everythingShown().contains("CANARY_var_given_01"));
        user.press(Qt::Key_J);
        user.press(Qt::Key_K);
        QVERIFY(!user.everythingShown().contains("CANARY"));
    }

    void theSourceHidesWriteOnlyLiterals() {
        Driver user("advice/aws-values/plan.json");
        user.clickResource("aws_ssm_parameter.wo_bumped");
        user.press(Qt::Key_4, Qt::ControlModifier);
        VERIFY_HAS(user.textOf("source"), "value_wo_version = 2");
        QVERIFY(!user.everythingShown().contains("fake-new"));
    }

    void markupAndControlCharactersStayText() {
        Driver user;
        QApplication::clipboard()->setText(QString::fromStdString(
            test::planOfUpdate(R"({"tags":{"<b>k</b>":"a"}})", R"({"tags":{"<b>k</b>":"<img src=x>\u202e\u001b"}})")));
        user.trigger("paste");
        QVERIFY(user.everythingShown().contains(R"(tags["<b>k</b>"])"));
        user.leaveVerdict();
        VERIFY_HAS(user.textOf("headline"), R"(tags["<b>k</b>"])");
        VERIFY_HAS(user.textOf("aboutAttribute"), R"("<b>k</b>")");
        VERIFY_HAS(user.rows().join('\n'), R"("<img src=x>\u202e\u001b")");
        for (const char* tab : {"text", "json"}) {
            user.window.showTab(*EntryPage::tabNamed(tab));
            user.settle();
            QVERIFY(!user.everythingShown().contains(QChar(0x202e)) && !user.everythingShown().contains(QChar(0x1b)));
        }
    }
};

TFLOUPE_TEST(SecrecyTest)
#include "secrecy_test.moc"
