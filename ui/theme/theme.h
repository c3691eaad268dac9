#pragma once

#include "core/report/styled_text.h"

#include <QColor>
#include <QFont>
#include <QObject>

namespace tfloupe {

/// One meaning's colours. `ink` keeps a contrast of 4.5:1 on `fill`, on `wash` and on the window.
struct Swatch {
    QColor ink;
    QColor fill;
    QColor wash;
};

struct Colours {
    QColor base;
    QColor panel;
    QColor chrome;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor searchHit;
    Swatch added;
    Swatch removed;
    Swatch updated;
    Swatch replaced;
    Swatch special;
    Swatch neutral;

    const Swatch& of(Tone tone) const;
};

/// The application's colours and fonts. Whatever paints or builds rich text itself redoes that on `changed`.
class Theme : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { System, Light, Dark };

    static Theme& instance();
    static const Colours& coloursFor(bool dark);

    void apply(Mode mode, int zoomPercent);
    /// The two halves of `apply`, for before and after the first window is built: under a style sheet, Qt restyles a
    /// widget and all inside it each time it is put into a layout.
    void choose(Mode mode, int zoomPercent);
    void styleWidgets() const;
    Mode mode() const { return mode_; }
    int zoomPercent() const { return zoomPercent_; }
    bool isDark() const { return dark_; }

    QFont font(qreal scale = 1, QFont::Weight weight = QFont::Normal) const;
    QFont codeFont(qreal scale = 1, QFont::Weight weight = QFont::Normal) const;
    /// A length in pixels, zoomed with the text.
    int zoomed(int pixels) const { return pixels * zoomPercent_ / 100; }

Q_SIGNALS:
    void changed();

private:
    Theme();

    bool systemIsDark_;
    bool dark_ = false;
    Mode mode_ = Mode::System;
    int zoomPercent_ = 100;
    QString family_;
    QString codeFamily_;
};

inline Theme& theme() {
    return Theme::instance();
}

inline const Colours& colours() {
    return Theme::coloursFor(theme().isDark());
}

/// As WCAG defines it: 1 to 21.
double contrastRatio(const QColor& first, const QColor& second);

} // namespace tfloupe
