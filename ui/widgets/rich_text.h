#pragma once

#include "ui/theme/theme.h"

#include <QLabel>
#include <QTextBrowser>

#include <functional>

namespace tfloupe {

/// Links that call functions. No address is ever followed, so users' text cannot make one.
class Links {
public:
    /// `content` is rich text.
    QString to(const QString& content, std::function<void()> action, bool quiet = false);
    void follow(const QString& href) const;

private:
    std::vector<std::function<void()>> actions_;
};

/// Builds rich text. It is called again when the theme changes.
using Composer = std::function<QString(Links&)>;

/// Scrolling rich text, which is composed only once it is in sight.
class RichText : public QTextBrowser {
    Q_OBJECT

public:
    explicit RichText(int margin = 14);
    void compose(Composer composer);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void recompose();
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return QByteArray(); }

    Composer composer_;
    Links links_;
    bool isStale_ = false;
};

/// Rich text as tall as it needs to be. Hidden while it has none.
class RichLabel : public QLabel {
    Q_OBJECT

public:
    RichLabel();
    void compose(Composer composer);

private:
    void recompose();
    void focusInEvent(QFocusEvent* event) override;

    Composer composer_;
    Links links_;
};

/// A few sentences in a tinted box with a coloured edge.
class Callout : public RichLabel {
    Q_OBJECT

public:
    Callout() { setContentsMargins(14, 7, 10, 7); }
    void compose(Tone tone, Composer composer);
    void dismiss() { compose(Tone::Plain, {}); }

private:
    void paintEvent(QPaintEvent* event) override;

    Tone tone_ = Tone::Plain;
};

} // namespace tfloupe
