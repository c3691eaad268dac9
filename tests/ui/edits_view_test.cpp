#include "tests/support/based_project.h"
#include "tests/ui/driver.h"
#include "ui/window/notice_bar.h"

#include <QComboBox>

using namespace tfloupe;
using test::BasedProject;
using test::Driver;

class EditsViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheLastCommitUnasked() {
        const BasedProject project = BasedProject::recorded("aws");
        project.commitBase();
        Driver user(project.path("plan.json"));
        user.trigger("review");
        VERIFY_HAS(user.textOf("overview"), "changed: replaces 7, updates 4");
        VERIFY_HAS(user.textOf("overview"), "Changes that no edit explains");
        user.followLink("overview", "modules/network/main.tf:2");
        QVERIFY(user.window.view() == View::Edits);
        VERIFY_HAS(user.find<QComboBox>("base").currentText(), "The last commit");
        VERIFY_HAS(user.textOf("edits"), "▶ modules/network/main.tf:2");
        VERIFY_HAS(user.textOf("edits"), "10.0.0.0/16");
        VERIFY_HAS(user.textOf("edits"), "aws_kms_key.data tainted");
    }

    void leadsFromAnAttributeToItsLineAndBack() {
        const BasedProject project = BasedProject::recorded("wiring");
        Driver user(project.path("plan.json"));
        user.trigger("editsView");
        VERIFY_HAS(user.textOf("edits"), "grouped by the input");
        user.click("chooseBase");
        user.chooseFile(project.basePath());
        user.followLink("edits", "terraform_data.banner");
        QCOMPARE(user.selectedAddress(), "terraform_data.banner");
        user.followLink("aboutAttribute", "main.tf:6");
        VERIFY_HAS(user.textOf("edits"), "▶ main.tf:6");
    }

    void keepsItsBaseWhenAnotherIsRefused() {
        const BasedProject project = BasedProject::recorded("wiring");
        project.commitBase();
        Driver user(project.path("plan.json"));
        user.trigger("editsView");
        auto& base = user.find<QComboBox>("base");
        base.setFocus();
        base.clearEditText();
        user.type("nowhere");
        user.press(Qt::Key_Return);
        VERIFY_HAS(user.window.notices().message(), "nowhere is neither a folder nor a revision");
        VERIFY_HAS(base.currentText(), "The last commit");
    }
};

TFLOUPE_TEST(EditsViewTest)
#include "edits_view_test.moc"
