#include "tests/ui/driver.h"
#include "ui/highlight/highlight.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QLineEdit>

using namespace tfloupe;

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
        test::Driver user("large/plan.json");
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool isControl =
                qobject_cast<const QAbstractScrollArea*>(widget) || qobject_cast<const QLineEdit*>(widget) || button;
            if (isControl && widget->isVisible() && widget->focusPolicy() != Qt::NoFocus)
                QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                         widget->metaObject()->className());
        }
    }

    void theWindowFitsASmallScreen() {
        test::Driver user("large/plan.json");
        QVERIFY(user.window.minimumSizeHint().width() <= 800);
        QVERIFY(user.window.minimumSizeHint().height() <= 600);
    }
};

TFLOUPE_TEST(AppearanceTest)
#include "appearance_test.moc"
