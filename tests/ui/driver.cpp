#include "tests/ui/driver.h"

#include "ui/entry/graph_view.h"
#include "ui/models/settings.h"
#include "ui/theme/theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>

namespace tfloupe::test {
namespace {

QString plainTextOf(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        QTextDocument document;
        document.setHtml(label->text());
        return label->textFormat() == Qt::RichText ? document.toPlainText() : label->text();
    }
    if (const auto* browser = qobject_cast<const QTextEdit*>(&widget))
        return browser->toPlainText();
    if (const auto* code = qobject_cast<const QPlainTextEdit*>(&widget))
        return code->toPlainText();
    return widget.property("text").toString();
}

void appendModelText(QString& out, const QAbstractItemModel& model, const QModelIndex& parent) {
    const bool isTree = qobject_cast<const DiffModel*>(&model) != nullptr;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; model.hasIndex(row, column, parent); ++column)
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole, Qt::AccessibleTextRole})
                out += model.index(row, column, parent).data(role).toString() + '\n';
        if (isTree)
            appendModelText(out, model, model.index(row, 0, parent));
    }
}

} // namespace

Driver::Driver() {
    theme().apply(Theme::Mode::Light, 100);
    for (const char* id : {"resources", "attributes"})
        new QAbstractItemModelTester(find<QAbstractItemView>(id).model(), &window);
    if (settings::layout("window").isEmpty())
        window.resize(MainWindow::usualSize);
    window.show();
    settle();
}

Driver::Driver(const QString& file) : Driver() {
    open(file);
}

void Driver::open(const QString& file) {
    openOnVerdict(file);
    leaveVerdict();
}

void Driver::leaveVerdict() {
    if (window.view() == View::Overview)
        window.showView(View::Attribute);
    window.setInspecting(true);
    settle();
}

void Driver::openOnVerdict(const QString& file) {
    bench.opener.openFiles({QFileInfo(file).isAbsolute() ? file : dataPath(file)});
    settle();
}

void Driver::waitUntil(const std::function<bool()>& condition, const char* what) {
    if (!QTest::qWaitFor(condition, 240'000))
        qFatal("Gave up waiting for %s", what);
}

void Driver::settle() {
    do {
        waitUntil([this] { return window.isSettled(); }, "the window to settle");
        Reviews::flush();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    } while (!window.isSettled());
    // With no window manager, nothing else hands the focus on.
    QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
    if (QApplication::activeWindow() != top) {
        top->activateWindow();
        waitUntil([top] { return QApplication::activeWindow() == top; }, "the focus");
    }
}

QString Driver::textOf(const QString& id) {
    return find(id).isVisible() ? plainTextOf(find(id)) : QString();
}

QDialog& Driver::dialog() {
    auto* open = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!open)
        qFatal("No dialog is open. The window says: %s", qPrintable(textOf("notice")));
    return *open;
}

void Driver::click(const QString& id) {
    QPushButton& button = find<QPushButton>(id);
    if (!button.isVisible() || !button.isEnabled())
        qFatal("%s cannot be clicked", qPrintable(id));
    QTest::mouseClick(&button, Qt::LeftButton);
    settle();
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QWidget* popup = QApplication::activePopupWidget();
    QTest::keyClick((popup ? popup : QApplication::activeWindow())->windowHandle(), key, modifiers);
    if (!QApplication::activePopupWidget())
        settle();
}

void Driver::type(const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void Driver::trigger(const QString& actionId) {
    QAction& action = find<QAction>(actionId);
    if (!action.isEnabled())
        qFatal("%s is disabled", qPrintable(actionId));
    action.trigger();
    settle();
}

void Driver::followLink(const QString& id, const QString& text) {
    QWidget& widget = find(id);
    widget.setFocus();
    auto* browser = qobject_cast<QTextBrowser*>(&widget);
    auto* label = qobject_cast<QLabel*>(&widget);
    for (int tries = 0; tries < 400 && widget.isVisible() && widget.hasFocus(); ++tries) {
        if ((browser ? browser->textCursor().selectedText() : label->selectedText()).contains(text))
            return press(Qt::Key_Return);
        QTest::keyClick(&widget, Qt::Key_Tab);
    }
    qFatal("%s has no link “%s”: %s", qPrintable(id), qPrintable(text), qPrintable(textOf(id)));
}

void Driver::chooseFile(const QString& path) {
    dialog().findChild<QLineEdit*>("fileNameEdit")->setText(path);
    dialog().accept();
    settle();
}

QStringList Driver::listed() {
    const QAbstractItemModel& model = *find<QTableView>("resources").model();
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row)
        texts << model.index(row, 0).data(Qt::AccessibleTextRole).toString();
    return texts;
}

void Driver::clickResource(const QString& text) {
    QTableView& view = find<QTableView>("resources");
    const QStringList texts = listed();
    const QModelIndex index = view.model()->index(static_cast<int>(texts.indexOf(texts.filter(text).value(0))), 0);
    if (!index.isValid())
        qFatal("%s is not among: %s", qPrintable(text), qPrintable(texts.join('\n')));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    settle();
}

QStringList Driver::rows() {
    const DiffView& view = find<DiffView>("attributes");
    QStringList texts;
    for (QModelIndex index = view.model()->index(0, 0); index.isValid(); index = view.indexBelow(index)) {
        QStringList cells;
        for (int column = 0; column < DiffModel::ColumnCount; ++column)
            if (!view.isColumnHidden(column))
                cells << index.siblingAtColumn(column).data().toString();
        texts << cells.join(" | ");
    }
    return texts;
}

void Driver::clickRow(const QString& label, Qt::KeyboardModifiers modifiers) {
    DiffView& view = find<DiffView>("attributes");
    QModelIndex index = view.model()->index(0, 0);
    while (index.isValid() && !index.data().toString().startsWith(label))
        index = view.indexBelow(index);
    if (!index.isValid())
        qFatal("%s is not among: %s", qPrintable(label), qPrintable(rows().join('\n')));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
    settle();
}

QString Driver::selectedAddress() const {
    return bench.session.entry() ? QString::fromStdString(bench.session.entry().entry->address) : QString();
}

QString Driver::everythingShown() {
    QString out = window.windowTitle();
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        out +=
            plainTextOf(*widget) + widget->toolTip() + widget->windowTitle() + widget->accessibleDescription() + '\n';
        if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model())
            appendModelText(out, *view->model(), {});
    }
    const CauseGraph& graph = find<GraphView>("graph").graph();
    for (const GraphNode& node : graph.nodes)
        out += QString::fromStdString(node.label + node.detail + '\n');
    for (const GraphEdge& edge : graph.edges)
        out += QString::fromStdString(edge.label + '\n');
    return out;
}

QString clipboardText() {
    return QApplication::clipboard()->text();
}

} // namespace tfloupe::test
