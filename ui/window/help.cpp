#include "ui/window/help.h"

#include "ui/theme/html.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/rich_text.h"

#include <QCoreApplication>
#include <QDialog>
#include <QFile>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>

namespace tfloupe {
namespace {

class Help {
    Q_DECLARE_TR_FUNCTIONS(Help)

public:
    static void show(QMainWindow& window, const QString& title, const QString& content) {
        auto* dialog = named(new QDialog(&window), "help");
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(title);
        auto* text = styled(named(new RichText(18), "helpText", title), "page");
        text->compose([content](Links&) { return content; });
        QPushButton* close = makeButton("close", tr("Close"), dialog, [dialog] { dialog->accept(); });
        dialog->setLayout(makeColumn({text, wrapLayout(makeRow({nullptr, close}, {10, 8, 10, 8}))}));
        dialog->resize(QSize(theme().zoomed(680), theme().zoomed(700)).boundedTo(window.size() * 0.9));
        dialog->open();
    }

    static QString table(const QString& title, const QList<std::pair<QString, QString>>& rows) {
        QString out = html::heading(html::text(title), colours().text, 12) + "<table cellpadding=2>";
        for (const auto& [keys, meaning] : rows)
            out += QStringLiteral("<tr><td width=%1>").arg(theme().zoomed(210)) + html::of(code(keys.toStdString())) +
                   "</td><td>" + html::text(meaning) + "</td></tr>";
        return rows.isEmpty() ? QString() : out + "</table>";
    }

    static QString keys(const QMenuBar& bar) {
        QString out =
            table(tr("In the lists"),
                  {{tr("Up, Down"), tr("Move")},
                   {tr("Left, Right"), tr("Close and open")},
                   {tr("Enter"), tr("Go to a resource's attributes, open a fold or a long value, or reveal a secret")},
                   {tr("Shift+Down, Ctrl+click"), tr("Select several attributes, for one merged block")},
                   {tr("Menu, Shift+F10"), tr("The context menu")},
                   {tr("Tab"), tr("The next button or link")}});
        out += table(tr("In a lesson"), {{tr("Alt+1 to Alt+9"), tr("Answer")},
                                         {tr("Alt+N, Alt+B"), tr("Next step, and back")},
                                         {tr("Alt+T"), tr("Try an entry")}});
        for (const QAction* top : bar.actions()) {
            QList<std::pair<QString, QString>> rows;
            for (const QAction* action : top->menu()->actions())
                if (!action->shortcuts().isEmpty())
                    rows.append({QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText),
                                 action->iconText()});
            out += table(top->iconText(), rows);
        }
        return out +
               table(tr("Search"), {{"orders \"two words\"", tr("In addresses, attribute names and visible values")},
                                    {"action:replace", tr("By action")},
                                    {"type:aws_s3 module:data", tr("By resource type or module")},
                                    {"attr:tags", tr("By attribute")},
                                    {"mark:unknown", tr("By mark")},
                                    {"risk:high", tr("By risk")},
                                    {"-only:tags", tr("Anything but that")}});
    }

    static QString about() {
        QFile notices(":/notices.md");
        return html::heading("tfloupe " TFLOUPE_VERSION, colours().text, 0) +
               html::paragraph(html::text(
                   tr("An explorer for Terraform and OpenTofu plans and states, under the MIT licence. It uses no "
                      "network, and runs or writes nothing in your project unless you say so."))) +
               (notices.open(QIODevice::ReadOnly) ? html::block(notices.readAll().toStdString()) : QString());
    }
};

} // namespace

void showKeys(QMainWindow& window) {
    Help::show(window, Help::tr("Keys and search"), Help::keys(*window.menuBar()));
}

void showAbout(QMainWindow& window) {
    Help::show(window, Help::tr("About tfloupe"), Help::about());
}

} // namespace tfloupe
