#include "tests/ui/driver.h"
#include "ui/entry/diff_delegate.h"
#include "ui/highlight/highlight.h"
#include "ui/pages/lesson_panel.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QTranslator>

using namespace tfloupe;

namespace {

/// Marks every string that goes through `tr()`.
class MarkingTranslator : public QTranslator {
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* /*comment*/, int /*count*/) const override {
        // Qt names keys through its translator too.
        return QByteArrayView(context) == "QShortcut" ? QString() : "¡" + QString::fromUtf8(source);
    }
};

void collectMenuTexts(const QList<QAction*>& actions, QStringList& texts) {
    for (const QAction* action : actions) {
        texts << action->text();
        // The Learn menu's titles are the lessons' own.
        if (QMenu* menu = action->menu(); menu && !action->text().contains("Learn")) {
            Q_EMIT menu->aboutToShow();
            if (menu->objectName() != "recent")
                collectMenuTexts(menu->actions(), texts);
        }
    }
}

} // namespace

class AppearanceTest : public QObject {
    Q_OBJECT

    static QColor colourAt(const LineFormats& formats, int line, int column) {
        for (const FormatRange& range : formats.value(line))
            if (column >= range.start && column < range.start + range.length)
                return range.colour;
        return {};
    }

private Q_SLOTS:
    void textKeepsItsContrastInBothThemes() {
        for (const bool dark : {false, true}) {
            const Colours& c = Theme::coloursFor(dark);
            QList<QColor> grounds{c.base, c.panel, c.chrome, c.selection};
            for (const Swatch& swatch : {c.added, c.removed, c.updated, c.replaced, c.special, c.neutral}) {
                grounds << swatch.wash;
                for (const QColor& ground : {swatch.fill, swatch.wash, c.base})
                    QVERIFY2(contrastRatio(swatch.ink, ground) >= 4.5, qPrintable(swatch.ink.name()));
                QVERIFY(contrastRatio(c.text, swatch.fill) >= 4.5);
            }
            for (const QColor& ground : grounds)
                for (const QColor& ink : {c.text, c.muted, c.accent})
                    QVERIFY2(contrastRatio(ink, ground) >= 4.5, qPrintable(ink.name() + " on " + ground.name()));
            QVERIFY(contrastRatio(c.onAccent, c.accent) >= 4.5 && contrastRatio(c.text, c.searchHit) >= 4.5);
        }
    }

    void kdeColoursStringsAndNumbersInPlace() {
        const LineFormats formats = highlight("\na = \"<ö😀\x01>\"\nb =\t12", Language::Terraform, false);
        QVERIFY(!colourAt(formats, 1, 0).isValid() || colourAt(formats, 1, 0) != colourAt(formats, 1, 4));
        QVERIFY(colourAt(formats, 1, 4).isValid());
        QCOMPARE(colourAt(formats, 1, 11), colourAt(formats, 1, 4));
        QVERIFY(colourAt(formats, 2, 4).isValid() && colourAt(formats, 2, 4) != colourAt(formats, 1, 4));
        QVERIFY(colourAt(highlight("{\"a\": 12}", Language::Json, true), 0, 6).isValid());
    }

    void aQuoteInAHeredocDoesNotColourWhatFollows() {
        const LineFormats formats = highlight("a = <<EOT\nit\"s\nEOT\nb = 12", Language::Terraform, false);
        QCOMPARE(colourAt(formats, 3, 4), colourAt(highlight("b = 12", Language::Terraform, false), 0, 4));
    }

    void everyControlHasAName() {
        test::Driver user;
        user.open("large/plan.json");
        user.press(Qt::Key_K, Qt::ControlModifier);
        QStringList nameless;
        for (QWidget* widget : user.window.findChildren<QWidget*>()) {
            const bool takesKeys = widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy();
            if (takesKeys && !widget->inherits("QComboBoxListView") &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty() &&
                (widget->isVisible() || !qobject_cast<QAbstractButton*>(widget)))
                nameless << widget->metaObject()->className() + (' ' + widget->objectName());
        }
        QCOMPARE(nameless.join(", "), "");
    }

    void everyControlIsTranslatable() {
        MarkingTranslator translator;
        QCoreApplication::installTranslator(&translator);
        test::Driver user("large/plan.json");
        QStringList texts;
        collectMenuTexts(user.window.menuBar()->actions(), texts);
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            texts << widget->accessibleName() << widget->property("placeholderText").toString();
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                texts << button->text() << button->toolTip();
        }
        for (int i = 0; i < user.find<QTabBar>("tabs").count(); ++i)
            texts << user.find<QTabBar>("tabs").tabText(i);
        QVERIFY(texts.filter("¡").size() > 100);
        texts.removeIf([](const QString& text) { return text.isEmpty() || text.contains("¡"); });
        QCOMPARE(texts.join(", "), "");
    }

    void everyStopOfTabShows() {
        test::Driver user("awscc/plan.json");
        const QWidget* first = QApplication::focusWidget();
        QStringList visited;
        do {
            const QImage before = user.window.grab().toImage();
            user.press(Qt::Key_Tab);
            visited << QApplication::focusWidget()->objectName();
            const auto* label = qobject_cast<const QLabel*>(QApplication::focusWidget());
            QVERIFY2(label ? label->hasSelectedText() : user.window.grab().toImage() != before,
                     qPrintable(visited.last()));
            if (const auto* area = qobject_cast<const QAbstractScrollArea*>(QApplication::focusWidget()))
                QVERIFY2(area->findChild<QWidget*>("focusRing"), qPrintable(visited.last()));
        } while (QApplication::focusWidget() != first && visited.size() < 100);
        VERIFY_HAS(visited.join(' '), "reviewButton diagnoseButton learnButton openButton search paletteButton");
        VERIFY_HAS(visited.join(' '), "lifecycleBlock copyBlock");
    }

    void enterGoesFromTheListToTheAttributes() {
        test::Driver user("large/plan.json");
        user.press(Qt::Key_Return);
        QVERIFY(user.find("attributes").hasFocus());
    }

    void aLessonLeavesRoomForTheRowsThatItSpeaksOf() {
        test::Driver user;
        user.window.resize(1280, 720);
        user.window.lessons().open("ignored-yet-replaced");
        user.settle();
        const Row& cause = *user.bench.session.row();
        QVERIFY(cause.has(Mark::ForcesReplacement) && cause.has(Mark::WriteOnly));
        QVERIFY(user.find<QTreeView>("attributes").columnWidth(0) >
                user.window.findChild<DiffDelegate*>()->widthOfName(cause, "validation_certificate_arn", false));

        user.window.lessons().open("paths");
        user.window.resize(1000, 720);
        user.settle();
        const auto& block = user.find<QPlainTextEdit>("lifecycleBlock");
        QVERIFY(block.document()->lineCount() > block.blockCount());
        QCOMPARE(block.horizontalScrollBar()->maximum() + block.verticalScrollBar()->maximum(), 0);
    }

    void theWindowFitsItsScreen() {
        Workbench bench;
        const MainWindow window(bench);
        QVERIFY(window.screen()->availableSize().width() < MainWindow::usualSize.width());
        QCOMPARE(window.size().boundedTo(window.screen()->availableSize()), window.size());
    }

    void noButtonIsClipped_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("zoom");
        QTest::newRow("small") << QSize(800, 600) << 100;
        QTest::newRow("laptop, larger text") << QSize(1366, 768) << 160;
        QTest::newRow("laptop, largest text") << QSize(1366, 768) << 250;
    }

    void noButtonIsClipped() {
        QFETCH(QSize, size);
        QFETCH(int, zoom);
        test::Driver user("large/plan.json");
        theme().apply(Theme::Mode::Light, zoom);
        user.window.resize(size);
        for (const char* view : {"nextResource", "focusList", "review", "editsView", "diagnose", "learn", "close"}) {
            user.trigger(view);
            QCOMPARE(user.window.size(), size);
            for (const QPushButton* button : user.window.findChildren<QPushButton*>())
                QVERIFY2(!button->isVisible() ||
                             (button->width() >= button->sizeHint().width() &&
                              button->mapTo(&user.window, button->rect().topRight()).x() < size.width()),
                         qPrintable(button->text() + " in " + view));
        }
    }
};

TFLOUPE_TEST(AppearanceTest)
#include "appearance_test.moc"
