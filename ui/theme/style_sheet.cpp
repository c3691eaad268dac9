#include "ui/theme/style_sheet.h"

#include <QFontMetrics>

namespace tfloupe {
namespace {

/// For the widgets that `setChipTone` was given.
QString chipRules(const Theme& theme, const Colours& c) {
    const QFont font = theme.font(0.95);
    QString rules =
        QStringLiteral("*[role=\"chip\"] { border-radius: %1px; padding: 2px 9px; font-weight: 600; font-size: %2pt; }")
            .arg(QFontMetrics(font).height() / 2 + 2)
            .arg(font.pointSizeF());
    for (const Tone tone : {Tone::Plain, Tone::New, Tone::Old, Tone::Update, Tone::Replace})
        rules += QStringLiteral("*[role=\"chip\"][tone=\"%1\"] { background: %2; color: %3; border: 1px solid %2; }"
                                "*[role=\"chip\"][tone=\"%1\"]:checked { background: %3; color: %4; }")
                     .arg(QString::number(static_cast<int>(tone)), c.of(tone).fill.name(), c.of(tone).ink.name(),
                          c.base.name());
    return rules + QStringLiteral("QPushButton[role=\"chip\"][tone]:hover { border-color: %1; }"
                                  "QPushButton[role=\"chip\"][tone]:focus { border: 2px solid %1; padding: 1px 8px; }")
                       .arg(c.text.name());
}

} // namespace

QString styleSheetFor(const Theme& theme) {
    QString sheet = QStringLiteral(R"(
QMenuBar { background: @chrome; padding: 2px 4px 0; }
QMenuBar::item { padding: 4px 10px; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: @selection; color: @text; }
QMenu { background: @base; border: 1px solid @border; padding: 4px; }
QMenu::item { padding: 5px 24px 5px 10px; }
QMenu::separator { height: 1px; background: @border; margin: 4px 6px; }
QStatusBar { background: @chrome; border-top: 1px solid @border; }
QStatusBar::item { border: none; }
QToolTip { background: @base; color: @text; border: 1px solid @border; padding: 4px; }
QSplitter::handle { background: @border; }
QPushButton { background: @base; border: 1px solid @border; border-radius: 5px; padding: 4px 11px; outline: none; }
QPushButton:hover, QPushButton:checked { background: @selection; }
QPushButton:focus { border: 2px solid @accent; padding: 3px 10px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QPushButton[role="primary"]:enabled { background: @accent; border-color: @accent; color: @onAccent; }
QPushButton[role="primary"]:focus { border-color: @text; }
QPushButton[role="flat"] { background: transparent; border-color: transparent; color: @muted; padding: 3px 6px; }
QPushButton[role="flat"]:hover { background: @selection; color: @text; }
QPushButton[role="flat"]:focus { border-color: @accent; color: @text; padding: 2px 5px; }
QPushButton[role="flat"]:disabled { color: @border; }
QPushButton[role="purpose"] { background: transparent; border-color: transparent; color: @muted; font-weight: 600; }
QPushButton[role="purpose"]:hover { background: @selection; color: @text; }
QPushButton[role="purpose"]:checked { background: @accent; color: @onAccent; }
QPushButton[role="purpose"]:focus { border-color: @text; }
QPushButton::menu-indicator { width: 0; }
QLineEdit { background: @base; border: 1px solid @border; border-radius: 5px; padding: 3px 6px; }
QLineEdit:focus { border-color: @accent; }
QTabBar { qproperty-drawBase: 0; outline: none; }
QTabBar::tab { padding: 6px 2px; margin-right: 18px; color: @muted; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:selected:focus { background: @selection; }
QHeaderView::section { background: @panel; color: @muted; padding: 5px 8px; border: none;
                       border-bottom: 1px solid @border; border-right: 1px solid @chrome; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 28px; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QProgressBar { border: none; background: @border; border-radius: 2px; max-height: 5px; }
QProgressBar::chunk { background: @accent; border-radius: 2px; }
QLabel[role="muted"] { color: @muted; }
*[role="bar"] { background: @chrome; border-bottom: 1px solid @border; }
*[role="strip"] { background: @chrome; }
*[role="card"] { background: @panel; border: 1px solid @border; border-radius: 8px; }
*[role="sheet"] { background: @base; border: 1px solid @muted; }
#paletteList::item { padding: 5px 4px; }
#paletteList::item:selected { background: @selection; color: @text; }
*[role="head"] { background: @base; border-bottom: 1px solid @border; }
*[role="panel"] { background: @panel; }
*[role="page"] { background: @base; }
*[role="boxed"] { background: @base; border: 1px solid @border; border-radius: 6px; }
)");
    const Colours& c = Theme::coloursFor(theme.isDark());
    const std::pair<const char*, QColor> names[] = {
        {"@base", c.base},     {"@panel", c.panel},       {"@chrome", c.chrome},
        {"@border", c.border}, {"@text", c.text},         {"@muted", c.muted},
        {"@accent", c.accent}, {"@onAccent", c.onAccent}, {"@selection", c.selection}};
    for (const auto& [name, colour] : names)
        sheet.replace(QLatin1String(name), colour.name());
    // A style sheet keeps a widget's font as it was unless it sets one itself.
    return sheet + chipRules(theme, c) +
           QStringLiteral("QMenuBar, QMenu, QPushButton, QTabBar, QHeaderView, QLabel, QLineEdit { font-size: %1pt; }")
               .arg(theme.font().pointSizeF());
}

} // namespace tfloupe
