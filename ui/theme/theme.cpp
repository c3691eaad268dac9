#include "ui/theme/theme.h"

#include "ui/theme/style_sheet.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

#include <cmath>

namespace tfloupe {
namespace {

constexpr qreal basePoints = 10;

QString firstInstalled(const QStringList& wanted, const QFont& fallback) {
    const QStringList installed = QFontDatabase::families();
    for (const QString& family : wanted)
        if (installed.contains(family))
            return family;
    return fallback.family();
}

QPalette paletteFrom(const Colours& c) {
    QPalette palette(c.text, c.base, c.base, c.border, c.border, c.text, c.base, c.base, c.chrome);
    palette.setColor(QPalette::AlternateBase, c.panel);
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::HighlightedText, c.onAccent);
    palette.setColor(QPalette::Link, c.accent);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::ToolTipBase, c.base);
    palette.setColor(QPalette::ToolTipText, c.text);
    for (const auto role : {QPalette::Text, QPalette::ButtonText, QPalette::WindowText})
        palette.setColor(QPalette::Disabled, role, QColor(0x8a919b));
    return palette;
}

double luminance(const QColor& colour) {
    const auto linear = [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

} // namespace

const Swatch& Colours::of(Tone tone) const {
    switch (tone) {
    case Tone::New:
        return added;
    case Tone::Old:
        return removed;
    case Tone::Update:
        return updated;
    case Tone::Replace:
        return replaced;
    default:
        return neutral;
    }
}

Theme::Theme()
    : systemIsDark_(QApplication::palette().window().color().lightness() < 128),
      family_(firstInstalled({"Inter"}, QApplication::font())),
      codeFamily_(firstInstalled({"JetBrains Mono NL", "JetBrains Mono", "DejaVu Sans Mono"},
                                 QFontDatabase::systemFont(QFontDatabase::FixedFont))) {
    QApplication::setStyle("Fusion");
}

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

const Colours& Theme::coloursFor(bool dark) {
    static const Colours lightColours{.base = 0xffffff,
                                      .panel = 0xfafbfc,
                                      .chrome = 0xf5f6f8,
                                      .border = 0xd5dae0,
                                      .text = 0x1f2328,
                                      .muted = 0x59626d,
                                      .accent = 0x0b5fcc,
                                      .onAccent = 0xffffff,
                                      .selection = 0xdbe8f9,
                                      .searchHit = 0xffe680,
                                      .added = {0x084c9e, 0xc9e2fc, 0xeaf4fe},
                                      .removed = {0x9e2c08, 0xfdd2c6, 0xfef0ec},
                                      .updated = {0x7a5200, 0xfdeec0, 0xfffbe8},
                                      .replaced = {0x6b21b0, 0xefdffd, 0xfaf5ff},
                                      .special = {0x0a635c, 0xd2f1ec, 0xecfaf7},
                                      .neutral = {0x4b545f, 0xe6e9ee, 0xf5f6f8}};
    static const Colours darkColours{.base = 0x15181d,
                                     .panel = 0x191d23,
                                     .chrome = 0x1e232a,
                                     .border = 0x363d47,
                                     .text = 0xe3e7ec,
                                     .muted = 0xa3adb9,
                                     .accent = 0x6cb0ff,
                                     .onAccent = 0x0b1420,
                                     .selection = 0x223650,
                                     .searchHit = 0x6b5600,
                                     .added = {0x9ccbff, 0x1d4470, 0x16263a},
                                     .removed = {0xffb39c, 0x66291a, 0x331f1b},
                                     .updated = {0xf2cc6b, 0x4a3b10, 0x2a2516},
                                     .replaced = {0xd9b3ff, 0x452a68, 0x271f36},
                                     .special = {0x83dfd2, 0x164741, 0x162a29},
                                     .neutral = {0xb9c2cd, 0x303741, 0x1e232a}};
    return dark ? darkColours : lightColours;
}

void Theme::choose(Mode mode, int zoomPercent) {
    mode_ = mode;
    zoomPercent_ = std::clamp(zoomPercent, 70, 250);
    dark_ = mode == Mode::System ? systemIsDark_ : mode == Mode::Dark;
    QApplication::setPalette(paletteFrom(colours()));
    QApplication::setFont(font());
    QToolTip::setFont(font());
}

void Theme::styleWidgets() const {
    qApp->setStyleSheet(styleSheetFor(*this));
}

void Theme::apply(Mode mode, int zoomPercent) {
    choose(mode, zoomPercent);
    styleWidgets();
    Q_EMIT changed();
}

QFont Theme::font(qreal scale, QFont::Weight weight) const {
    QFont font(family_);
    font.setPointSizeF(basePoints * scale * zoomPercent_ / 100);
    font.setWeight(weight);
    // Ligatures would redraw `****` and `->` in users' values, and shaping is most of the cost of laying text out.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont Theme::codeFont(qreal scale, QFont::Weight weight) const {
    QFont code = font(scale * 0.95, weight);
    code.setFamily(codeFamily_);
    return code;
}

double contrastRatio(const QColor& first, const QColor& second) {
    const double one = luminance(first) + 0.05;
    const double other = luminance(second) + 0.05;
    return std::max(one, other) / std::min(one, other);
}

} // namespace tfloupe
