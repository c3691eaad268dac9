#include "ui/widgets/rich_text.h"

#include <QFocusEvent>
#include <QPainter>
#include <QScrollBar>

namespace tfloupe {

QString Links::to(const QString& content, std::function<void()> action, bool quiet) {
    actions_.push_back(std::move(action));
    const QString style =
        quiet ? "text-decoration:none;color:" + colours().text.name() : "color:" + colours().accent.name();
    return QStringLiteral("<a href=\"do:%1\" style=\"%2\">").arg(actions_.size() - 1).arg(style) + content + "</a>";
}

void Links::follow(const QString& href) const {
    const std::size_t index = href.section(':', 1).toUInt();
    // A copy, since the action may compose new text and with it new links.
    if (href.startsWith("do:") && index < actions_.size())
        std::function<void()>(actions_.at(index)).operator()();
}

RichText::RichText(int margin) {
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setAutoFillBackground(false);
    document()->setDocumentMargin(margin);
    QTextOption option = document()->defaultTextOption();
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDefaultTextOption(option);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) { links_.follow(url.toString()); });
    connect(&theme(), &Theme::changed, this, &RichText::recompose);
}

void RichText::compose(Composer composer) {
    composer_ = std::move(composer);
    recompose();
}

void RichText::recompose() {
    links_ = {};
    isStale_ = !isVisible();
    setFont(theme().font());
    setHtml(composer_ && !isStale_ ? composer_(links_) : QString());
}

void RichText::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    if (isStale_)
        recompose();
}

RichLabel::RichLabel() {
    setWordWrap(true);
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    setMinimumWidth(1);
    hide();
    connect(
        this, &QLabel::linkActivated, this, [this](const QString& href) { links_.follow(href); }, Qt::QueuedConnection);
    connect(&theme(), &Theme::changed, this, &RichLabel::recompose);
}

void RichLabel::compose(Composer composer) {
    composer_ = std::move(composer);
    recompose();
}

void RichLabel::recompose() {
    links_ = {};
    const QString content = composer_ ? composer_(links_) : QString();
    setText(content);
    setFocusPolicy(content.contains("<a ") ? Qt::TabFocus : Qt::NoFocus);
    if (parentWidget())
        setVisible(!content.isEmpty());
    update();
}

void RichLabel::focusInEvent(QFocusEvent* event) {
    QLabel::focusInEvent(event);
    // Straight to a link, since the label itself shows no focus.
    if (!hasSelectedText() && (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason))
        focusNextPrevChild(event->reason() == Qt::TabFocusReason);
}

void Callout::compose(Tone tone, Composer composer) {
    tone_ = tone;
    RichLabel::compose(std::move(composer));
}

void Callout::paintEvent(QPaintEvent* event) {
    {
        QPainter painter(this);
        painter.fillRect(rect(), colours().of(tone_).wash);
        painter.fillRect(0, 0, 4, height(), colours().of(tone_).ink);
    }
    QLabel::paintEvent(event);
}

} // namespace tfloupe
